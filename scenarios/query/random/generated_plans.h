#pragma once

#include <memory>

#include "faults/search/input.h"

namespace revenant::scenarios {

/// `input`, with cases whose plan is a random way down the explorer's tree. A fault can so be aimed
/// at what an earlier one has caused.
[[nodiscard]] std::shared_ptr<const faults::Input> with_generated_plans(
    std::shared_ptr<const faults::Input> input);

}  // namespace revenant::scenarios
