#pragma once

#include <cstdint>
#include <vector>

#include "model/protocol/ids.h"
#include "model/sql/logical_plan.h"
#include "model/table/layout.h"
#include "sim/hooks/knob.h"

namespace revenant::engine {

/// A scan, the operators above it and a table writer, as one stage.
struct Fragment {
  model::TableInfo input;
  model::Statement statement;

  /// Whether each bucket of the input is a lifespan. If not, one lifespan reads them all.
  bool grouped = false;

  /// Whether a lost task's lifespans run again.
  bool recoverable = false;

  [[nodiscard]] std::uint32_t units() const { return grouped ? input.layout.buckets : 1; }
  [[nodiscard]] model::Unit unit_of(model::Bucket bucket) const {
    return model::Unit{grouped ? model::number(bucket) : 0};
  }
  [[nodiscard]] const model::Scan& scan() const;
};

/// Plans `statement` over `tables`. It runs grouped if its input is bucketed and no group of its
/// aggregation can span two buckets.
[[nodiscard]] Fragment plan_fragment(model::Statement statement,
                                     const std::vector<model::TableInfo>& tables,
                                     const sim::KnobValues& knobs);

}  // namespace revenant::engine
