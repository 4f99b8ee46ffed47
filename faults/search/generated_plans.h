#pragma once

#include <memory>

#include "faults/workload/input.h"

namespace revenant::faults {

/// `input`, with cases whose plan is a random way down the explorer's tree. A fault can so be aimed
/// at what an earlier one has caused.
[[nodiscard]] std::shared_ptr<const Input> with_generated_plans(std::shared_ptr<const Input> input);

}  // namespace revenant::faults
