#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace revenant::model {

enum class JobId : std::uint32_t {};

/// Counts a job's coordinators from 0.
enum class JobAttempt : std::uint32_t {};

/// Stage 0 writes the job's table. A section goes by the number of the stage that writes its table.
enum class StageId : std::uint32_t {};
/// Numbers the table scans of a job.
enum class ScanId : std::uint32_t {};
/// What runs on its own: a lifespan, or a task of an ungrouped stage. A job numbers the units of
/// all its stages in one sequence.
enum class Unit : std::uint32_t {};

/// Counts one coordinator's executions of a unit from 0.
enum class AttemptNumber : std::uint32_t {};

enum class TaskNumber : std::uint32_t {};

template <class Id>
  requires std::is_enum_v<Id>
[[nodiscard]] constexpr std::uint32_t number(Id id) {
  return static_cast<std::uint32_t>(id);
}

/// The units of one stage.
struct UnitRange {
  Unit first{};
  std::uint32_t count = 1;

  [[nodiscard]] Unit at(std::uint32_t index) const { return Unit{number(first) + index}; }
  [[nodiscard]] std::uint32_t index_of(Unit unit) const { return number(unit) - number(first); }
  [[nodiscard]] bool contains(Unit unit) const { return unit >= first && index_of(unit) < count; }
};

/// One execution of a unit.
struct AttemptId {
  JobId job{};
  JobAttempt job_attempt{};
  Unit unit{};
  AttemptNumber attempt{};
  friend auto operator<=>(const AttemptId&, const AttemptId&) = default;
};

/// A coordinator's session with one worker, in which it runs units of one stage.
struct TaskId {
  JobId job{};
  JobAttempt job_attempt{};
  StageId stage{};
  TaskNumber task{};
  friend auto operator<=>(const TaskId&, const TaskId&) = default;
};

/// "3.1" for attempt 1 of unit 3; "3.1.2" if the job's coordinator 2 started it.
[[nodiscard]] std::string to_string(const AttemptId& id);

/// "unit 3 / attempt 1", or "unit 3 / attempt 1.2".
[[nodiscard]] std::string scope_label(const AttemptId& id);

/// A stamp has room for 16,384 attempts of a unit and 4,096 coordinators of a job. Only a job that
/// goes in circles needs more.
struct TooManyAttempts : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Whom a fiber works for: an attempt, or the job as a whole.
struct Author {
  JobId job{};
  std::optional<AttemptId> attempt{};

  /// As the one word that the world stamps on bytes. Never zero. Throws `TooManyAttempts`.
  [[nodiscard]] std::uint64_t pack() const;
  [[nodiscard]] static std::optional<Author> unpack(std::uint64_t stamp);
};

}  // namespace revenant::model
