#include "engine/commit/whole_file.h"
#include "engine/config/knobs.h"
#include "scenarios/package/actor_adapter.h"
#include "scenarios/package/adapters.h"

namespace revenant::scenarios::package {
namespace {

struct OwnCommitter {
  explicit OwnCommitter(const Committer& given) : committer(given), probes(given.traits.probes) {}
  Committer committer;
  OwnProbes probes;
};

class ContextAdapter final : public ActorAdapter<CommitContext> {
 public:
  ContextAdapter(engine::CommitContext& inner, const OwnProbes& probes)
      : ActorAdapter(inner.process(), inner.target().store, probes,
                     inner.process().knobs().size(engine::knobs::commit_parallelism)),
        inner_(inner),
        cluster_filesystem_(public_store(inner.process(), inner.target().cluster_filesystem)) {}

  [[nodiscard]] const std::string& table() const override { return inner_.table(); }
  [[nodiscard]] const std::string& job() const override { return inner_.job_name(); }
  [[nodiscard]] std::optional<Overwrite> overwrite() const override {
    const auto& given = inner_.overwrite();
    return given ? std::optional(Overwrite{given->is_dynamic, given->partition}) : std::nullopt;
  }
  [[nodiscard]] Store& cluster_filesystem() override { return *cluster_filesystem_; }
  [[nodiscard]] const std::string& option(std::string_view name) const override {
    return inner_.option(name);
  }

 private:
  engine::CommitContext& inner_;
  std::unique_ptr<Store> cluster_filesystem_;
};

class TaskAdapter final : public engine::TaskCommitter {
 public:
  TaskAdapter(const OwnCommitter& own, engine::CommitContext& context,
              const model::AttemptId& attempt)
      : context_(context, own.probes),
        attempt_(to_public(attempt)),
        task_(own.committer.make_task(context_, attempt_)) {}

  sim::Status set_up() override { return to_internal(task_->set_up()); }

  sim::Result<std::unique_ptr<sim::FileWriter>> open(const engine::OutputFile& file) override {
    has_files_ = true;
    return std::make_unique<engine::WholeFileWriter>([this, file](const sim::Bytes& content) {
      return to_internal(
          task_->write({file.number, file.partition, file.suffix, std::string(content.view())}));
    });
  }

  sim::Result<bool> needs_commit() override { return has_files_; }
  sim::Result<engine::CommitMessage> commit() override { return to_internal(task_->commit()); }
  void abort() override { task_->abort(); }

 private:
  ContextAdapter context_;
  Attempt attempt_;
  std::unique_ptr<revenant::TaskCommitter> task_;
  bool has_files_ = false;
};

class JobAdapter final : public engine::JobCommitter {
 public:
  JobAdapter(const OwnCommitter& own, engine::CommitContext& context)
      : context_(context, own.probes), job_(own.committer.make_job(context_)) {}

  sim::Status set_up() override { return to_internal(job_->set_up()); }

  sim::Status accept(const model::AttemptId& attempt,
                     const engine::CommitMessage& message) override {
    return to_internal(job_->accept(to_public(attempt), message));
  }
  void reject(const model::AttemptId& attempt, const engine::CommitMessage& message) override {
    job_->reject(to_public(attempt), message);
  }
  void abort_task(const model::AttemptId& attempt) override {
    job_->abort_task(to_public(attempt));
  }

  sim::Result<engine::Decision> commit() override { return decided(job_->commit()); }
  sim::Result<engine::Decision> abort() override { return decided(job_->abort()); }
  sim::Result<engine::Decision> recover() override { return decided(job_->recover()); }
  sim::Status janitor(bool job_has_ended) override {
    return to_internal(job_->clean_up(job_has_ended));
  }

 private:
  static sim::Result<engine::Decision> decided(const Result<Decision>& decision) {
    if (!decision) return sim::fail(to_internal(decision.error()));
    if (*decision == Decision::in_doubt) return engine::Decision::in_doubt;
    return *decision == Decision::committed ? engine::Decision::committed
                                            : engine::Decision::aborted;
  }

  ContextAdapter context_;
  std::unique_ptr<revenant::JobCommitter> job_;
};

}  // namespace

engine::CommitterType adapt(const Committer& committer) {
  const auto own = std::make_shared<const OwnCommitter>(committer);
  const CommitterTraits& traits = committer.traits;
  std::vector<engine::CommitterOption> options;
  options.reserve(traits.options.size());
  for (const auto& [name, values] : traits.options) options.push_back({name, values});
  return {committer.name,
          {.needs_s3_because = traits.needs_s3 ? "it needs S3" : "",
           .uses_local_disk = traits.uses_local_disk,
           .repeatable_commit = traits.repeatable_commit,
           .recovers_tasks = traits.recovers_tasks,
           .obstacle_to_overwrite =
               traits.overwrites
                   ? engine::no_obstacle
                   : engine::never_overwrites("its traits do not say that it overwrites")},
          std::move(options),
          [own](engine::CommitContext& context, const model::AttemptId& attempt) {
            return std::make_unique<TaskAdapter>(*own, context, attempt);
          },
          [own](engine::CommitContext& context, model::JobAttempt /*attempt*/) {
            return std::make_unique<JobAdapter>(*own, context);
          },
          own->probes.catalog()};
}

}  // namespace revenant::scenarios::package
