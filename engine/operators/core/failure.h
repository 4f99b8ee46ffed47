#pragma once

#include <string>
#include <string_view>

#include <fmt/core.h>

#include "sim/kernel/result.h"

namespace revenant::engine {

/// Why a task or a job cannot go on.
struct Failure {
  std::string message;
  bool worth_retrying = false;  ///< Whether the same work might succeed on another host.
};

template <class Value = void>
using Fallible = tl::expected<Value, Failure>;

/// A failure that any attempt would meet, such as a division by zero.
[[nodiscard]] inline tl::unexpected<Failure> query_failure(std::string_view message) {
  return tl::unexpected(Failure{std::string(message)});
}

/// What an attempt ends in once its task has been told to stop. Nobody listens to it any more.
[[nodiscard]] inline tl::unexpected<Failure> task_killed() {
  return query_failure("the task was killed");
}

[[nodiscard]] inline tl::unexpected<Failure> store_failure(std::string_view action,
                                                           sim::Error error) {
  return tl::unexpected(
      Failure{fmt::format("could not {}: {}", action, describe(error)),
              error != sim::Error::destination_exists && error != sim::Error::key_too_long});
}

}  // namespace revenant::engine
