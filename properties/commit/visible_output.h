#pragma once

#include <optional>
#include <string>
#include <utility>

#include "properties/core/job_view.h"

/// How the files that readers see compare with what the attempts wrote.
namespace revenant::properties {

/// Whether a file is an accepted attempt's, or a copy of one that a coordinator read and wrote.
[[nodiscard]] bool is_accepted_output(const JobView& view, sim::Stamp owner,
                                      const sim::Bytes& content);

/// One that has no attempt with all its files visible.
[[nodiscard]] std::optional<model::Unit> first_incomplete_unit(const JobView& view);

/// What keeps the visible files from being exclusive, and whose they are.
[[nodiscard]] std::optional<std::pair<std::string, model::AttemptId>> first_excess(
    const JobView& view);

/// "removed" or "written".
[[nodiscard]] std::string_view verb_of(const sim::StoreChange& change);

}  // namespace revenant::properties
