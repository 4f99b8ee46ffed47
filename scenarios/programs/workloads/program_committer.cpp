#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "engine/commit/whole_file.h"
#include "model/data/copy_format.h"
#include "scenarios/frontends/http/base64.h"
#include "scenarios/programs/states/row_messages.h"
#include "scenarios/programs/workloads/workloads.h"

namespace revenant::scenarios {
namespace {

using engine::CommitContext;
using engine::CommitMessage;
using engine::Decision;

/// To the engine, any failed step may have had its effect, and is worth another try.
sim::Status as_status(const tl::expected<void, std::string>& outcome) {
  return outcome ? sim::Status{} : sim::fail(sim::Error::unavailable);
}

faults::Json with_job(faults::Json details, const CommitContext& context) {
  details["table"] = context.table();
  details["job"] = context.job_name();
  if (const auto& overwrite = context.overwrite())
    details["overwrite"] = {{"is_dynamic", overwrite->is_dynamic},
                            {"partition", overwrite->partition}};
  return details;
}

/// The first part of the current scope: "job 1" or "janitor".
std::string outermost_scope(CommitContext& context) {
  const std::string& path = context.process().scope_path();
  return path.substr(0, path.find(" / "));
}

class ProgramTask final : public engine::TaskCommitter {
 public:
  ProgramTask(CommitContext& context, const model::AttemptId& attempt, const ProgramSpec& program)
      : context_(context),
        program_(program),
        actor_(context.process(), context.target().store.host,
               with_job({{"actor",
                          fmt::format("job {} / {}", number(attempt.job), scope_label(attempt))},
                         {"role", "attempt"},
                         {"attempt", to_string(attempt)},
                         {"unit", number(attempt.unit)}},
                        context)) {}

  sim::Status set_up() override { return as_status(actor_.step("set_up_task", {})); }

  sim::Result<std::unique_ptr<sim::FileWriter>> open(const engine::OutputFile& file) override {
    has_files_ = true;
    return std::make_unique<engine::WholeFileWriter>([this, file](const sim::Bytes& content) {
      faults::Json arguments{
          {"number", file.number}, {"partition", file.partition}, {"suffix", file.suffix}};
      arguments.update(content_message(content));
      return as_status(actor_.step("write_file", arguments));
    });
  }

  sim::Result<bool> needs_commit() override { return has_files_; }

  sim::Result<CommitMessage> commit() override {
    CommitMessage message;
    return as_status(actor_.step("commit_task", {},
                                 [&](const faults::JsonValue& answer) {
                                   if (const auto given = answer.find("message"))
                                     message = given->text();
                                 }))
        .map([&] { return message; });
  }

  void abort() override { std::ignore = actor_.step("abort_task", {}); }

 private:
  [[nodiscard]] faults::Json content_message(const sim::Bytes& content) const {
    if (!program_.has_own_format) return {{"data", to_base64(content.view())}};
    const model::Schema& schema = *context_.target().schema;
    const model::Page page = model::decode_copy_file(content.view(), schema).value();
    std::vector<model::Row> rows;
    rows.reserve(page.rows);
    for (std::size_t i = 0; i < page.rows; ++i) rows.push_back(page.row(i));
    return rows_message(schema, rows);
  }

  CommitContext& context_;
  const ProgramSpec& program_;
  ProgramActor actor_;
  bool has_files_ = false;
};

class ProgramJob final : public engine::JobCommitter {
 public:
  ProgramJob(CommitContext& context, model::JobAttempt attempt)
      : context_(context), attempt_(attempt) {}

  sim::Status set_up() override { return as_status(actor().step("set_up_job", {})); }

  sim::Status accept(const model::AttemptId& attempt, const CommitMessage& message) override {
    const faults::Json report{{"attempt", to_string(attempt)}, {"message", message}};
    return as_status(actor().step("accept_task", report)).map([&] { accepted_.push_back(report); });
  }

  void reject(const model::AttemptId& attempt, const CommitMessage& message) override {
    std::ignore =
        actor().step("reject_task", {{"attempt", to_string(attempt)}, {"message", message}});
  }

  void abort_task(const model::AttemptId& attempt) override {
    std::ignore = actor().step("abort_lost_task", {{"attempt", to_string(attempt)}});
  }

  sim::Result<Decision> commit() override { return decide("commit_job"); }
  sim::Result<Decision> abort() override { return decide("abort_job"); }
  sim::Result<Decision> recover() override { return decide("recover_job"); }

  sim::Status janitor(bool job_has_ended) override {
    return as_status(actor(true).step("clean_up", {{"job_has_ended", job_has_ended}}));
  }

 private:
  /// Only the first step shows whose half this is.
  ProgramActor& actor(bool is_janitor = false) {
    if (actor_) return *actor_;
    const faults::Json details =
        is_janitor
            ? faults::Json{{"actor", outermost_scope(context_)}, {"role", "janitor"}}
            : faults::Json{{"actor", fmt::format("{} / coordinator {}", outermost_scope(context_),
                                                 number(attempt_))},
                           {"role", "coordinator"},
                           {"job_attempt", number(attempt_)}};
    return actor_.emplace(context_.process(), context_.target().store.host,
                          with_job(details, context_));
  }

  sim::Result<Decision> decide(const std::string& step) {
    constexpr std::array<std::string_view, 3> kDecisions{"committed", "aborted", "in_doubt"};
    Decision decision{};
    return as_status(actor().step(step, {{"accepted", accepted_}},
                                  [&](const faults::JsonValue& answer) {
                                    decision = static_cast<Decision>(
                                        answer.at("decision").one_of("decision", kDecisions));
                                  }))
        .map([&] { return decision; });
  }

  CommitContext& context_;
  model::JobAttempt attempt_;
  faults::Json accepted_ = faults::Json::array();
  std::optional<ProgramActor> actor_;
};

}  // namespace

engine::CommitterType program_committer(std::shared_ptr<const ProgramSpec> program,
                                        engine::CommitterTraits traits) {
  return {program->command.at(0),
          std::move(traits),
          {},
          [program](CommitContext& context, const model::AttemptId& attempt) {
            return std::make_unique<ProgramTask>(context, attempt, *program);
          },
          [](CommitContext& context, model::JobAttempt attempt) {
            return std::make_unique<ProgramJob>(context, attempt);
          }};
}

}  // namespace revenant::scenarios
