#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <revenant/store.h>

namespace revenant {

/// All that simulated code can know and do. Only Revenant implements this class.
///
/// Such code must take its time and randomness from here, and share no memory between hosts. When
/// its host crashes, the call that it is blocked in throws; a `catch (...)` must rethrow that. Any
/// exception of its own is reported as a failed assertion, with a shrunk case.
class Actor {
 public:
  virtual ~Actor() = default;

  /// The scenario's store.
  [[nodiscard]] virtual Store& store() = 0;

  /// This host's own. A crash loses what was not synced.
  [[nodiscard]] virtual Store& local_disk() = 0;

  /// The time since the run began, by this host's clock, which can jump and drift.
  [[nodiscard]] virtual Duration now() const = 0;
  virtual void sleep(Duration span) = 0;

  /// A number below `bound`. A draw under one name moves none under another.
  [[nodiscard]] virtual std::uint64_t random(std::string_view name, std::uint64_t bound) = 0;

  /// Calls `work(i)` side by side for each of `labels`, which name the items in faults. Returns the
  /// first failure, once all that have begun have ended.
  [[nodiscard]] virtual Status in_parallel(const std::vector<std::string>& labels,
                                           const std::function<Status(std::size_t)>& work) = 0;

  /// Adds a line to the run's story.
  virtual void say(std::string line) = 0;

  /// Counts the run as having reached a rare moment, which must be among the declared `probes`.
  virtual void hit(std::string_view probe) = 0;
};

}  // namespace revenant
