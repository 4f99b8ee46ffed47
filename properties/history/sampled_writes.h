#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tl/expected.hpp>

#include "model/data/value.h"
#include "properties/core/property.h"

/// The judge of a table whose format only its own reader knows.
namespace revenant::properties {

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

struct SampledTable {
  std::vector<ClaimedWrite> writes;  ///< No two have a row in common.
  Reading reading{};
  bool existed = false;  ///< Before the writes.
};

/// Whether, in each of `RunView::sampled`, each committed write is there once, each failed one not
/// at all, each unknown one either way, and nothing else. A table that cannot be read passes only
/// if it need not exist: none did before, and no write has committed.
[[nodiscard]] Judgement judge_sampled_tables(const RunView& run);

}  // namespace revenant::properties
