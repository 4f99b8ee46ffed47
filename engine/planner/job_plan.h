#pragma once

#include <algorithm>
#include <optional>

#include "engine/config/policy.h"
#include "engine/config/settings.h"
#include "engine/planner/estimate.h"
#include "engine/planner/operator_tree.h"

namespace revenant::engine {

/// A decision of the planner's, and its reason as a clause for people.
struct Mark {
  bool holds = false;
  std::string why{};

  explicit operator bool() const { return holds; }
};

/// The output of a fragment that writes a table.
struct Write {
  std::shared_ptr<const model::TableInfo> table;
  bool is_new = true;
  bool is_temporary = false;
  std::optional<model::Overwrite> overwrite{};
};

/// The output of a fragment that streams to another.
struct Stream {
  Exchange exchange;
  model::StageId consumer{};
};

/// What one stage runs.
struct Fragment {
  model::StageId id{};
  Operator root;
  std::variant<Write, Stream> output;
  model::UnitRange units{};
  /// If dynamic, the most tasks at a time. Otherwise their number: unit i runs in task i modulo it.
  std::uint32_t tasks = 1;
  Mark grouped{};      ///< Its units are lifespans, one for each bucket.
  Mark dynamic{};      ///< Any task can run any of them.
  Mark recoverable{};  ///< A lost task's lifespans run again in other tasks.
  std::vector<TableScan> scans{};
  std::vector<model::StageId> producers{};  ///< The stages that stream to it.
  /// If it is dynamic and scans relations, the one whose owners its lifespans prefer.
  std::optional<std::string> follows{};
  bool on_every_worker = false;  ///< Also on those that have joined since it was planned.

  [[nodiscard]] const Write* write() const { return std::get_if<Write>(&output); }
  [[nodiscard]] const Stream* stream() const { return std::get_if<Stream>(&output); }
};

/// Stages that streaming exchanges join, and that so run together.
struct Section {
  std::vector<model::StageId> stages;   ///< The first writes the section's table.
  std::vector<model::StageId> needs{};  ///< The sections whose tables it reads.
  Mark restartable{};  ///< It starts over if it loses a task, keeping the units that are complete.

  [[nodiscard]] model::StageId id() const { return stages.front(); }
};

/// How one statement is run. Schedulers follow it and decide none of this.
struct JobPlan {
  model::JobId job{};
  std::vector<Fragment> fragments{};  ///< By `StageId`.
  std::vector<Section> sections{};  ///< Each comes after those that it needs, so section 0 is last.
  Mark materializes_exchanges{};
  /// Bytes on one worker, once the job has lost as many others as it can outlive.
  double estimated_peak_memory = 0;
  double memory_limit = 0;
  Estimate output_size{};
  /// Each unit fails and is tried again on its own, and the temporary tables are shuffles, which
  /// the job's committer has no part in.
  bool retries_every_task = false;

  [[nodiscard]] const Fragment& operator[](model::StageId id) const {
    return fragments.at(number(id));
  }
  [[nodiscard]] bool has_temporary_tables() const { return sections.size() > 1; }
  [[nodiscard]] bool has_streams() const { return fragments.size() > sections.size(); }

  template <class Predicate>
  [[nodiscard]] bool has_scan(const Predicate& matches) const {
    return std::ranges::any_of(fragments, [&](const Fragment& fragment) {
      return std::ranges::any_of(fragment.scans, matches);
    });
  }
  [[nodiscard]] bool reads_relations() const {
    return has_scan([](const TableScan& scan) { return scan.table->relation.has_value(); });
  }
  /// Whether the job outlives the loss of a worker, whenever that comes.
  [[nodiscard]] bool survives_worker_loss() const {
    return fragments.front().recoverable || sections.back().restartable;
  }
  /// How many of its `nodes` such a job is sure to outlive.
  [[nodiscard]] std::int64_t survivable_losses(std::size_t nodes,
                                               const sim::KnobValues& knobs) const {
    return retries_every_task
               ? kMostTaskFailures - 1
               : tolerated_task_losses(nodes, knobs.number(settings::max_failed_tasks));
  }
  /// Whether a unit gets the same rows under every coordinator. It may not if a temporary table's
  /// files are dealt out by their names, which differ.
  [[nodiscard]] bool is_determinate() const {
    return !has_scan([](const TableScan& scan) {
      return scan.producer && scan.rule.by == model::SplitRule::By::path && scan.rule.buckets > 1;
    });
  }
};

/// Holds a job's temporary tables. It is outside the warehouse, and no catalog knows it.
[[nodiscard]] inline std::string temporary_directory(model::JobId job) {
  return "temporary/job" + std::to_string(number(job));
}

}  // namespace revenant::engine
