#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "engine/commit/shuffle.h"
#include "engine/commit/write_target.h"
#include "engine/messages/members.h"
#include "engine/planner/job_plan.h"

namespace revenant::engine {

/// All that a coordinator or a worker is told about a job. It never changes.
struct JobSpec {
  JobSpec(std::shared_ptr<const JobPlan> job_plan, sim::StoreAddress store,
          sim::StoreAddress cluster_filesystem, const CommitterChoice& committer,
          std::set<std::string> inserted_into)
      : plan(std::move(job_plan)), changing_tables(std::move(inserted_into)) {
    for (const Section& section : plan->sections) {
      const Write& write = *(*plan)[section.id()].write();
      std::string name = "job" + std::to_string(number(id()));
      if (write.is_temporary) name += "s" + std::to_string(number(section.id()));
      const bool is_shuffle = write.is_temporary && plan->retries_every_task;
      targets[section.id()] = {
          std::move(name),      write.table->directory,
          write.is_new,         is_shuffle ? cluster_filesystem : store,
          cluster_filesystem,   is_shuffle ? CommitterChoice{&shuffle_protocol()} : committer,
          &write.table->schema, write.overwrite};
    }
  }

  [[nodiscard]] model::JobId id() const { return plan->job; }
  /// By default, that of the table which the statement names.
  [[nodiscard]] const WriteTarget& target(model::StageId section = {}) const {
    return targets.at(section);
  }

  std::shared_ptr<const JobPlan> plan;
  /// The directories of the tables that any of the user's statements inserts into.
  std::set<std::string> changing_tables;
  std::map<model::StageId, WriteTarget> targets;
};

using SharedJob = std::shared_ptr<const JobSpec>;

/// The scope in which all the work of `job` happens.
[[nodiscard]] inline std::string job_scope(model::JobId job) {
  return "job " + std::to_string(number(job));
}

/// The scope of a stage within `scope`. Stage 0 adds no label.
[[nodiscard]] inline std::string stage_scope(const std::string& scope, model::StageId stage) {
  return number(stage) == 0 ? scope : scope + " / stage " + std::to_string(number(stage));
}

}  // namespace revenant::engine
