#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tl/expected.hpp>

#include "model/data/value.h"
#include "sim/history/outcome.h"

/// The judge of a table whose format only its own reader knows.
namespace revenant::properties {

inline constexpr std::string_view kCommitsOnce = "commits-once";

/// One write, and what its writer said of it.
struct ClaimedWrite {
  enum class Claim : std::uint8_t { committed, failed, unknown };

  std::string name;
  Claim claim = Claim::unknown;
  std::vector<model::Row> rows{};
};

/// What a reader found in the table after every write had run out.
struct TableSample {
  std::vector<model::Row> rows{};
  std::optional<std::vector<std::string>> history{};  ///< The write of each commit, if it has any.
};

/// The sample, or why the reader failed.
struct Reading {
  tl::expected<TableSample, std::string> sample{};
  sim::EventId event{};  ///< At which the reader said so.
};

/// Whether each committed write is there once, each failed one not at all, each unknown one either
/// way, and nothing else. No two of `writes` have a row in common. A table that cannot be
/// read passes only if it need not exist: none did before, and no write has committed.
[[nodiscard]] std::optional<sim::Violation> judge_commits_once(
    const std::vector<ClaimedWrite>& writes, const Reading& reading, bool table_existed);

}  // namespace revenant::properties
