#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <tl/expected.hpp>

#include "model/data/schema.h"
#include "model/data/value.h"
#include "model/protocol/ids.h"
#include "sim/kernel/ids.h"

namespace revenant::properties {

/// A query's rows in the order of `sort_rows`, or the error that it must end in.
using Answer = tl::expected<std::vector<model::Row>, std::string>;

/// What a job owes, whatever the seed. It comes from the scenario, and not from the run.
struct Obligation {
  model::JobId job{};
  std::string table;
  std::string directory;
  model::Schema schema;
  Answer answer{};
  std::vector<std::vector<std::string>> splits_of_unit{};  ///< Sorted. An entry for each unit.
  std::set<std::string, std::less<>> files_before{};       ///< On the table's store.
  std::optional<std::string> expected_error{};
};

/// What judges must know of one run.
struct Circumstances {
  sim::HostId store{};  ///< The one that holds the tables.
  std::size_t lifespan_cap = 0;
  bool faults_are_tolerable = false;  ///< Also if none struck.
  bool janitor_ran = true;            ///< It does not in a run that got stuck.
};

}  // namespace revenant::properties
