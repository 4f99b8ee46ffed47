#include "scenarios/programs/spark/spark_job.h"

#include <fmt/core.h>

#include "reports/text/terminal_text.h"
#include "scenarios/programs/process/jvm_reader.h"
#include "scenarios/programs/spark/rehearsal.h"
#include "scenarios/programs/spark/script_run.h"
#include "scenarios/programs/spark/visible_rows.h"

namespace revenant::scenarios {
namespace {

using ScriptEnding = properties::BatchHistory::Ending;

properties::ReadState shown_on_page(const properties::BatchState& state,
                                    const properties::Judgements& judgements) {
  constexpr std::size_t kMostRowsShown = 200;
  properties::ReadState shown{state.from,
                              {},
                              state.rows.size(),
                              state.error.empty() ? "" : "A reader fails: " + state.error};
  for (auto row = state.rows.begin(); row != state.rows.end() && shown.rows.size() < kMostRowsShown;
       ++row)
    shown.rows.push_back({*row});
  shown.is_wrong = std::ranges::any_of(judgements, [&](const auto& each) {
    return each.first != "atomic" && each.second.violation &&
           each.second.violation->event == state.from;
  });
  return shown;
}

/// Notes each call by which the driver deletes files that tasks have written and readers do not
/// see.
void note_discarded_output(properties::Outcome& outcome) {
  std::map<sim::EventId, std::vector<sim::EventId>> removals;  // By their call.
  for (const sim::Record& record : outcome.history.records) {
    const sim::StoreChange* change = record.change();
    if (change == nullptr || change->actor != sim::Stamp::none) continue;
    if (change->kind == sim::StoreChange::Kind::written)
      removals.erase(record.cause);
    else if (change->owner != sim::Stamp::none && !is_read_by_spark(change->path))
      removals[record.cause].push_back(record.event);
  }
  for (const auto& [call, events] : removals)
    outcome.state_notes[events.front()] = fmt::format("that discards {} of the tasks' output",
                                                      reports::counted(events.size(), "file"));
}

ProtocolRun perform_job(const SparkJob& job, faults::Trial& trial) {
  ProgramRun program_run(*job.program, trial.world());
  const Rehearsal rehearsal = rehearsal_of(job);
  ScriptRun script(trial, rehearsal.stored_files());
  ProtocolRun run{script.conduct(job.script)};
  properties::Outcome& outcome = run.outcome;
  program_run.refuse_unfair_deadline(trial);
  const bool has_succeeded = script.ending == ScriptEnding::succeeded;
  ++(has_succeeded ? outcome.jobs_succeeded : outcome.jobs_failed);
  if (!has_succeeded)
    outcome.failures.emplace_back(
        script.ending == ScriptEnding::lost ? "the driver was lost" : "the script raised an error");
  if (!has_succeeded && !trial.was_attacked())
    throw faults::ProgramBroke(
        "without any fault, the script failed, although it had succeeded before:\n" + script.error);
  if (!trial.is_judged()) return run;

  properties::BatchHistory history =
      read_batch_history(script, outcome.history, rehearsal.header_columns);
  history.was_attacked = trial.was_attacked();
  run.tables = judge_batch(rehearsal.promise, history);
  if (script.has_waited_in_vain && std::ranges::any_of(run.tables, [](const auto& each) {
        return each.first != "atomic" && each.second.violation;
      }))
    throw faults::ProgramBroke(
        "the script waited in real time after an outage had begun, so there is no telling whether "
        "it would have outlasted it; back off with time.sleep, which passes simulated time");
  outcome.tells_only_noted_changes = true;
  note_discarded_output(outcome);
  properties::ReadTable page{"the table", {"row"}};
  for (const properties::BatchState& state : history.states) {
    const std::string text = describe_state(rehearsal.promise, state);
    outcome.history.digest = sim::mix(outcome.history.digest, sim::hash_bytes(text));
    outcome.state_notes[state.from] = "readers now get " + text;
    if (trial.wants_page_details()) page.states.push_back(shown_on_page(state, run.tables));
  }
  if (trial.wants_page_details()) outcome.page_details.read_tables.push_back(std::move(page));
  return run;
}

std::string_view obstacle_to_spark(faults::FaultKind kind) {
  using enum faults::FaultKind;
  if (kind == clock_offset || kind == clock_drift) return "Spark is on the real clock";
  if (info(kind).target == faults::FaultKindInfo::Target::message)
    return "Spark's own messages stay within its JVM";
  return kind == disk_full ? "Spark has no simulated disk" : "";
}

void check_scripts(const ProgramSpec& program, const faults::JsonValue& committer) {
  for (const char* key : {"pyspark", "before"}) {
    const auto script = committer.find(key);
    if (std::error_code error;
        script && !is_regular_file(program.directory / script->text(), error))
      script->refuse("there is no file {}", (program.directory / script->text()).string());
  }
  const ResidentJvm first(program);
}

}  // namespace

SparkJob read_spark_job(const faults::JsonValue& committer, const std::filesystem::path& folder,
                        sim::StoreKind store) {
  committer.allow_only({"pyspark", "before", "settings", "directory"});
  const auto program = std::make_shared<ProgramSpec>(read_jvm_program(committer, folder, store));
  const auto before = committer.find("before");
  SparkJob job{program, committer.at("pyspark").text(), before ? before->text() : ""};
  program->command = {"python3", "-m", "revenant.spark_session"};
  JvmSpec& jvm = program->jvm.value();
  if (const std::string master = jvm.load.text("setting.spark.master");
      !master.empty() && !master.starts_with("local["))
    committer.at("settings")
        .at("spark.master")
        .refuse("only a local session can be simulated, such as local[8,4]");
  jvm.subject = "the script " + job.script;
  jvm.has_one_user = true;
  jvm.arguments = [](const std::string& sources, const std::string& classes) {
    return std::vector{sources, classes};
  };
  jvm.files = {program->directory / job.script};
  if (before) jvm.files.push_back(program->directory / job.before);
  jvm.check = check_scripts;
  program->sandbox =
      Sandbox::shared({program->directory, job.script, job.before, jvm.load.line()}, true);
  return job;
}

Protocol spark_protocol(const SparkJob& job) {
  const std::string store(sim::kStoreRole);
  return {.name = "a Spark job",
          .properties = properties::batch_properties(),
          .probes = {},
          .fault_surface = {.victims = {{kExecutorRole, 70, {store}}, {kDriverRole, 30, {store}}},
                            .retried_scopes = {"attempt"}},
          .obstacle_to = obstacle_to_spark,
          .perform = [job](faults::Trial& trial, sim::StoreKind /*store*/,
                           const properties::Properties& /*checked*/) {
            return perform_job(job, trial);
          }};
}

}  // namespace revenant::scenarios
