#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace revenant::reports {

/// What a built-in property promises, for a reader who has not met it; empty for any other.
[[nodiscard]] inline std::string_view promise_of(std::string_view property) {
  static constexpr auto kPromises = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"no-zombie", "readers never see a file of an attempt that is not, in the end, accepted"},
       {"complete",
        "once the job has succeeded, readers see all the files of one attempt of each unit"},
       {"exclusive",
        "once the job has succeeded, readers see only one attempt's files of each unit"},
       {"continuity", "once the job has succeeded, it changes nothing that readers see"},
       {"abortable", "once the job is reported aborted, readers see none of its files"},
       {"settles", "a job is reported succeeded or aborted: never both, and never in doubt"},
       {"durable", "a job loses no data that was there before, or that another job committed"},
       {"rows", "once the job has succeeded, readers get exactly its query's rows"},
       {"stats",
        "the counts and ranges that the job reports are those of the rows that readers get"},
       {"clean", "after the janitor, no temporary file or pending upload of the job is left"},
       {"live", "a job ends once faults stop, and succeeds if they were tolerable"},
       {"schedule",
        "the caps on lifespans hold, splits are read once, and finished work is not redone"},
       {"atomic", "readers see all of the job's output or none"},
       {"commits-once", "a committed write is there once, a failed one never, and none in part"},
       {"cache-fresh", "a scan gets the bytes that its job's manifest names"},
       {"cache-bounded", "a cache stays within its size, and keeps what is pinned"},
       {"cache-order", "a cache evicts what its rule names"}});
  const auto* found = std::find_if(kPromises.begin(), kPromises.end(),
                                   [&](const auto& each) { return each.first == property; });
  return found == kPromises.end() ? "" : found->second;
}

}  // namespace revenant::reports
