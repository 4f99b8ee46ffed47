#pragma once

#include <string>

#include "faults/search/dice.h"

namespace revenant::scenarios {

/// The same scenario on S3, with some of its tables made relations. Its query then runs again and
/// again, through a cache of random size, while relations are replaced and nodes come and go.
[[nodiscard]] std::string with_random_relations(faults::Dice& dice, const std::string& scenario);

}  // namespace revenant::scenarios
