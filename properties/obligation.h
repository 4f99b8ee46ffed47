#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tl/expected.hpp>

#include "model/protocol/ids.h"
#include "model/table/split.h"
#include "sim/kernel/bytes.h"
#include "sim/kernel/ids.h"

namespace revenant::properties {

/// A query's rows in the order of `sort_rows`, or the error that it must end in.
using Answer = tl::expected<std::vector<model::Row>, std::string>;

/// Contents by path.
using StoredFiles = std::map<std::string, sim::Bytes, std::less<>>;

/// One table that a job writes, and the units that write it.
struct Write {
  model::TableInfo table;
  model::UnitRange units{};
  model::StageId section{};

  [[nodiscard]] bool is_temporary() const { return number(section) != 0; }
};

/// One scan of a job, and the units that must read it between them.
struct Read {
  std::string directory;
  model::SplitRule rule{};
  model::UnitRange units{};
  std::optional<model::StageId> producer{};  ///< Of a temporary table.
};

/// What a job owes, whatever the seed. It comes from the scenario, and not from the run.
struct Obligation {
  model::JobId job{};
  std::vector<Write> writes;  ///< The first is the statement's own.
  std::vector<Read> reads;    ///< By `ScanId`.
  Answer answer{};            ///< The rows that it adds to its table.
  std::optional<std::string> expected_error{};
  bool is_last = true;  ///< If not, the expected error may come in a later job.
};

/// What judges must know of one run.
struct Circumstances {
  const StoredFiles& files_before;  ///< On the tables' store, before the first job.
  sim::HostId store{};
  std::size_t lifespan_cap = 0;
  std::size_t materialization_cap = SIZE_MAX;
  std::size_t split_size = UINT32_MAX;
  bool faults_are_tolerable = false;  ///< Also if none struck.
  bool janitor_ran = true;            ///< It does not in a run that got stuck.
};

}  // namespace revenant::properties
