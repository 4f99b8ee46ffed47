#pragma once

#include "engine/coordinator/state/job_state.h"

namespace revenant::engine {

/// Reads the manifest of each relation that the job scans, once, so that all its scans see one
/// version. It fails the job if one is missing, unsound, or not what the plan was made for.
void open_relations(sim::Process& process, JobState& job);

/// For an ingest that has committed: reads its files back, and puts a manifest of them in the place
/// of any older one. Any number of coordinators may do so, at any time. It outlasts store errors.
/// `reported` is what the writers said that they wrote, if this coordinator heard them.
[[nodiscard]] Fallible<> publish_relation(sim::Process& process, const JobState& job,
                                          const std::optional<model::Statistics>& reported);

}  // namespace revenant::engine
