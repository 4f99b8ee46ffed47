#pragma once

#include "faults/input/json_value.h"
#include "reports/results/search_progress.h"

/// Results as they are stored to be read again, without rounding. Readers throw `BadInput`, and
/// need every knob that a case can choose.
namespace revenant::reports {

/// The value of the key "shard" in the JSON of `report`, which must be a shard's.
[[nodiscard]] faults::Json shard_to_json(const Report& report);

/// The report again, without `replay_case`, the paths of its cases, and its pages.
[[nodiscard]] Report read_shard(const faults::JsonValue& shard,
                                const sim::Catalog<sim::Knob>& knobs);

/// Only the executable that wrote a checkpoint finds it, so it has no format number.
[[nodiscard]] std::string checkpoint_text(const SearchProgress& search_progress,
                                          const SweepIdentity& identity);
[[nodiscard]] SearchProgress read_checkpoint(const faults::JsonValue& root,
                                             const sim::Catalog<sim::Knob>& knobs);

}  // namespace revenant::reports
