#pragma once

#include <map>
#include <optional>
#include <string>

#include <fmt/core.h>

#include "engine/config/policy.h"
#include "engine/operators/core/failure.h"
#include "model/protocol/ids.h"

namespace revenant::engine {

/// Counts the failed attempts of each unit, in a plan that retries every task.
class UnitFailures {
 public:
  /// Returns why the job must fail, if this was the unit's last try. An error in the query itself
  /// is the better cause, whichever try met it.
  [[nodiscard]] std::optional<std::string> add(model::Unit unit, const Failure& failure) {
    Tries& tries = units_[unit];
    if (!failure.worth_retrying) tries.query_error = failure.message;
    if (++tries.failed < kMostTaskFailures) return std::nullopt;
    return tries.query_error.value_or(fmt::format("unit {} has failed {} times: {}", number(unit),
                                                  tries.failed, failure.message));
  }

 private:
  struct Tries {
    std::int64_t failed = 0;
    std::optional<std::string> query_error;
  };

  std::map<model::Unit, Tries> units_;
};

}  // namespace revenant::engine
