#include "reports/results/stored_results.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "reports/results/stored_values.h"

namespace revenant::reports {

// The keys are the format: a later release may add one only if it reads a file without it. Each
// structured binding stops compiling when its struct gains a field.
#define REVENANT_STORE(Type, ...)                            \
  template <>                                                \
  struct StoredKeys<Type> {                                  \
    static constexpr std::string_view kNames = #__VA_ARGS__; \
    template <class Object>                                  \
    static auto fields_of(Object& object) {                  \
      auto& [__VA_ARGS__] = object;                          \
      return std::tie(__VA_ARGS__);                          \
    }                                                        \
  };

// A name that starts with an underscore is not stored.
REVENANT_STORE(properties::Measure, count, total, longest)
REVENANT_STORE(properties::CpuUse, useful, wasted, total)
REVENANT_STORE(sim::StoreUsage, s3_writes, s3_reads, s3_deletes, filesystem_calls, bytes_copied)
REVENANT_STORE(properties::CacheUse, accesses, hits, streamed, evictions, bytes_from_s3, s3_reads,
               waiting, largest_size, caches, last_sizes)
REVENANT_STORE(StoryLine, time, host, text, is_breach, event)
REVENANT_STORE(Evidence, rank, run, shrunk, case_text, _case_path, story, recurs, _portrait,
               _page_path)
REVENANT_STORE(RunPortrait, _title, _markup)
REVENANT_STORE(Finding, runs, seed, message, evidence, permanent_runs, silent_runs)
REVENANT_STORE(Breakage, seed, kind, message, evidence)
REVENANT_STORE(StatementTally, succeeded, failed_as_expected, failures)
REVENANT_STORE(Reach, rows, files, tested, statements, active_bugs, node_changes)
REVENANT_STORE(Goals::Statement, text, error, repeats, is_attacked)
REVENANT_STORE(Goals, statements, counts_rows, expects_error, expects_no_rows, wants_faults,
               properties, bugs, node_changes, seeds, are_guessed)
REVENANT_STORE(Summary, runs, digest, events, simulated_time, jobs_succeeded, jobs_failed,
               faults_struck, reruns, faults, probes, failures, not_implemented, cpu, peak_memory,
               findings, broken_runs, breakages, faults_missed, faults_unreleased, first_success,
               stores, cache, reach)
REVENANT_STORE(Coverage::Depth, placements, complete)
REVENANT_STORE(Coverage, points, depths, bounds)
REVENANT_STORE(Shard, index, count)
REVENANT_STORE(ShardPapers, part, sweep, notes, breakages_as_found, hang_after, has_program,
               executable)
REVENANT_STORE(SeedRange, first, count)
REVENANT_STORE(Headway, summary, spent, left, steps, visits, depths)

#undef REVENANT_STORE

template <>
inline constexpr bool may_be_absent<Reach> = true;

namespace {

constexpr std::int64_t kShardFormat = 1;
constexpr std::int64_t kCheckpointFormat = 1;

void require_format(const faults::JsonValue& root, std::int64_t newest, const char* what) {
  if (const faults::JsonValue format = root.at("format"); format.integer(1, INT32_MAX) > newest)
    format.refuse(fmt::format("this {} needs a newer Revenant: this one reads formats up to {}",
                              what, newest));
}

/// A shard without goals did not count what its runs tested either. Its jobs that succeeded stand
/// for that.
void assume_goals(Report& report) {
  report.goals.expects_error = !report.expected_probes.empty();
  report.goals.wants_faults =
      !report.summary.runs_by_fault.empty() && report.summary.runs_missing.empty();
  report.goals.are_guessed = true;
}

}  // namespace

faults::Json shard_to_json(const Report& report) {
  std::map<std::string, std::string> commands;
  const auto add_command = [&](sim::Seed seed) {
    if (report.replay_seed) commands[std::to_string(raw(seed))] = report.replay_seed(seed);
  };
  for (const auto& entry : report.summary.findings) add_command(entry.second.seed);
  for (const Breakage& breakage : report.summary.breakages) add_command(breakage.seed);
  faults::Json json{{"format", kShardFormat}};
  json.update(to_stored(report.shard.value()));
  json.update({{"name", report.name},
               {"interrupted", report.interrupted},
               {"checked", report.property_order},
               {"expected_violations", report.expected_violations},
               {"expected_probes", report.expected_probes},
               {"goals", to_stored(report.goals)},
               {"replay", to_stored(commands)},
               {"coverage", to_stored(report.coverage)},
               {"summary", to_stored(report.summary)}});
  return json;
}

Report read_shard(const faults::JsonValue& shard, const sim::Catalog<sim::Knob>& knobs) {
  require_format(shard, kShardFormat, "shard");
  const StoredReader reader{knobs};
  Report report;
  ShardPapers& papers = report.shard.emplace();
  reader.read(shard, papers);
  const auto count = shard.at("part").at("count").integer(1, Shard::kMost);
  std::ignore = shard.at("part").at("index").integer(1, count);
  report.name = shard.at("name").text();
  report.interrupted = shard.at("interrupted").boolean();
  report.build = shard.at("sweep").at("build").text();
  reader.read(shard.at("checked"), report.property_order);
  reader.read(shard.at("expected_violations"), report.expected_violations);
  reader.read(shard.at("expected_probes"), report.expected_probes);
  reader.read(shard.at("coverage"), report.coverage);
  reader.read(shard.at("summary"), report.summary);
  if (const auto goals = shard.find("goals"))
    reader.read(*goals, report.goals);
  else
    assume_goals(report);
  for (std::size_t i = 0; i < report.goals.statements.size(); ++i) {
    if (report.goals.statements[i].repeats > i)
      shard.at("goals").refuse("a statement repeats a later one");
  }
  std::map<std::string, std::string> commands;
  reader.read(shard.at("replay"), commands);
  if (!commands.empty()) {
    report.replay_seed = [commands](sim::Seed seed) {
      const auto command = commands.find(std::to_string(raw(seed)));
      return command == commands.end() ? "" : command->second;
    };
  }
  return report;
}

std::string checkpoint_text(const Headway& headway, const SweepIdentity& identity) {
  faults::Json json{{"format", kCheckpointFormat}, {"sweep", identity}};
  json.update(to_stored(headway));
  return faults::to_compact_text(json);
}

Headway read_checkpoint(const faults::JsonValue& root, const sim::Catalog<sim::Knob>& knobs) {
  require_format(root, kCheckpointFormat, "checkpoint");
  Headway headway;
  StoredReader{knobs}.read(root, headway);
  return headway;
}

}  // namespace revenant::reports
