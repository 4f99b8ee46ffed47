#include "faults/input/bad_input.h"
#include "faults/input/read_file.h"
#include "faults/plan/case_file.h"
#include "reports/html/pages.h"
#include "reports/results/merging.h"
#include "reports/results/stored_results.h"
#include "scenarios/campaign/case_files.h"
#include "scenarios/campaign/corpus.h"
#include "scenarios/campaign/loaded_scenario.h"
#include "scenarios/campaign/output_files.h"
#include "scenarios/campaign/run_files.h"
#include "scenarios/campaign/sweeps.h"

namespace revenant::scenarios {
namespace {

reports::ShardFile read_shard_file(const std::string& path) {
  const auto document = faults::read_json_file(path);
  const faults::JsonValue root(*document);
  if (const auto error = root.is_object() ? root.find("error") : std::nullopt)
    throw faults::BadInput("{} is from a command that failed: {}", path, error->text());
  const auto list = root.is_object() ? root.find("scenarios") : std::nullopt;
  reports::ShardFile file{path, {.all = {}, .is_list = list.has_value()}};
  for (const faults::JsonValue& result : list ? list->items() : std::vector{root}) {
    const auto shard = result.is_object() ? result.find("shard") : std::nullopt;
    if (!shard) break;
    file.reports.all.push_back(reports::read_shard(*shard, every_knob()));
  }
  if (file.reports.all.empty())
    throw faults::BadInput(path + " is no shard; it must be the output of --shard I/N --json");
  return file;
}

/// A page is made by replaying the case, and never taken from a shard's file. No program is
/// started.
void render_again(const std::string& kind, const std::string& message, reports::Evidence& evidence,
                  const WorkOptions& work, const Registry& registry) {
  if (faults::Symptom::is_run_error(kind)) {
    evidence.page_body = reports::render_run_error(kind, message, evidence.plan());
    return;
  }
  try {
    const LoadedScenario loaded({evidence.case_path, {}}, work, registry);
    if (loaded.needs_consent()) return;
    ReplayOptions options{.hang_after = work.hang_after};
    options.stored = faults::read_case(loaded.file.root(), loaded.workload->inventory().knobs).run;
    options.seed = options.stored->seed;
    options.property = kind;
    options.wants_page_body = true;
    if (ReplayResult run = replay(*loaded.workload, options); run.headline == kind)
      evidence.page_body = std::move(run.page_body);
  } catch (const faults::BadInput&) {
    // The case needs a file or a committer that only its shard had, so it gets no page here.
    return;
  }
}

void save_merged(reports::Report& report, WorkOptions options, const Registry& registry) {
  const reports::ShardInfo shard = std::exchange(report.shard, std::nullopt).value();
  options.hang_after = sim::parse_duration(shard.hang_after).value_or(options.hang_after);
  const CaseFolder folder{options, report.name == reports::kFuzzName ? "" : report.name,
                          shard.needs_consent};
  report.replay_case = [folder](const std::string& path) {
    return folder.options.replay_line(path, folder.needs_consent);
  };
  folder.save_all(report);
  if (report.files_unwritten) return;
  const auto add_page = [&](const std::string& kind, const std::string& message,
                            reports::Evidence& evidence) {
    if (evidence.case_path.empty()) return;
    render_again(kind, message, evidence, options, registry);
    folder.save_page(evidence);
  };
  noting_failure(report, [&] {
    for (reports::Cause& cause : report.causes.value()) {
      reports::RunError& first = cause.first;
      folder.save(first.evidence, case_stem(first.kind, first.seed));
      add_page(first.kind, first.message, first.evidence);
    }
    for (auto& [property, finding] : report.summary.findings)
      add_page(property, finding.message, finding.evidence);
    for (reports::RunError& run_error : report.summary.run_errors)
      add_page(run_error.kind, run_error.message, run_error.evidence);
  });
}

}  // namespace

CampaignResult merge_files(const std::vector<std::string>& paths,
                           const std::optional<std::string>& corpus, const WorkOptions& options,
                           const Registry& registry) {
  check_report_files(options.files, {paths.begin(), paths.end()});
  std::vector<reports::ShardFile> files;
  files.reserve(paths.size());
  for (const std::string& path : paths) files.push_back(read_shard_file(path));
  reports::Reports whole = reports::merge_shards(std::move(files));
  std::set<std::string> folders;
  for (reports::Report& report : whole.all) {
    WorkOptions its_own = options;
    if (whole.is_list) its_own.out = folder_for(report.name, options.out, folders);
    save_merged(report, its_own, registry);
  }
  CampaignResult result{std::move(whole)};
  // The commands that repeat a failure need the corpus as it was.
  const auto has_failure = [](const reports::Report& report) {
    return !report.summary.findings.empty() || report.summary.broken_runs > 0;
  };
  if (corpus && std::ranges::none_of(result.reports.all, has_failure))
    noting_failure(result.reports.all.back(),
                   [&] { CorpusFile::absorb_additions(*corpus, result.remarks); });
  return result;
}

}  // namespace revenant::scenarios
