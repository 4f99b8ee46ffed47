#include <set>

#include <fmt/format.h>

#include "faults/input/bad_input.h"
#include "faults/input/read_file.h"
#include "scenarios/cli/campaign.h"
#include "scenarios/cli/case_files.h"
#include "scenarios/cli/ci_environment.h"
#include "scenarios/cli/option_values.h"
#include "scenarios/cli/run_files.h"
#include "scenarios/query/generate/fuzz_input.h"
#include "scenarios/query/run/workloads.h"
#include "scenarios/runner/exploration.h"
#include "scenarios/runner/replay.h"

namespace revenant::scenarios {
namespace {

constexpr std::uint64_t kDeepestSearch = 3;
constexpr std::uint64_t kUsualFuzzRuns = 1000;

/// What is pinned must fit the rest, which differs from seed to seed.
void refuse_misfit(const Inputs& inputs, SeedRange seeds, const Arguments& arguments) {
  constexpr std::uint64_t kSeedsTried = 20;
  if (arguments.assignments.empty()) return;
  const reports::Summary trial =
      sweep(inputs, parse_pace(arguments, {seeds.first, std::min(seeds.count, kSeedsTried)}));
  for (const reports::Breakage& breakage : trial.breakages) {
    if (breakage.kind == kRefusal)
      throw faults::BadInput(
          fmt::format("--set does not fit seed {}: {}", raw(breakage.seed), breakage.message));
  }
}

void note_statements(const ScenarioFile& file, reports::Report& report) {
  for (const faults::JsonValue& step : file.scenario().at("sql").one_or_many()) {
    for (const faults::JsonValue& statement : step.one_or_many())
      report.notes.push_back(
          (step.is_list() ? "ran side by side: " : "ran: ") +
          (statement.is_text() ? statement.text() : faults::to_compact_text(statement.json())));
  }
}

/// The arguments of a `run` of each scenario alone. In a list, each has its own folder of cases.
std::vector<Arguments> runs_of(const std::vector<std::string>& paths, const Arguments& given) {
  std::vector<Arguments> runs;
  std::set<std::string> folders;
  for (const std::string& path : paths) {
    Arguments& arguments = runs.emplace_back(given);
    arguments.file = path;
    if (paths != given.files || paths.size() > 1)
      arguments.out = folder_for(path, given.out, folders);
  }
  return runs;
}

void run_scenario(const Loaded& loaded, const Arguments& arguments, const Registry& registry,
                  Campaign& campaign) {
  campaign.conduct(
      {loaded.inputs(arguments, registry), loaded.scenario, arguments, identify(loaded, "run")},
      [&](const SweepOptions& pace, const Journal& journal) {
        return report_on(sweep(*loaded.workload, pace, journal), loaded, arguments);
      });
  reports::Report& report = campaign.last_report();
  report.replay_seed = [&arguments, command = report.replay_case(arguments.file)](sim::Seed seed) {
    if (arguments.test_command)
      return fmt::format("REVENANT_SEED={} {}", raw(seed), *arguments.test_command);
    return fmt::format("{}{} --seed {}", command, assignments_text(arguments), raw(seed));
  };
  if (wants_run_files(arguments) && report.summary.runs > report.summary.broken_runs) {
    ReplayOptions options = parse_replay(arguments);
    options.seed = report.summary.first_success.value_or(sim::Seed{parse_seeds(arguments).first});
    write_run_files(replay(*loaded.workload, options), options.seed, arguments, report);
  }
}

}  // namespace

CommandResult run_command(const Arguments& arguments, const Registry& registry) {
  Campaign campaign(arguments, parse_seeds(arguments));
  const std::vector<std::string> paths =
      arguments.text ? arguments.files : faults::json_files_in(arguments.files, "scenario", false);
  const std::vector<Arguments> runs = runs_of(paths, arguments);
  const bool is_list = runs.front().out != arguments.out;
  if (is_list && wants_run_files(arguments))
    throw faults::BadInput("--dump and --cache-trace need a single scenario");
  check_report_files(arguments, {paths.begin(), paths.end()});
  // All are loaded before any is run, and only one is kept in memory.
  std::optional<Loaded> loaded;
  for (const Arguments& each : runs) {
    loaded.emplace(each.file, each, registry).require_scenario(each);
    check_run_files(each, *loaded);
  }
  for (const Arguments& each : runs) {
    if (runs.size() > 1) loaded.emplace(each.file, each, registry);
    run_scenario(*loaded, each, registry, campaign);
    if (!InterruptTrap::sprung()) continue;
    if (const auto left = &runs.back() - &each; left > 0)
      campaign.last_report().notes.push_back(
          fmt::format("! {} more of the scenarios did not start", left));
    break;
  }
  return campaign.conclude(is_list);
}

CommandResult explore_command(const Arguments& arguments, const Registry& registry) {
  ExploreOptions options{.faults = parse_number("--faults", arguments.faults, 1, kDeepestSearch)};
  if (arguments.seed) options.seed = sim::Seed{parse_number("--seed", *arguments.seed)};
  if (arguments.runs) options.most_runs = parse_number("--max-runs", *arguments.runs, 1);
  Campaign campaign(arguments, {0, options.most_runs});
  Loaded loaded(arguments.file, arguments, registry);
  loaded.require_scenario(arguments);
  check_run_files(arguments, loaded);
  // The search places every kind of fault, whatever the scenario's profile draws.
  loaded.scenario.regime.profile = faults::Profile::swarm;
  const auto workload = workload_of(loaded.scenario);
  reports::SweepIdentity identity = identify(loaded, "explore");
  identity.insert({{"range of seeds", std::to_string(raw(options.seed))},
                   {"--faults", std::to_string(options.faults)},
                   {"--max-runs", arguments.runs.value_or("")}});
  campaign.conduct({loaded.inputs(arguments, registry), loaded.scenario, arguments, identity},
                   [&](const SweepOptions& pace, const Journal& journal) {
                     auto [summary, coverage] = explore(*workload, options, pace, journal);
                     reports::Report report = report_on(std::move(summary), loaded, arguments);
                     report.coverage = std::move(coverage);
                     return report;
                   });
  return campaign.conclude();
}

CommandResult fuzz_command(const Arguments& arguments, const Registry& registry) {
  SeedRange seeds{arguments.seed ? parse_number("--seed", *arguments.seed) : 1,
                  arguments.time ? UINT64_MAX : kUsualFuzzRuns};
  if (arguments.from_commit) seeds.first = first_seed_of_commit(*arguments.from_commit);
  if (arguments.runs) seeds.count = parse_number("--runs", *arguments.runs, 1);
  if (seeds.first > 0) seeds.count = std::min(seeds.count, UINT64_MAX - seeds.first + 1);
  Campaign campaign(arguments, seeds);
  check_report_files(arguments);
  // What is pinned is the same in every scenario, so the first one shows whether it is valid.
  const ScenarioFile first =
      fuzzed_scenario(sim::Seed{seeds.first}, arguments.assignments, registry);
  Scenario pinned = read_regime(first.scenario(), registry);
  const Inputs inputs = [&](sim::Seed seed) {
    return fuzzed_input(seed, arguments.assignments, registry);
  };
  refuse_misfit(inputs, seeds, arguments);
  const auto search = [&](const SweepOptions& pace, const Journal& journal) {
    reports::Summary summary = sweep(inputs, pace, journal);
    // The properties of caches have held only if some scenario had one.
    if (summary.cache.accesses > 0 && !pinned.has_relations) {
      std::vector<std::string> cached = arguments.assignments;
      cached.emplace_back("cache={}");
      pinned = read_regime(fuzzed_scenario(sim::Seed{seeds.first}, cached, registry).scenario(),
                           registry);
    }
    reports::Report report = report_on(std::move(summary), pinned, arguments);
    report.name = reports::kFuzzName;
    if (seeds.count == 1) note_statements(first, report);
    return report;
  };
  campaign.conduct({inputs, pinned, arguments, {{"command", "fuzz"}}}, search);
  campaign.last_report().replay_seed = [&](sim::Seed seed) {
    return fmt::format("{}{} --seed {} --runs 1", command_line_for(arguments, "fuzz", ""),
                       assignments_text(arguments), raw(seed));
  };
  return campaign.conclude();
}

}  // namespace revenant::scenarios
