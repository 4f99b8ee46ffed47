#include <fmt/format.h>

#include "faults/plan/bad_input.h"
#include "reports/formats/json_report.h"
#include "reports/formats/text_report.h"
#include "scenarios/cli/commands.h"
#include "scenarios/cli/option_values.h"
#include "scenarios/cli/run_files.h"
#include "scenarios/query/random/fuzz_input.h"
#include "scenarios/query/workloads.h"
#include "scenarios/runner/console.h"
#include "scenarios/runner/exploration.h"
#include "scenarios/runner/output_files.h"
#include "scenarios/runner/replay.h"

namespace revenant::scenarios {
namespace {

constexpr std::uint64_t kDeepestSearch = 3;
constexpr std::uint64_t kUsualFuzzRuns = 1000;

/// What `run`, `explore` and `fuzz` share: their pace, Ctrl-C, and what becomes of a failure.
class Campaign {
 public:
  Campaign(const Arguments& arguments, SeedRange seeds)
      : arguments_(arguments),
        pace_(parse_pace(arguments, seeds)),
        pursuit_(parse_pursuit(arguments)) {
    // A sweep that passes writes no case, so it may run in a folder that it cannot write to.
    if (arguments.out != Arguments{}.out) check_writable(arguments.out);
  }

  /// Gives `search` the pace to run at, and then saves a case for each failure in its report.
  reports::Report conduct(const Inputs& inputs, const Scenario& scenario,
                          const std::function<reports::Report(const SweepOptions&)>& search) {
    const InterruptTrap trap;
    ProgressBar bar(pace_.seeds.count, pace_.time_limit);
    pace_.on_progress = [&](const reports::Summary& summary) { bar.show(summary); };
    reports::Report report = search(pace_);
    if (report.summary.runs > report.summary.broken_runs && report.summary.jobs_succeeded == 0 &&
        report.summary.findings.empty())
      report.notes.emplace_back("! no job succeeded, so no committed output was judged");
    bar.say("shrinking; Ctrl-C keeps what there is");
    save_cases(report, inputs, scenario, pursuit_, arguments_);
    report.interrupted = InterruptTrap::sprung();
    return report;
  }

  [[nodiscard]] CommandResult result_of(const reports::Report& report) const {
    return {arguments_.json ? reports::report_json(report) : reports::sweep_text(report),
            report.exit_status(), report.broken_properties()};
  }

 private:
  const Arguments& arguments_;
  SweepOptions pace_;
  PursuitOptions pursuit_;
};

void require_scenario(const Loaded& loaded, const Arguments& arguments) {
  if (loaded.file.is_case())
    throw faults::BadInput(arguments.file + " is a case, not a scenario; use: " +
                           command_line_for(arguments, "replay", arguments.file));
  loaded.require_program();
}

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

}  // namespace

CommandResult run_command(const Arguments& arguments, const Registry& registry) {
  const SeedRange seeds = parse_seeds(arguments);
  Campaign campaign(arguments, seeds);
  const Loaded loaded(arguments.file, arguments, registry);
  require_scenario(loaded, arguments);
  check_run_files(arguments, loaded);
  reports::Report report = campaign.conduct(
      loaded.inputs(arguments, registry), loaded.scenario, [&](const SweepOptions& pace) {
        return report_on(sweep(*loaded.workload, pace), loaded, arguments);
      });
  report.replay_seed = [&](sim::Seed seed) {
    if (arguments.test_command)
      return fmt::format("REVENANT_SEED={} {}", raw(seed), *arguments.test_command);
    return fmt::format("{}{} --seed {}", report.replay_case(arguments.file),
                       assignments_text(arguments), raw(seed));
  };
  if (wants_run_files(arguments) && report.summary.runs > report.summary.broken_runs) {
    ReplayOptions options = parse_replay(arguments);
    options.seed = report.summary.first_success.value_or(sim::Seed{seeds.first});
    write_run_files(replay(*loaded.workload, options), options.seed, arguments, report);
  }
  return campaign.result_of(report);
}

CommandResult explore_command(const Arguments& arguments, const Registry& registry) {
  ExploreOptions options{.faults = parse_number("--faults", arguments.faults, 1, kDeepestSearch)};
  if (arguments.seed) options.seed = sim::Seed{parse_number("--seed", *arguments.seed)};
  if (arguments.runs) options.most_runs = parse_number("--max-runs", *arguments.runs, 1);
  Campaign campaign(arguments, {0, options.most_runs});
  Loaded loaded(arguments.file, arguments, registry);
  require_scenario(loaded, arguments);
  // The search places every kind of fault, whatever the scenario's profile draws.
  loaded.scenario.regime.profile = faults::Profile::swarm;
  const auto workload = workload_of(loaded.scenario);
  return campaign.result_of(campaign.conduct(
      loaded.inputs(arguments, registry), loaded.scenario, [&](const SweepOptions& pace) {
        auto [summary, coverage] = explore(*workload, options, pace);
        reports::Report report = report_on(std::move(summary), loaded, arguments);
        report.coverage = std::move(coverage);
        return report;
      }));
}

CommandResult fuzz_command(const Arguments& arguments, const Registry& registry) {
  SeedRange seeds{arguments.seed ? parse_number("--seed", *arguments.seed) : 1,
                  arguments.time ? UINT64_MAX : kUsualFuzzRuns};
  if (arguments.runs) seeds.count = parse_number("--runs", *arguments.runs, 1);
  if (seeds.first > 0) seeds.count = std::min(seeds.count, UINT64_MAX - seeds.first + 1);
  Campaign campaign(arguments, seeds);
  // What is pinned is the same in every scenario, so the first one shows whether it is valid.
  const ScenarioFile first =
      fuzzed_scenario(sim::Seed{seeds.first}, arguments.assignments, registry);
  Scenario pinned = read_regime(first.scenario(), registry);
  const Inputs inputs = [&](sim::Seed seed) {
    return fuzzed_input(seed, arguments.assignments, registry);
  };
  refuse_misfit(inputs, seeds, arguments);
  reports::Report report = campaign.conduct(inputs, pinned, [&](const SweepOptions& pace) {
    reports::Summary summary = sweep(inputs, pace);
    // The properties of caches have held only if some scenario had one.
    if (summary.cache.accesses > 0 && !pinned.has_relations) {
      std::vector<std::string> cached = arguments.assignments;
      cached.emplace_back("cache={}");
      pinned = read_regime(fuzzed_scenario(sim::Seed{seeds.first}, cached, registry).scenario(),
                           registry);
    }
    return report_on(std::move(summary), pinned, arguments);
  });
  report.replay_seed = [&](sim::Seed seed) {
    return fmt::format("{}{} --seed {} --runs 1", command_line_for(arguments, "fuzz", ""),
                       assignments_text(arguments), raw(seed));
  };
  if (seeds.count == 1) {
    for (const faults::JsonValue& step : first.scenario().at("sql").one_or_many()) {
      for (const faults::JsonValue& statement : step.one_or_many())
        report.notes.push_back(
            (step.is_list() ? "ran side by side: " : "ran: ") +
            (statement.is_text() ? statement.text() : faults::to_compact_text(statement.json())));
    }
  }
  return campaign.result_of(report);
}

}  // namespace revenant::scenarios
