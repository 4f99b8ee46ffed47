#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "model/csv/writer.h"
#include "sim/history/history.h"

/// The cache trace, whose format docs/relations.md gives.
namespace revenant::reports {

/// `queries` has the text of each job, from job 1 on.
[[nodiscard]] model::CsvText cache_trace_csv(const sim::History& history,
                                             std::span<const std::string> queries,
                                             model::Formulas formulas);

/// One node's accesses, in order.
struct NodeAccesses {
  std::vector<std::uint32_t> partitions;  ///< Positions in `bytes`.
  std::vector<std::uint64_t> bytes;       ///< Of each partition that it has asked for.
};

struct CacheTrace {
  std::vector<NodeAccesses> nodes;
  std::uint64_t accesses = 0;
  std::uint64_t hits = 0;
};

/// Throws `model::InputError` if `bytes` are no trace, or one without an access.
[[nodiscard]] CacheTrace read_cache_trace(std::string bytes);

}  // namespace revenant::reports
