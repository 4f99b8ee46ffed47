#pragma once

#include <optional>
#include <string>

#include "faults/plan/fault.h"
#include "model/protocol/ids.h"
#include "sim/history/history.h"

namespace revenant::reports {

/// One record in words. `plan` is the one that the run executed.
[[nodiscard]] std::string narrate(const sim::Record& record, const faults::Plan& plan);

/// Whether the call that is about to take effect at `point` moves or copies a file, and does not.
[[nodiscard]] bool is_idle_move(const sim::PassedPoint& point, const sim::History& history);

/// The attempt that a record is about, if any.
[[nodiscard]] std::optional<model::AttemptId> attempt_in(const sim::Record& record);

[[nodiscard]] std::optional<model::AttemptId> attempt_in(sim::Stamp stamp);

/// The same for a scope such as "job 1 / unit 3 / attempt 0 / commit".
[[nodiscard]] std::optional<model::AttemptId> attempt_in_scope(const std::string& scope);

/// "before the 2nd s3.copy of attempt 3.0 / commit"
[[nodiscard]] std::string describe(const faults::PointName& point);

/// What the fault does, where, and for how long.
[[nodiscard]] std::string describe(const faults::Fault& fault);

/// What the host sees when `fault` is released; empty if that is not worth a line.
[[nodiscard]] std::string describe_end(const faults::Fault& fault);

}  // namespace revenant::reports
