#include "reports/results/stored_results.h"

#include <nlohmann/json.hpp>

#include "reports/results/stored_values.h"

namespace revenant::reports {

template <>
inline constexpr bool may_be_absent<Reach> = true;
template <>
inline constexpr bool may_be_absent<CaseTraits> = true;
template <>
inline constexpr bool may_be_absent<Discovery> = true;
template <>
inline constexpr bool may_be_absent<std::optional<std::string>> = true;

namespace {

constexpr std::int64_t kShardFormat = 1;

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
  for (const RunError& run_error : report.summary.run_errors) add_command(run_error.seed);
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
  if (const faults::JsonValue format = shard.at("format");
      format.integer(1, INT32_MAX) > kShardFormat)
    format.refuse("this shard needs a newer Revenant: this one reads formats up to {}",
                  kShardFormat);
  const StoredReader reader{knobs};
  Report report;
  ShardInfo& shard_info = report.shard.emplace();
  reader.read(shard, shard_info);
  const auto count = shard.at("part").at("count").integer(1, faults::Shard::kMost);
  std::ignore = shard.at("part").at("index").integer(1, count);
  report.name = shard.at("name").text();
  report.interrupted = shard.at("interrupted").boolean();
  report.build = shard.at("sweep").at("build").text();
  if (const auto assignments = shard.at("sweep").find("--set"))
    report.assignments = assignments->text();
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

std::string checkpoint_text(const SearchProgress& search_progress, const SweepIdentity& identity) {
  faults::Json json{{"sweep", identity}};
  json.update(to_stored(search_progress));
  return faults::to_compact_text(json);
}

SearchProgress read_checkpoint(const faults::JsonValue& root,
                               const sim::Catalog<sim::Knob>& knobs) {
  SearchProgress search_progress;
  StoredReader{knobs}.read(root, search_progress);
  return search_progress;
}

}  // namespace revenant::reports
