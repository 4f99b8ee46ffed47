#pragma once

#include <string>

#include "scenarios/query/load/scenario.h"

/// The plans of a scenario's jobs, as docs/commands.md describes them.
namespace revenant::scenarios {

[[nodiscard]] std::string plan_as_text(const engine::JobPlan& plan, std::string_view heading);
[[nodiscard]] std::string plans_as_text(const std::vector<Job>& jobs);
[[nodiscard]] std::string plans_as_graphviz(const std::vector<Job>& jobs);
[[nodiscard]] std::string plans_as_json(const std::vector<Job>& jobs);

}  // namespace revenant::scenarios
