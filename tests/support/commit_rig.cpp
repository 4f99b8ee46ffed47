#include "tests/support/commit_rig.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "properties/core/stored_tables.h"
#include "sim/storage/stores.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

properties::StoredFiles files_in(const sim::History& history, sim::HostId store,
                                 sim::HostId filesystem) {
  properties::StoredFiles files;
  for (const sim::Record& record : history.records) {
    const sim::StoreChange* change = record.change();
    if (change != nullptr && (change->store == store || change->store == filesystem))
      properties::apply_change(*change, files);
  }
  return files;
}

}  // namespace

CommitRig::CommitRig(const std::string& committer, sim::StoreKind store, Options options,
                     faults::Plan plan)
    : small_(std::move(plan)),
      store_(sim::add_store(small_.world, store)),
      filesystem_(store == sim::StoreKind::hdfs
                      ? store_
                      : sim::add_store(small_.world, sim::StoreKind::hdfs)) {
  for (const engine::CommitterType& each : built_in_registry().committers) {
    if (each.name == committer) choice_.type = &each;
  }
  choice_.options = std::move(options);
  for (const auto& [option, values] : type().options)
    choice_.options.try_emplace(option, values[0]);
}

void CommitRig::drive(const std::function<void(sim::Process&)>& steps) {
  bool has_ended = false;
  sim::add_local_disk(small_.start("driver", [&](sim::Process& process) {
    process_ = &process;
    steps(process);
    has_ended = true;
  }));
  small_.run();
  EXPECT_TRUE(has_ended);
  EXPECT_TRUE(small_.executor.unreached().empty());
}

CommitRig::Job& CommitRig::job(int number, const std::string& table, int job_attempt) {
  Job& made = jobs_.emplace_back(Job{
      {fmt::format("job{}", number), table, number == 1, store_, filesystem_, choice_}, {}, {}});
  made.context = std::make_unique<engine::CommitContext>(*process_, made.target);
  made.half = type().make_job(*made.context, static_cast<model::JobAttempt>(job_attempt));
  return made;
}

CommitRig::Attempt CommitRig::write(Job& job, int unit, int attempt, int files,
                                    const std::string& partition, int job_attempt) {
  const model::AttemptId id{{},
                            static_cast<model::JobAttempt>(job_attempt),
                            static_cast<model::Unit>(unit),
                            static_cast<model::AttemptNumber>(attempt)};
  Attempt made{id, job.target.committer.type->make_task(*job.context, id)};
  EXPECT_TRUE(made.half->set_up());
  const sim::Bytes content(fmt::format("{}:{}", job.target.name.substr(3), to_string(id)));
  for (int i = 0; i < files; ++i) {
    const auto file = made.half->open({static_cast<std::size_t>(i), partition});
    EXPECT_TRUE(file && (*file)->write(content) && (*file)->close());
  }
  return made;
}

sim::Result<engine::CommitMessage> CommitRig::commit(Attempt& attempt) {
  return attempt.half->needs_commit().and_then(
      [&](bool is_needed) { return is_needed ? attempt.half->commit() : engine::CommitMessage{}; });
}

bool CommitRig::commit_and_accept(Job& job, Attempt& attempt) {
  const auto message = commit(attempt);
  return message && job.half->accept(attempt.id, *message);
}

std::vector<std::string> CommitRig::contents(const std::string& table) {
  std::vector<std::string> found;
  for (const auto& [path, content] : properties::visible_in(
           files_in(small_.world.recorder().history(), store_.host, filesystem_.host), table,
           type().traits.reader))
    found.emplace_back(content.view());
  return found;
}

std::vector<std::string> CommitRig::leftovers(const std::string& table) {
  const auto files = files_in(small_.world.recorder().history(), store_.host, filesystem_.host);
  const auto visible = properties::visible_in(files, table, type().traits.reader);
  std::vector<std::string> found(pending_uploads(), "a pending upload");
  for (const auto& [path, content] : files) {
    if (!visible.contains(path) && !path.ends_with('/') && !model::is_outcome_record(table, path))
      found.push_back(path);
  }
  return found;
}

std::size_t CommitRig::pending_uploads() {
  std::size_t pending = 0;
  for (const sim::Record& record : small_.world.recorder().history().records) {
    const sim::StoreChange* change = record.change();
    if (change != nullptr && change->kind == sim::StoreChange::Kind::upload_begun) ++pending;
    if (change != nullptr && change->kind == sim::StoreChange::Kind::upload_ended) --pending;
  }
  return pending;
}

std::vector<std::string> CommitRig::calls() {
  const auto& points = small_.world.recorder().history().points;
  std::vector<std::string> made;
  for (; points_seen_ < points.size(); ++points_seen_) {
    const sim::PassedPoint& point = points[points_seen_];
    const std::string_view name = point.operation->name.substr(point.operation->name.find('.') + 1);
    if (point.moment != sim::Moment::request || name == "write") continue;
    std::string call(name);
    for (const std::string& path : point.paths) call.insert(name.size(), ' ' + path);
    made.push_back(std::move(call));
  }
  return made;
}

}  // namespace revenant::testing
