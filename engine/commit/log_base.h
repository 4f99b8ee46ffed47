#pragma once

#include <string>

#include "engine/commit/context.h"
#include "model/table/snapshot_log.h"

/// A coordinator must see every entry of a table's log that could be its job's. To spare it a long
/// log, a job has a base: the version from which its coordinators go on after the first few.
namespace revenant::engine {

/// The entries before this one are read by everybody.
inline constexpr model::LogVersion kFirstSkippedEntry{10};

/// The job's base, which is `not_found` while no coordinator has got that far.
[[nodiscard]] sim::Result<model::LogVersion> read_log_base(CommitContext& context);

/// Proposes the log's end as the job's base, and returns the first proposal that anybody made.
/// See `create_or_read` for `temporary`.
[[nodiscard]] sim::Result<model::LogVersion> settle_log_base(CommitContext& context,
                                                             const std::string& temporary);

}  // namespace revenant::engine
