#pragma once

#include <string>

#include "engine/planner/job_plan.h"

/// A plan in words for people.
namespace revenant::engine {

struct Description {
  std::string_view name;  ///< "scan", "segmented aggregation"
  std::string detail;
  std::string why{};  ///< The reason for the planner's choice, if it had one.
};

[[nodiscard]] Description describe(const Operator& node);

/// What `fragment` does with its rows.
[[nodiscard]] Description describe_output(const Fragment& fragment);

}  // namespace revenant::engine
