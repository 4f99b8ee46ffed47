#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>

namespace revenant::model {

enum class JobId : std::uint32_t {};

/// Counts a job's coordinators from 0.
enum class JobAttempt : std::uint32_t {};

/// What commits on its own: one lifespan.
enum class Unit : std::uint32_t {};

/// Counts one coordinator's executions of a unit from 0.
enum class AttemptNumber : std::uint32_t {};

enum class TaskNumber : std::uint32_t {};
enum class WorkerIndex : std::uint32_t {};

template <class Id>
  requires std::is_enum_v<Id>
[[nodiscard]] constexpr std::uint32_t number(Id id) {
  return static_cast<std::uint32_t>(id);
}

/// One execution of a unit.
struct AttemptId {
  JobId job{};
  JobAttempt job_attempt{};
  Unit unit{};
  AttemptNumber attempt{};
  friend auto operator<=>(const AttemptId&, const AttemptId&) = default;
};

/// A coordinator's session with one worker, in which it runs lifespans.
struct TaskId {
  JobId job{};
  JobAttempt job_attempt{};
  TaskNumber task{};
  friend auto operator<=>(const TaskId&, const TaskId&) = default;
};

/// "3.1" for attempt 1 of unit 3; "3.1.2" if the job's coordinator 2 started it.
[[nodiscard]] std::string to_string(const AttemptId& id);

/// Whom a fiber works for: an attempt, or the job as a whole.
struct Author {
  JobId job{};
  std::optional<AttemptId> attempt{};

  /// As the one word that the world stamps on bytes. Never zero.
  [[nodiscard]] std::uint64_t pack() const;
  [[nodiscard]] static std::optional<Author> unpack(std::uint64_t stamp);
};

}  // namespace revenant::model
