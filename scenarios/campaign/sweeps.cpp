#include "scenarios/campaign/sweeps.h"

#include <fmt/core.h>

#include "faults/input/read_file.h"
#include "scenarios/campaign/case_files.h"
#include "scenarios/campaign/run_files.h"
#include "scenarios/query/generate/fuzz_input.h"

namespace revenant::scenarios {
namespace {

/// What is pinned must fit the rest, which differs from seed to seed.
void refuse_incompatible(const FuzzedScenarios& scenarios, faults::SeedRange seeds,
                         const WorkOptions& options) {
  constexpr std::uint64_t kSeedsTried = 20;
  if (options.assignments.empty()) return;
  const reports::Summary trial =
      run_episodes(scenarios.supply(), {.episode = 1},
                   options.sweep_options({seeds.first, std::min(seeds.count, kSeedsTried)}))
          .summary;
  for (const reports::RunError& run_error : trial.run_errors) {
    if (run_error.kind == faults::Symptom::kRefusal)
      throw faults::BadInput("--set does not fit seed {}: {}", raw(run_error.seed),
                             run_error.message);
  }
}

/// Each generated scenario has a committer and a store of its own, unless they are pinned.
std::string fuzzed_subject(const std::vector<std::string>& assignments, const System& first) {
  const bool is_pinned = std::ranges::any_of(assignments, [](const std::string& each) {
    return each.starts_with("committer=") || each.starts_with("committer.name=");
  });
  const std::string subject = first.subject();
  return is_pinned ? subject.substr(0, subject.find(" (policy"))
                   : "the committers fenced and snapshot";
}

void note_statements(const ScenarioFile& file, reports::Report& report) {
  for (const faults::JsonValue& step : file.scenario().at("sql").one_or_many()) {
    for (const faults::JsonValue& statement : step.one_or_many())
      report.notes.push_back(
          (step.is_list() ? "ran side by side: " : "ran: ") +
          (statement.is_text() ? statement.text() : faults::to_compact_text(statement.json())));
  }
}

reports::Report& run_scenario(const LoadedScenario& loaded, const RunRequest& request,
                              const std::string& out, const Registry& registry,
                              Campaign& campaign) {
  const std::string path = loaded.file.path();
  const Campaign::Target target{loaded.inputs(out, registry), loaded.system(), path, out,
                                identify(loaded, "run")};
  if (request.is_guided) {
    const auto command_for = [command = request.command_line("run", path) +
                                        request.assignments_text()](faults::SeedRange some) {
      return fmt::format("{} --guided --seeds {}..{}", command, some.first,
                         some.first + (some.count - 1));
    };
    return campaign.conduct(
        target, Campaign::GuidedTarget{
                    {[&](const std::string& /*scenario*/) { return loaded.workload; }},
                    [&](reports::Summary summary) {
                      return report_on(std::move(summary), path, loaded.scenario, request);
                    },
                    command_for});
  }
  reports::Report& report = campaign.conduct(
      target, [&](const SweepOptions& sweep_options, const CheckpointHooks& checkpoints) {
        return report_on(sweep(*loaded.workload, sweep_options, checkpoints), path, loaded.scenario,
                         request);
      });
  report.replay_seed = [test = request.test_command,
                        command =
                            report.replay_case(path) + request.assignments_text()](sim::Seed seed) {
    return test ? fmt::format("REVENANT_SEED={} {}", raw(seed), *test)
                : fmt::format("{} --seed {}", command, raw(seed));
  };
  if (request.files.wants_run_files() && report.summary.runs > report.summary.broken_runs) {
    const sim::Seed seed = report.summary.first_success.value_or(sim::Seed{campaign.seeds().first});
    write_run_files(replay(*loaded.workload, {.seed = seed, .hang_after = request.hang_after}),
                    seed, request.files, report);
  }
  return report;
}

}  // namespace

CampaignResult run_scenarios(const RunRequest& request, const Registry& registry) {
  Campaign campaign(request, request.seeds, RunRequest::kUsualSeeds);
  const std::vector<std::string> paths =
      request.text ? request.paths : faults::json_files_in(request.paths, "scenario", false);
  const bool is_list = paths != request.paths || paths.size() > 1;
  if (is_list && request.files.wants_run_files())
    throw faults::BadInput("--dump and --cache-trace need a single scenario");
  check_report_files(request.files, {paths.begin(), paths.end()});
  // All are loaded before any is run, and only one is kept in memory.
  std::optional<LoadedScenario> loaded;
  const auto load = [&](const std::string& path) {
    loaded.emplace(request.text ? ScenarioFile(path, *request.text, request.assignments)
                                : ScenarioFile(path, request.assignments),
                   request, registry);
  };
  for (const std::string& path : paths) {
    load(path);
    loaded->require_sweep(request);
  }
  std::set<std::string> folders;
  for (const std::string& path : paths) {
    if (paths.size() > 1) load(path);
    reports::Report& report = run_scenario(
        *loaded, request, is_list ? folder_for(path, request.out, folders) : request.out, registry,
        campaign);
    if (!InterruptTrap::is_triggered()) continue;
    if (const auto left = &paths.back() - &path; left > 0)
      report.notes.push_back(fmt::format("! {} more of the scenarios did not start", left));
    break;
  }
  return std::move(campaign).conclude(is_list);
}

CampaignResult explore_scenario(const ExploreRequest& request, const Registry& registry) {
  const faults::ExploreOptions& options = request.search;
  Campaign campaign(request, {0, options.most_runs}, 0);
  const LoadedScenario loaded({request.path, request.assignments}, request, registry,
                              {.draws_every_fault = true});
  loaded.require_sweep(request);
  reports::SweepIdentity identity = identify(loaded, "explore");
  identity.insert(
      {{"range of seeds", std::to_string(raw(options.seed)) +
                              (options.schedules > 1 ? ".." + std::to_string(raw(options.seed) +
                                                                             options.schedules - 1)
                                                     : "")},
       {"--faults", std::to_string(options.faults)},
       {"--max-runs", options.most_runs == UINT64_MAX ? "" : std::to_string(options.most_runs)}});
  campaign.conduct(
      {loaded.inputs(request.out, registry), loaded.system(), request.path, request.out, identity},
      [&](const SweepOptions& sweep_options, const CheckpointHooks& checkpoints) {
        auto [summary, coverage] = explore(*loaded.workload, options, sweep_options, checkpoints);
        reports::Report report =
            report_on(std::move(summary), request.path, loaded.scenario, request);
        report.coverage = std::move(coverage);
        return report;
      });
  return std::move(campaign).conclude();
}

CampaignResult fuzz(const FuzzRequest& request, const Registry& registry) {
  constexpr std::uint64_t kUsualRuns = 10'000;
  Campaign campaign(request, request.seeds, kUsualRuns);
  const faults::SeedRange seeds = campaign.seeds();
  check_report_files(request.files);
  // What is pinned is the same in every scenario, so the first one shows whether it is valid.
  const auto keys_of = [&](const ScenarioFile& file) {
    return read_scenario({file.scenario(), {}, registry, {.keys_only = true}});
  };
  const FuzzedScenarios scenarios(request.assignments, registry);
  const ScenarioFile first = scenarios.file_of(scenarios.generate(sim::Seed{seeds.first}));
  const Scenario pinned = keys_of(first);
  refuse_incompatible(scenarios, seeds, request);
  const auto describe = [&](reports::Summary summary) {
    Scenario judged = pinned;
    // The properties of caches have held only if some scenario had one.
    if (summary.cache.accesses > 0 && !pinned.system->has_caches()) {
      std::vector<std::string> assignments = request.assignments;
      assignments.emplace_back("cache={}");
      const FuzzedScenarios cached(assignments, registry);
      judged = keys_of(cached.file_of(cached.generate(sim::Seed{seeds.first})));
    }
    reports::Report report =
        report_on(std::move(summary), std::string(reports::kFuzzName), judged, request);
    report.goals.subject = fuzzed_subject(request.assignments, *pinned.system);
    if (seeds.count == 1) note_statements(first, report);
    return report;
  };
  const auto command_for = [command = request.command_line("fuzz", "") +
                                      request.assignments_text()](faults::SeedRange some) {
    return fmt::format("{} --seed {} --runs {}", command, some.first, some.count);
  };
  campaign.conduct({[&](const std::string& text) { return scenarios.input_of(text); },
                    *pinned.system,
                    "",
                    request.out,
                    {{"command", "fuzz"}}},
                   Campaign::GuidedTarget{scenarios.supply(), describe, command_for});
  return std::move(campaign).conclude();
}

}  // namespace revenant::scenarios
