#include "scenarios/experiments/study.h"

#include <set>

#include <fmt/format.h>

#include "faults/input/bad_input.h"
#include "faults/input/read_file.h"
#include "reports/study/study_formats.h"
#include "scenarios/campaign/output_files.h"
#include "scenarios/campaign/run_files.h"
#include "scenarios/campaign/sweeps.h"
#include "scenarios/experiments/study_design.h"
#include "scenarios/runner/console.h"

namespace revenant::scenarios {
namespace {

StudyDesign design_for(const StudyRequest& request) {
  StudyDesign design = StudyDesign::of(ScenarioFile(request.path, request.assignments).scenario());
  std::set<std::string> keys;
  for (const std::string& option : request.vary) {
    if (!keys.insert(option.substr(0, option.find('='))).second)
      throw faults::BadInput("--vary {:.80}: that key is varied already", option);
    design.vary(option);
  }
  return design;
}

StudyRequest request_at(const StudyDesign::Point& point, StudyRequest request) {
  request.assignments.insert(request.assignments.end(), point.assignments.begin(),
                             point.assignments.end());
  return request;
}

/// Every point is loaded before any is run, so that a bad one does not cost the others' time.
reports::StudyPoint checked_point(const StudyDesign::Point& point, const StudyRequest& given,
                                  const Registry& registry) {
  const StudyRequest request = request_at(point, given);
  const LoadedScenario loaded({request.path, request.assignments}, request, registry);
  loaded.require_sweep(request);
  if (request.baseline) loaded.check_outputs(request.files, {*request.baseline});
  const reports::Goals goals = report_on({}, request.path, loaded.scenario, request).goals;
  const std::uint32_t warm_up = StudyDesign::of(loaded.file.scenario()).warm_up;
  if (warm_up > 0 && warm_up >= goals.statements.size())
    loaded.file.scenario().at("study").at("warm_up").refuse("this leaves no job to measure");
  reports::Report report{
      .summary = {}, .property_order = loaded.workload->inventory().properties, .goals = goals};
  return {.levels = point.labels,
          .report = std::move(report),
          .replay = request.replay_line(request.path, loaded.needs_consent()) +
                    request.assignments_text()};
}

void measure_point(const LoadedScenario& loaded, const SweepOptions& sweep_options,
                   reports::StudyPoint& point) {
  auto [summary, samples] =
      sample_runs(*loaded.workload, StudyDesign::of(loaded.file.scenario()).warm_up, sweep_options);
  point.report.goals.seeds = sweep_options.seeds.count;
  point.report.summary = std::move(summary);
  point.estimates = reports::estimates_from(samples);
  for (const reports::Metric& metric : reports::study_metrics()) {
    if (point.leaves_untested(metric)) point.estimates.erase(std::string(metric.key));
  }
}

void write_study_files(const StudyRequest& request, reports::Study& study) {
  const auto write = [&](const std::filesystem::path& path, const OutputKind& kind,
                         const std::string& content) {
    noting_failure(study, [&] { write_output(path, kind, content); });
  };
  if (const auto& path = request.files.csv) {
    const model::CsvText csv = reports::study_csv(study, request.files.formulas);
    if (csv.formulas > 0) study.notes.push_back(formulas_note(csv.formulas, *path));
    write(*path, outputs::study_table, csv.text);
  }
  if (request.files.html) write(*request.files.html, outputs::page, reports::study_page(study));
  if (!request.plots) return;
  for (const reports::Metric* metric : study.measured())
    write(std::filesystem::path(*request.plots) / fmt::format("{}.svg", metric->key), outputs::plot,
          reports::study_plot(study, *metric));
}

}  // namespace

reports::Study run_study(const StudyRequest& request, const Registry& registry) {
  const StudyDesign design = design_for(request);
  const faults::SeedRange seeds =
      request.seeds.range(design.seeds.value_or(RunRequest::kUsualSeeds));
  if (seeds.count > StudyDesign::kMostSeeds)
    throw faults::BadInput("--seeds: a study takes at most {}", StudyDesign::kMostSeeds);

  if (request.plots) check_writable(*request.plots);
  reports::Study study{design.title.value_or(request.path), build_commit(), seeds.first,
                       seeds.count};
  study.shown = design.shown;
  study.assignments = request.assignments;
  for (const StudyDesign::Axis& axis : design.axes) study.keys.push_back(axis.key);
  const std::vector<StudyDesign::Point> grid = design.grid(request.assignments);
  for (const StudyDesign::Point& point : grid) {
    try {
      study.points.push_back(checked_point(point, request, registry));
    } catch (const faults::BadInput& error) {
      if (study.keys.empty()) throw;
      throw faults::BadInput("at the point {:.200}: {}", study.label_of({point.labels}),
                             error.what());
    }
  }
  if (const auto& path = request.baseline)
    reports::read_baseline(faults::JsonValue(*faults::read_json_file(*path)), study);

  const InterruptTrap trap;
  ProgressBar bar(grid.size(), std::nullopt);
  std::size_t done = 0;

  for (; done < grid.size(); ++done) {
    bar.show_step(done, study.label_of(study.points[done]));
    measure_point({{request.path, request_at(grid[done], request).assignments}, request, registry},
                  request.sweep_options(seeds), study.points[done]);
    if (InterruptTrap::is_triggered()) break;
  }
  study.points.resize(done);
  study.interrupted = done < grid.size();
  write_study_files(request, study);
  return study;
}

}  // namespace revenant::scenarios
