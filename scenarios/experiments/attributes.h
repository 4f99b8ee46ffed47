#pragma once

#include <string>
#include <vector>

#include "scenarios/experiments/lab.h"

namespace revenant::scenarios {

/// Finds by experiment, on S3, the nine attributes by which "A Zero-Rename Committer" compares
/// committers. `names` are the kinds of file name to try. The lab's scenarios must be able to check
/// `properties::step_properties`. Nothing is added if it is interrupted.
void add_attributes(const Lab& lab, const std::string& committer,
                    const std::vector<std::string>& names, reports::Matrix& matrix);

}  // namespace revenant::scenarios
