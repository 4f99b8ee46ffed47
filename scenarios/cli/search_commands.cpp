#include <CLI/CLI.hpp>

#include "scenarios/campaign/sweeps.h"
#include "scenarios/cli/commands.h"

namespace revenant::scenarios {

namespace {

/// They need `flag`, if there is one.
void add_guided_options(Parser& parser, CampaignOptions& options, CLI::Option* flag) {
  for (CLI::Option* option :
       {parser.add_number("--episode", "N",
                          "Runs that learn from each other, in one process (10000; 200 with a "
                          "program); 1 for independent seeds",
                          options.episode, 1, 1'000'000),
        parser.add_text("--corpus", "DIR", "Start from the cases there, and leave new ones",
                        options.corpus)}) {
    if (flag != nullptr) option->needs(flag);
  }
}

}  // namespace

CommandResult run_command(Parser& parser, const Registry& registry) {
  RunRequest request;
  parser.command()
      .add_option("SCENARIO", request.paths, "Scenario files, or folders of them")
      ->required();
  parser.add_scenario_options(request);
  parser.add("--seed", "S", "One seed", [&](const std::string& text) {
    request.seeds = {parse_number("--seed", text), 1};
  });
  parser.add_case_options(request);
  parser
      .add("--seeds", "N|A..B", "Seeds 1 to N, or A..B (100)",
           [&](const std::string& text) { request.seeds = parse_seeds(text); })
      ->excludes("--seed");
  parser.add_time(request)->excludes("--seed");
  parser.add_from_commit(request.seeds);
  parser.add_campaign_options(request);
  parser.add_run_files(request.files);
  CLI::Option* guided = parser.command()
                            .add_flag("--guided", request.is_guided,
                                      "Derive runs from those that did something new, as fuzz does")
                            ->excludes("--dump", "--cache-trace");
  add_guided_options(parser, request, guided);
  parser.parse();
  return print_campaign(run_scenarios(request, registry), request.files,
                        {parser.wants_json, parser.is_verbose});
}

CommandResult explore_command(Parser& parser, const Registry& registry) {
  ExploreRequest request;
  parser.command().add_option("SCENARIO", request.path, "A scenario file")->required();
  parser.add_number("--faults", "K", "Most faults in one run, from 1 to 3 (1)",
                    request.search.faults, 1, 3);
  parser.add_number("--max-runs", "N", "Cut the search short after so many runs",
                    request.search.most_runs, 1);
  parser.add_time(request);
  parser.add_scenario_options(request);
  parser.add_number("--seed", "S", "The seed of the first schedule (1)", request.search.seed);
  parser.add_number("--schedules", "N", "Search on so many schedules, from 1 to 16 (1)",
                    request.search.schedules, 1, faults::ExploreOptions::kMostSchedules);
  parser.add_case_options(request);
  parser.add_campaign_options(request);
  parser.parse();
  return print_campaign(explore_scenario(request, registry), request.files,
                        {parser.wants_json, parser.is_verbose});
}

CommandResult fuzz_command(Parser& parser, const Registry& registry) {
  FuzzRequest request;
  parser.add_number("--runs", "N", "How many runs to make (10000)", request.seeds.count, 1);
  parser.add_time(request);
  parser.add_scenario_options(request);
  parser.add_number("--seed", "S", "The first seed (1)", request.seeds.first);
  parser.add_case_options(request);
  parser.add_from_commit(request.seeds);
  parser.add_campaign_options(request);
  add_guided_options(parser, request, nullptr);
  parser.parse();
  return print_campaign(fuzz(request, registry), request.files,
                        {parser.wants_json, parser.is_verbose});
}

CommandResult merge_command(Parser& parser, const Registry& registry) {
  WorkOptions options;
  options.program = parser.command().get_parent()->get_name();
  std::vector<std::string> paths;
  parser.command().add_option("FILE", paths, "What each shard printed with --json")->required();
  parser.add_text("--out", "DIR", "Where cases are written (revenant-out)", options.out);
  std::optional<std::string> corpus;
  parser.add_text("--corpus", "DIR", "Add the cases that the shards have left there to its corpus",
                  corpus);
  parser.add_report_files(options.files);
  parser.add_json();
  parser.add_verbose();
  parser.parse();
  return print_campaign(merge_files(paths, corpus, options, registry), options.files,
                        {parser.wants_json, parser.is_verbose});
}

}  // namespace revenant::scenarios
