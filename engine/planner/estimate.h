#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/sql/logical_plan.h"

namespace revenant::engine {

/// How large some rows are thought to be. The catalog knows no distinct counts, so filters and
/// aggregations are taken to keep every row, and a join to yield as many as its larger side.
struct Estimate {
  double rows = 0;
  std::vector<double> widths{};  ///< Bytes in memory, of each column's mean value.

  /// What a catalog's statistics say of a loaded table.
  [[nodiscard]] static Estimate of(const model::Page& table);

  [[nodiscard]] double bytes() const;

  /// Positions past the last column are the hidden ones.
  [[nodiscard]] Estimate columns(const model::Channels& positions) const;
  [[nodiscard]] Estimate projected(const model::Project& step) const;
  [[nodiscard]] Estimate aggregated(const model::Aggregate& step) const;
  [[nodiscard]] Estimate joined(const Estimate& right) const;
  [[nodiscard]] Estimate united(const Estimate& other) const;

  /// The memory of a hash table that holds these rows by `keys`.
  [[nodiscard]] double hash_table_bytes(const model::Channels& keys) const;
};

using TableSizes = std::map<std::string, Estimate>;

}  // namespace revenant::engine
