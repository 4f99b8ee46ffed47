#pragma once

#include "faults/search/guided/targets.h"

/// Where a second fault is most likely to meet a first, which strikes at the position `origin`.
namespace revenant::faults {

/// The calls that conflict with it, and the other calls of their scopes: a reader that meets a
/// stale write has more to do about it.
[[nodiscard]] Targets::Filter around_conflicts_with(const Parent& parent, std::size_t origin);

/// The replies that its caller's host then owes, one of which may report what has gone wrong.
[[nodiscard]] std::vector<std::size_t> replies_owed_at(const Parent& parent, std::size_t origin);

}  // namespace revenant::faults
