#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tl/expected.hpp>

#include "model/protocol/ids.h"
#include "model/table/manifest.h"
#include "model/table/overwrite.h"
#include "model/table/reader_rule.h"
#include "model/table/split.h"
#include "sim/history/store_change.h"
#include "sim/kernel/bytes.h"
#include "sim/kernel/ids.h"

namespace revenant::properties {

/// A query's rows in the order of `sort_rows`, or the error that it must end in.
using Answer = tl::expected<model::Page, std::string>;

/// Contents by path.
using StoredFiles = std::map<std::string, sim::Bytes, std::less<>>;

/// Makes in `files` a change that writes or removes one.
inline void apply_change(const sim::StoreChange& change, StoredFiles& files) {
  if (change.kind == sim::StoreChange::Kind::written) files[change.path] = change.content;
  if (change.kind == sim::StoreChange::Kind::removed) files.erase(change.path);
}

/// One table that a job writes, and the units that write it.
struct Write {
  model::TableInfo table;
  model::UnitRange units{};
  model::StageId section{};
  /// Its readers get the files of the accepted attempts, so no directory owes them anything.
  bool is_shuffle = false;

  [[nodiscard]] bool is_temporary() const { return number(section) != 0; }
  [[nodiscard]] bool is_manifest(std::string_view path) const {
    return table.relation && model::is_manifest(path) && path == model::manifest_path(table.name);
  }
};

/// One scan of a job, and the units that must read it between them.
struct Read {
  std::string directory;
  model::SplitRule rule{};
  model::UnitRange units{};
  std::optional<model::StageId> producer{};  ///< Of a temporary table.
  bool is_relation = false;
  bool is_shuffle = false;
};

/// What a job owes, whatever the seed. It comes from the scenario, and not from the run.
struct Obligation {
  model::JobId job{};
  std::vector<Write> writes;  ///< The first is the statement's own.
  std::vector<Read> reads;    ///< By `ScanId`.
  Answer answer{};            ///< The rows that it adds to its table.
  std::optional<std::string> expected_error{};
  bool is_last = true;  ///< If not, the expected error may come in a later job.
  std::vector<std::string>
      damaged{};  ///< Objects that it may need. It may fail with one's name, or find it cached.
  bool expects_no_rows = false;
  std::vector<std::string> replaced{};  ///< The directories whose rows make way for its own.
  bool is_beside_overwrite = false;     ///< It replaces nothing, and another job of the run does.
};

/// A job was told to delete what is under a directory.
struct Replacement {
  model::JobId job{};
  std::string directory;
};

/// What judges must know of one run.
struct RunContext {
  const StoredFiles& files_before;  ///< On the tables' store, before the first job.
  sim::HostId store{};
  std::size_t lifespan_cap = 0;
  std::size_t materialization_cap = SIZE_MAX;
  std::size_t split_size = UINT32_MAX;
  bool faults_are_tolerable = false;  ///< Also if none struck.
  bool janitor_ran = true;            ///< It does not in a run that got stuck.
  sim::HostId cluster_filesystem{};
  model::ReaderRule reader = model::ReaderRule::directory;
  std::span<const Replacement> replacements{};
  std::uint64_t largest_cache = UINT64_MAX;  ///< The most bytes that a node may give its cache.
  std::optional<model::JobId>
      damage_author{};  ///< Whom the damage that a scenario asks for is stamped with.
  bool has_failed_job = false;
  bool was_attacked = false;   ///< Some fault struck.
  bool has_lost_host = false;  ///< One of them stopped a host, cut it off or took it away.
  bool has_janitor = true;     ///< Whether the committer has one.

  /// Whether a file was written or removed where tables are. Their records may be on either store.
  [[nodiscard]] bool changes_a_table(const sim::StoreChange& change) const {
    using Kind = sim::StoreChange::Kind;
    return (change.kind == Kind::written || change.kind == Kind::removed) &&
           (change.store == store ||
            (change.store == cluster_filesystem && model::is_in_record_folder(change.path)));
  }

  [[nodiscard]] bool is_damage(const sim::StoreChange& change) const {
    const auto actor = model::Author::unpack(raw(change.actor));
    return actor && actor->job == damage_author;
  }

  /// Whether `change` is by a job after `earlier` that was told to replace what is at its path.
  [[nodiscard]] bool is_replacement(const sim::StoreChange& change, model::JobId earlier) const {
    const auto actor = model::Author::unpack(raw(change.actor));
    return actor && actor->job > earlier &&
           std::ranges::any_of(replacements, [&](const Replacement& each) {
             return each.job == actor->job && model::is_within(each.directory, change.path);
           });
  }
};

}  // namespace revenant::properties
