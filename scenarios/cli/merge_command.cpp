#include <fmt/format.h>

#include "faults/input/bad_input.h"
#include "faults/input/read_file.h"
#include "faults/plan/case_file.h"
#include "reports/html/failure_page.h"
#include "reports/results/merging.h"
#include "reports/results/stored_results.h"
#include "scenarios/cli/case_files.h"
#include "scenarios/cli/option_values.h"
#include "scenarios/cli/publishing.h"
#include "scenarios/cli/run_files.h"

namespace revenant::scenarios {
namespace {

reports::ShardFile read_shard_file(const std::string& path) {
  const auto document = faults::read_json_file(path);
  const faults::JsonValue root(*document);
  if (const auto error = root.is_object() ? root.find("error") : std::nullopt)
    throw faults::BadInput(
        fmt::format("{} is from a command that failed: {}", path, error->text()));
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
void portray_again(const std::string& kind, const std::string& message, reports::Evidence& evidence,
                   const Arguments& arguments, const Registry& registry) {
  if (faults::Symptom::is_breakage(kind)) {
    evidence.portrait = reports::portray_breakage(kind, message, evidence.plan());
    return;
  }
  try {
    const Loaded loaded(evidence.case_path, arguments, registry);
    if (loaded.scenario.program) return;
    ReplayOptions options = parse_replay(arguments);
    options.stored = faults::read_case(loaded.file.root(), loaded.workload->vocabulary().knobs).run;
    options.seed = options.stored->seed;
    options.property = kind;
    options.wants_portrait = true;
    if (Parcel run = replay(*loaded.workload, options); run.headline == kind)
      evidence.portrait = std::move(run.portrait);
  } catch (const faults::BadInput&) {
    // The case needs a file or a committer that only its shard had, so it gets no page here.
    return;
  }
}

void save_merged(reports::Report& report, const Arguments& arguments, const Registry& registry) {
  const bool has_program = std::exchange(report.shard, std::nullopt)->has_program;
  report.replay_case = [&arguments, has_program](const std::string& path) {
    return replay_line_for(arguments, has_program, path);
  };

  save_cases(report, has_program, arguments);
  if (report.files_unwritten) return;
  const auto add_page = [&](const std::string& kind, const std::string& message,
                            reports::Evidence& evidence) {
    if (evidence.case_path.empty()) return;
    portray_again(kind, message, evidence, arguments, registry);
    save_page(evidence, has_program, arguments);
  };
  noting_failure(report, [&] {
    for (reports::Cause& cause : report.causes.value()) {
      reports::Breakage& first = cause.first;
      save_evidence(first.evidence, case_stem(first.kind, first.seed), has_program, arguments);
      add_page(first.kind, first.message, first.evidence);
    }
    for (auto& [property, finding] : report.summary.findings)
      add_page(property, finding.message, finding.evidence);
    for (reports::Breakage& breakage : report.summary.breakages)
      add_page(breakage.kind, breakage.message, breakage.evidence);
  });
}

}  // namespace

CommandResult merge_command(const Arguments& arguments, const Registry& registry) {
  check_report_files(arguments, {arguments.files.begin(), arguments.files.end()});
  std::vector<reports::ShardFile> files;
  files.reserve(arguments.files.size());
  for (const std::string& path : arguments.files) files.push_back(read_shard_file(path));
  reports::Reports whole = reports::merge_shards(std::move(files));
  std::vector<Arguments> of_each(whole.all.size(), arguments);
  std::set<std::string> folders;
  for (std::size_t i = 0; i < whole.all.size(); ++i) {
    reports::Report& report = whole.all[i];
    if (report.name != reports::kFuzzName) of_each[i].file = report.name;
    of_each[i].hang_after = report.shard->hang_after;
    if (whole.is_list) of_each[i].out = folder_for(report.name, arguments.out, folders);
    save_merged(report, of_each[i], registry);
  }
  return publish(whole, arguments);
}

}  // namespace revenant::scenarios
