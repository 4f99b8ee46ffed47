#include "scenarios/programs/spark/rehearsal.h"

#include <cereal/types/set.hpp>
#include <fmt/core.h>

#include "model/table/layout.h"
#include "scenarios/programs/actor/key_names.h"
#include "scenarios/programs/spark/table_reader.h"
#include "scenarios/programs/spark/visible_rows.h"
#include "scenarios/runner/child_process.h"
#include "scenarios/runner/wire.h"
#include "sim/storage/core/paths.h"

namespace revenant::reports {

REVENANT_FIELDS(properties::BatchPromise, before, after, untouched)
REVENANT_FIELDS(scenarios::Rehearsal, files, header_columns, promise)

}  // namespace revenant::reports

namespace revenant::scenarios {
namespace {

using ScriptReview = std::function<void(const ScriptRun&, const sim::History&)>;

[[noreturn]] void refuse_script(const std::string& script, std::string_view reason) {
  throw faults::ProgramBroke(fmt::format("without any fault, the script {} {}", script, reason));
}

void run_alone(const std::string& script, std::vector<sim::StoredFile> files,
               const ScriptReview& review) {
  faults::Trial trial({.plan = faults::Plan{}}, sim::Recording::brief,
                      {std::chrono::minutes(1), {}, ChildProcess::show_life}, {});
  const ProgramRun run(ProgramRun::current(), trial.world());
  ScriptRun performance(trial, std::move(files));
  const sim::History history = performance.conduct(script).history;
  try {
    if (performance.ending != properties::BatchHistory::Ending::succeeded)
      refuse_script(script, "failed:\n" + performance.error);
    review(performance, history);
  } catch (const faults::ProgramBroke& refusal) {
    if (performance.ignored_settings.empty()) throw;
    throw faults::ProgramBroke(
        fmt::format("{}\nNote that {}", refusal.what(), performance.ignored_settings));
  }
}

void require_one_plain_write(const std::string& script, const ScriptRun& run,
                             const sim::History& history) {
  std::set<std::size_t> writing_stages;
  for (const sim::Record& record : history.records) {
    const sim::StoreChange* change = record.change();
    const auto* attempt = change != nullptr && is_read_by_spark(change->path)
                              ? run.attempt_of(change->owner)
                              : nullptr;
    if (attempt != nullptr) writing_stages.insert(attempt->stage);
  }
  if (writing_stages.size() > 1)
    refuse_script(
        script,
        R"(writes the table more than once; put all but the last write into the script "before")");
  for (const auto& entry : files_after(run, history)) {
    const std::string_view name = sim::name_of(entry.first);
    if (entry.first.starts_with(std::string(kSparkTable) + '/') && !is_read_by_spark(entry.first) &&
        name != "_SUCCESS" && name != "_metadata" && name != "_common_metadata")
      refuse_script(
          script,
          fmt::format(
              "leaves {}, which a reader may heed; only a plain directory of files can be judged",
              model::short_name(entry.first)));
  }
}

std::set<std::string> skipped_files(std::map<std::string, sim::Bytes> files,
                                    const Rehearsal& rehearsal) {
  std::erase_if(
      files, [](const auto& each) { return !is_read_by_spark(each.first) || each.second.empty(); });
  return read_with_spark(files, rehearsal.header_columns).skipped;
}

// Its rows would not be judged, although some reader must be meant to get them.
void require_no_skipped_file(const std::string& script, const ScriptRun& run,
                             const sim::History& history, const Rehearsal& rehearsal) {
  const std::set<std::string> skipped_before = skipped_files(files_after(run, {}), rehearsal);
  for (const std::string& path : skipped_files(files_after(run, history), rehearsal)) {
    if (skipped_before.contains(path)) continue;
    if (rehearsal.files.contains(path))
      refuse_script(script, fmt::format("hides the old rows of {}; a reader skips a file that is "
                                        "in no partition once the table has one",
                                        KeyNames().shape(std::string(model::short_name(path)))));
    refuse_script(script, fmt::format("writes {}, which a reader of the table skips; a folder "
                                      "within the table must be named as COLUMN=VALUE",
                                      model::short_name(path)));
  }
}

/// Completes `rehearsal`, which has what is there before the job. With the digest of the run.
std::pair<Rehearsal, std::uint64_t> rehearse(const std::string& script, Rehearsal rehearsal) {
  properties::BatchPromise& promise = rehearsal.promise;
  std::uint64_t digest = 0;
  run_alone(script, rehearsal.stored_files(),
            [&](const ScriptRun& run, const sim::History& history) {
              require_one_plain_write(script, run, history);
              digest = history.digest;
              rehearsal.header_columns += run.header_columns;
              const auto states = read_batch_history(run, history, rehearsal.header_columns).states;
              promise = {states.front().rows, states.back().rows, states.front().rows};
              for (const properties::BatchState& state : states)
                promise.untouched = properties::in_both(promise.untouched, state.rows);
              for (const properties::BatchState* state : {&states.front(), &states.back()}) {
                if (!state->error.empty())
                  refuse_script(script, "has a table that cannot be read: " + state->error);
              }
              require_no_skipped_file(script, run, history, rehearsal);
              if (states.size() == 1 || (promise.before.empty() && promise.after.empty()))
                refuse_script(script, "changes no row of the table; its address is sys.argv[1]");
            });
  return {rehearsal, digest};
}

}  // namespace

std::vector<sim::StoredFile> Rehearsal::stored_files() const {
  std::vector<sim::StoredFile> stored;
  stored.reserve(files.size());
  for (const auto& [path, content] : files) stored.push_back({path, sim::Bytes(content)});
  return stored;
}

Rehearsal rehearsal_of(const SparkJob& job) {
  Sandbox& sandbox = *job.program->sandbox;
  const Descriptor lock = sandbox.lock("rehearsal.lock");
  if (const auto packed = sandbox.recall("rehearsal")) return unpack<Rehearsal>(*packed);
  Rehearsal before;
  if (!job.before.empty())
    run_alone(job.before, {}, [&](const ScriptRun& run, const sim::History& history) {
      for (const auto& [path, content] : files_after(run, history))
        before.files[path] = content.view();
      before.header_columns = run.header_columns;
    });
  const auto [rehearsal, digest] = rehearse(job.script, before);
  const auto [again, digest_again] = rehearse(job.script, before);
  if (again.promise.after != rehearsal.promise.after)
    refuse_script(job.script,
                  "writes other rows each time, so no run can be called wrong; leave out the time "
                  "of day and what is random");
  if (digest_again != digest)
    refuse_script(
        job.script,
        R"(makes other calls the second time; if an installed package configures Spark as it is imported, put that under "settings")");
  sandbox.remember("rehearsal", pack(rehearsal));
  return rehearsal;
}

}  // namespace revenant::scenarios
