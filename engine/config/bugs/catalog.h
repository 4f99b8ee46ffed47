#pragma once

#include "sim/hooks/bug.h"

/// The planted bugs. They model the mistakes that were reported, and are not the upstream code.
namespace revenant::engine::bugs {

inline sim::Catalog<sim::Bug> all;

/// Habitats.
inline const std::vector<std::string> in_fenced{"committer=fenced"};
inline const std::vector<std::string> in_fenced_with_lag{"committer=fenced", "store=s3-eventual"};
inline const std::vector<std::string> in_snapshot{"committer=snapshot"};
inline const std::vector<std::string> in_cache{"cache={}"};
inline const std::vector<std::string> in_streams{"policy=presto"};

}  // namespace revenant::engine::bugs
