#include <set>

#include <fmt/format.h>

#include "faults/input/bad_input.h"
#include "faults/input/read_file.h"
#include "reports/study/study_formats.h"
#include "scenarios/cli/commands.h"
#include "scenarios/cli/goals.h"
#include "scenarios/cli/option_values.h"
#include "scenarios/cli/run_files.h"
#include "scenarios/experiments/study_design.h"
#include "scenarios/experiments/study_point.h"
#include "scenarios/runner/console.h"
#include "scenarios/runner/output_files.h"
#include "sim/storage/core/knobs.h"

namespace revenant::scenarios {
namespace {

StudyDesign design_for(const Arguments& arguments) {
  StudyDesign design =
      StudyDesign::of(ScenarioFile(arguments.file, arguments.assignments).scenario());
  std::set<std::string> keys;
  for (const std::string& option : arguments.study.vary) {
    if (!keys.insert(option.substr(0, option.find('='))).second)
      throw faults::BadInput(fmt::format("--vary {:.80}: that key is varied already", option));
    design.vary(option);
  }
  return design;
}

/// The arguments of a `run` at one point.
Arguments arguments_at(const StudyDesign::Point& point, Arguments arguments) {
  arguments.assignments.insert(arguments.assignments.end(), point.assignments.begin(),
                               point.assignments.end());
  return arguments;
}

/// Every point is loaded before any is run, so that a bad one does not cost the others' time.
reports::StudyPoint checked_point(const StudyDesign::Point& point, const Arguments& given,
                                  const Registry& registry) {
  const Arguments arguments = arguments_at(point, given);
  const Loaded loaded(arguments.file, arguments, registry);
  loaded.require_scenario(arguments);
  check_run_files(arguments, loaded);
  const std::uint32_t warm_up = StudyDesign::of(loaded.file.scenario()).warm_up;
  if (warm_up > 0 && warm_up >= loaded.scenario.jobs.size())
    loaded.file.scenario().at("study").at("warm_up").refuse("this leaves no job to measure");
  reports::Report report{.summary = {},
                         .property_order = loaded.workload->vocabulary().properties,
                         .goals = goals_of(loaded)};
  return {.levels = point.labels,
          .report = std::move(report),
          .replay = replay_line_for(arguments, loaded.scenario.program != nullptr, arguments.file) +
                    assignments_text(arguments)};
}

void write_study_files(const Arguments& arguments, reports::Study& study) {
  const auto write = [&](const std::filesystem::path& path, const OutputKind& kind,
                         const std::string& content) {
    try {
      write_output(path, kind, content);
    } catch (const faults::BadInput& error) {
      study.notes.push_back(fmt::format("✗ {}", error.what()));
      study.files_unwritten = true;
    }
  };
  if (const auto& path = arguments.study.csv) {
    const model::CsvText csv = reports::study_csv(study, arguments.formulas());
    if (csv.formulas > 0) study.notes.push_back(formulas_note(csv.formulas, *path));
    write(*path, outputs::study_table, csv.text);
  }
  if (arguments.html) write(*arguments.html, outputs::page, reports::study_page(study));
  if (!arguments.study.plots) return;
  for (const reports::Metric* metric : study.measured())
    write(std::filesystem::path(*arguments.study.plots) / fmt::format("{}.svg", metric->key),
          outputs::plot, reports::study_plot(study, *metric));
}

}  // namespace

CommandResult study_command(const Arguments& arguments, const Registry& registry) {
  const StudyDesign design = design_for(arguments);
  const SeedRange seeds =
      design.seeds && !arguments.seeds ? SeedRange{1, *design.seeds} : parse_seeds(arguments);
  if (seeds.count > StudyDesign::kMostSeeds)
    throw faults::BadInput(
        fmt::format("--seeds: a study takes at most {}", StudyDesign::kMostSeeds));
  const SweepOptions pace = parse_pace(arguments, seeds);
  if (arguments.study.plots) check_writable(*arguments.study.plots);
  reports::Study study{design.title.value_or(arguments.file), build_commit(), seeds.first,
                       seeds.count};
  study.shown = design.shown;
  study.assignments = arguments.assignments;
  for (const StudyDesign::Axis& axis : design.axes) study.keys.push_back(axis.key);
  const std::vector<StudyDesign::Point> grid = design.grid(arguments.assignments);
  for (const StudyDesign::Point& point : grid) {
    try {
      study.points.push_back(checked_point(point, arguments, registry));
    } catch (const faults::BadInput& error) {
      if (study.keys.empty()) throw;
      throw faults::BadInput(
          fmt::format("at the point {:.200}: {}", study.label_of({point.labels}), error.what()));
    }
  }
  if (const auto& path = arguments.study.baseline)
    reports::read_baseline(faults::JsonValue(*faults::read_json_file(*path)), study);

  const InterruptTrap trap;
  ProgressBar bar(grid.size(), std::nullopt);
  std::size_t done = 0;

  for (; done < grid.size(); ++done) {
    bar.show_step(done, study.label_of(study.points[done]));
    const Loaded loaded(arguments.file, arguments_at(grid[done], arguments), registry);
    study.points[done].report.goals.seeds = seeds.count;
    measure_point(*loaded.workload, StudyDesign::of(loaded.file.scenario()).warm_up, pace,
                  study.points[done]);
    if (InterruptTrap::sprung()) break;
  }
  study.points.resize(done);
  study.interrupted = done < grid.size();
  write_study_files(arguments, study);
  return {arguments.json ? reports::study_json(study) : reports::study_text(study),
          study.exit_status()};
}

}  // namespace revenant::scenarios
