#pragma once

#include <string>
#include <utility>

#include "faults/plan/fault.h"

/// Short ways to name points.
namespace revenant::testing {

[[nodiscard]] inline faults::PointName before(std::string scope, std::string operation,
                                              std::uint32_t ordinal = 1) {
  return {std::move(scope), std::move(operation), ordinal, sim::Moment::request};
}

[[nodiscard]] inline faults::PointName on_arrival(std::string scope, std::string operation,
                                                  std::uint32_t ordinal = 1) {
  return {std::move(scope), std::move(operation), ordinal, sim::Moment::effect};
}

[[nodiscard]] inline faults::PointName after(std::string scope, std::string operation,
                                             std::uint32_t ordinal = 1) {
  return {std::move(scope), std::move(operation), ordinal, sim::Moment::reply};
}

[[nodiscard]] inline std::string attempt_scope(int unit, int attempt) {
  return "job 1 / unit " + std::to_string(unit) + " / attempt " + std::to_string(attempt);
}

[[nodiscard]] inline std::string coordinator_scope(const std::string& rest, int coordinator = 0) {
  return "job 1 / coordinator " + std::to_string(coordinator) + " / " + rest;
}

}  // namespace revenant::testing
