#pragma once

#include "sim/hooks/bug.h"

/// The planted bugs. They model the mistakes that were reported, and are not the upstream code.
namespace revenant::engine::bugs {

inline sim::Catalog<sim::Bug> all;

/// The arguments are the fields of `sim::BugSpec`.
struct Bug : sim::Bug {
  Bug(std::string_view its_name, std::string_view mistake, std::string_view report,
      std::string_view property, std::vector<std::string> needs = {})
      : sim::Bug(all, {its_name, mistake, report, property, std::move(needs)}) {}
};

/// What a bug needs.
inline const std::vector<std::string> in_fenced{"committer=fenced"};
inline const std::vector<std::string> in_fenced_with_lag{"committer=fenced", "store=s3-eventual"};
inline const std::vector<std::string> in_snapshot{"committer=snapshot"};
inline const std::vector<std::string> in_cache{"cache={}"};
inline const std::vector<std::string> in_streams{"policy=presto"};

}  // namespace revenant::engine::bugs
