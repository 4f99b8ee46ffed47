#include "scenarios/programs/hadoop/class_committer.h"

#include "engine/commit/file_names.h"
#include "scenarios/programs/hadoop/jvm_actor.h"

namespace revenant::scenarios {
namespace {

using engine::CommitContext;
using engine::CommitMessage;
using engine::Decision;

Form details_of(const CommitContext& context, const model::AttemptId& attempt) {
  Form details{{"job", context.job_name()},
               {"table", context.table()},
               {"job_attempt", std::to_string(number(attempt.job_attempt))},
               {"unit", std::to_string(number(attempt.unit))},
               {"attempt", std::to_string(number(attempt.job_attempt) * kAttemptsOfAJobAttempt +
                                          number(attempt.attempt))}};
  if (const auto& overwrite = context.overwrite()) {
    details["replaced"] = overwrite->directory_in(context.table());
    if (overwrite->is_dynamic) details["dynamic"] = "true";
  }
  return details;
}

class ClassTask final : public engine::TaskCommitter {
 public:
  ClassTask(CommitContext& context, const model::AttemptId& attempt)
      : context_(context),
        attempt_(attempt),
        actor_(context.process(), context.target().store.host, details_of(context, attempt)) {}

  sim::Status set_up() override { return sim::status_of(actor_.step("set_up_task")); }

  // The committer says where a file goes, and the engine writes it, as an output format would.
  sim::Result<std::unique_ptr<sim::FileWriter>> open(const engine::OutputFile& file) override {
    return actor_
        .step("new_file", {{"name", file.path("", engine::data_stem(context_, attempt_)).substr(1)},
                           {"partition", file.partition},
                           {"number", std::to_string(file.number)},
                           {"suffix", file.suffix}})
        .and_then([&](const Form& answer) {
          return context_.store().create_exclusively(answer.text("path"));
        });
  }

  sim::Result<bool> needs_commit() override {
    return actor_.step("needs_commit").map([](const Form& answer) { return answer.flag("needs"); });
  }

  sim::Result<CommitMessage> commit() override {
    return actor_.step("commit_task").map([](const Form& answer) {
      return answer.text("message");
    });
  }

  void abort() override { std::ignore = actor_.step("abort_task"); }

 private:
  CommitContext& context_;
  model::AttemptId attempt_;
  JvmActor actor_;
};

/// What Hadoop leaves open is settled as for the built-in models of its committers.
class ClassJob final : public engine::JobCommitter {
 public:
  ClassJob(CommitContext& context, model::JobAttempt attempt)
      : context_(context),
        actor_(context.process(), context.target().store.host,
               details_of(context, {.job_attempt = attempt})) {}

  sim::Status set_up() override { return sim::status_of(actor_.step("set_up_job")); }

  sim::Status accept(const model::AttemptId& attempt, const CommitMessage& message) override {
    return message.empty() ? sim::Status{}
                           : sim::status_of(actor_.step(
                                 "accept_task", {{"unit", std::to_string(number(attempt.unit))},
                                                 {"message", message}}));
  }

  void abort_task(const model::AttemptId& attempt) override {
    std::ignore =
        JvmActor(context_.process(), context_.target().store.host, details_of(context_, attempt))
            .step("abort_task");
  }

  sim::Status recover_task(const model::AttemptId& attempt,
                           const CommitMessage& /*message*/) override {
    return sim::status_of(
        actor_.step("recover_task", {{"unit", std::to_string(number(attempt.unit))}}));
  }

  sim::Result<Decision> commit() override {
    has_begun_commit_ = true;
    return actor_.step("commit_job").map([](const Form& /*answer*/) {
      return Decision::committed;
    });
  }

  sim::Result<Decision> abort() override {
    return actor_.step("abort_job").map([](const Form& /*answer*/) { return Decision::aborted; });
  }

  sim::Result<Decision> recover() override {
    if (has_begun_commit_) std::ignore = abort();
    return Decision::in_doubt;
  }

  sim::Status janitor(bool /*job_has_ended*/) override { return {}; }

 private:
  CommitContext& context_;
  JvmActor actor_;
  bool has_begun_commit_ = false;
};

}  // namespace

engine::CommitterType jvm_committer() {
  return engine::describe_committer<ClassTask, ClassJob>("", {.has_janitor = false},
                                                         {engine::names_option()});
}

}  // namespace revenant::scenarios
