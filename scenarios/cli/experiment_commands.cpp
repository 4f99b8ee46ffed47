#include <CLI/CLI.hpp>

#include "reports/formats/experiment_formats.h"
#include "reports/html/pages.h"
#include "reports/study/study_formats.h"
#include "reports/text/terminal_text.h"
#include "scenarios/cli/commands.h"
#include "scenarios/conformance/server_reports.h"
#include "scenarios/experiments/hunt.h"
#include "scenarios/experiments/matrix.h"
#include "scenarios/experiments/study.h"

namespace revenant::scenarios {

CommandResult matrix_command(Parser& parser, const Registry& registry) {
  MatrixRequest request;
  const auto add_filter = [&](const char* name, std::vector<std::string>& words,
                              const char* meaning) {
    return parser.add_list(name, "A,B", meaning, words)->delimiter(',');
  };
  add_filter("--committer", request.committers, "Only these committers");
  CLI::Option* store = add_filter("--store", request.stores, "Only these stores");
  CLI::Option* policy =
      add_filter("--policy", request.policies,
                 "These policies (spark, mapreduce and the committer's usual one)");
  add_filter("--names", request.names, "Only equal, or only unique, file names");
  CLI::Option* seeds = parser.add_number("--seeds", "N", "Seeds for each cell (2000)",
                                         request.budget.seeds, 1, UINT32_MAX);
  CLI::Option* faults = parser.add_number(
      "--faults", "K", "Also try every placement of so many faults, from 0 to 2 (1)",
      request.budget.depth, 0, 2);
  parser.command()
      .add_flag("--attributes", request.attributes,
                "Give the nine attributes of the committer paper instead, on S3")
      ->excludes(store, policy, seeds, faults);
  parser.add_scenario_options(request);
  parser.add_case_options(request);
  parser.add_html(request.files);
  bool markdown = false;
  parser.command().add_flag("--markdown", markdown, "Print Markdown")->excludes("--json");
  parser.parse();

  const reports::Matrix matrix = search_matrix(request, registry);
  CommandResult result{markdown ? reports::matrix_markdown(matrix) : reports::matrix_text(matrix),
                       matrix.exit_status()};
  if (parser.wants_json) result.output = reports::matrix_json(matrix);
  if (!matrix.unwritten.empty())
    result.errors = "revenant: " + reports::printable(matrix.unwritten) + '\n';
  if (const auto& page = request.files.html)
    write_report_file(*page, outputs::page, reports::matrix_page(matrix, *page), result);
  return result;
}

CommandResult study_command(Parser& parser, const Registry& registry) {
  StudyRequest request;
  parser.command().add_option("SCENARIO", request.path, "A scenario file")->required();
  parser.add_list("--vary", "KEY=A,B", "The values of one key; several make a grid", request.vary)
      ->allow_extra_args(false);
  parser.add("--seeds", "N|A..B", "The seeds of each point (100)",
             [&](const std::string& text) { request.seeds = parse_seeds(text); });
  parser.add_text("--baseline", "FILE", "Compare with an earlier study's --json", request.baseline);
  parser.add_text("--csv", "FILE", "Write a row for each point", request.files.csv);
  parser.add_exact_csv(request.files);
  parser.add_text("--plots", "DIR", "Write each metric's plot to DIR/METRIC.svg", request.plots);
  parser.add_html(request.files);
  parser.add_scenario_options(request);
  parser.add_worker_options(request);
  parser.parse();
  const reports::Study study = run_study(request, registry);
  return {parser.wants_json ? reports::study_json(study) : reports::study_text(study),
          study.exit_status()};
}

CommandResult bugs_command(Parser& parser, const Registry& registry) {
  HuntRequest request;
  std::vector<std::string> names;
  parser.command().add_option("NAME", names, "Only these bugs");
  bool hunts = false;
  CLI::Option* flag = parser.command().add_flag(
      "--hunt", hunts, "Turn each on alone, and fuzz until it breaks its property");
  parser.add_number("--runs", "N", "Most runs for one bug (100000)", request.most_runs, 1,
                    UINT32_MAX);
  parser.add_scenario_options(request);
  parser.add("--seed", "S", "The first seed (1)", [&](const std::string& text) {
    request.first_seed = parse_number("--seed", text, 0, UINT64_MAX - request.most_runs);
  });
  parser.add_case_options(request);
  for (const char* option : {"--runs", "--seed", "--set", "--jobs", "--out", "--shrink-runs",
                             "--no-shrink", "--hang-after"})
    parser.command().get_option(option)->needs(flag);
  parser.parse();
  const sim::Catalog<sim::Bug> bugs = bugs_named(names);
  if (!hunts) return {parser.wants_json ? reports::bugs_json(bugs) : reports::bugs_text(bugs)};
  const reports::Hunt hunt = hunt_bugs(bugs, request, registry);
  return {parser.wants_json ? reports::hunt_json(hunt) : reports::hunt_text(hunt),
          exit_status_of(hunt)};
}

CommandResult conform_command(Parser& parser, const Registry& /*registry*/) {
  ServerOptions server;
  conformance::ConformanceOptions options;
  parser.add_server_options(server, "The server, such as http://127.0.0.1:9000")->required();
  parser.add_number("--operations", "N", "How many operations (1000)", options.operations, 1);
  parser.add_number("--seed", "S", "The seed of the operations (1)", options.seed);
  parser.add_json();
  parser.parse();
  const auto result = conformance::check_conformance(server.endpoint(), options);
  return {parser.wants_json ? conformance::conformance_json(result, options.seed, build_commit())
                            : conformance::conformance_text(result, options.seed),
          result.difference_count > 0
              ? reports::ExitStatus::violation
              : status_after(result.session, reports::ExitStatus::as_expected)};
}

}  // namespace revenant::scenarios
