#include "scenarios/cli/replay_file.h"

#include <algorithm>

#include <fmt/format.h>

#include "faults/input/bad_input.h"
#include "faults/plan/case_file.h"
#include "reports/formats/text_report.h"
#include "reports/html/failure_page.h"
#include "reports/text/terminal_text.h"
#include "scenarios/cli/case_files.h"
#include "scenarios/cli/option_values.h"
#include "scenarios/cli/publishing.h"
#include "scenarios/cli/run_files.h"
#include "scenarios/cli/server_commands.h"
#include "scenarios/runner/console.h"
#include "scenarios/runner/isolation.h"
#include "scenarios/runner/output_files.h"
#include "scenarios/runner/replay.h"
#include "scenarios/runner/variations.h"

namespace revenant::scenarios {
namespace {

faults::CaseFile read_stored(const Loaded& loaded) {
  const faults::Vocabulary& vocabulary = loaded.workload->vocabulary();
  faults::CaseFile stored = faults::read_case(loaded.file.root(), vocabulary.knobs);
  const auto& checked = vocabulary.properties;
  // A stuck run breaks `live` whether that is checked or not.
  if (!stored.property.empty() && !faults::Symptom::is_breakage(stored.property) &&
      stored.property != properties::kLive &&
      std::find(checked.begin(), checked.end(), stored.property) == checked.end()) {
    loaded.file.root()
        .at("property")
        .refuse(fmt::format("\"{}\" is not judged in this case, so it could not fail; {}",
                            stored.property, faults::suggest_name(stored.property, checked)));
  }
  return stored;
}

void compare_with_case(const faults::CaseFile& stored, const std::string& path,
                       const Arguments& arguments, reports::Report& report) {
  for (auto& entry : report.summary.findings) entry.second.evidence.case_path = path;
  if (stored.digest.empty() || report.summary.broken_runs > 0 || !arguments.assignments.empty())
    return;
  report.notes.push_back(stored.digest == faults::format_digest(report.summary.digest)
                             ? "the digest is the one in the case"
                             : fmt::format("! the case has the digest {} from build {}: the code, "
                                           "the data or the case has changed since",
                                           stored.digest, stored.build));
}

/// A variation that fails where the run itself did not is shrunk and saved as a case.
void look_nearby(const Loaded& loaded, const ReplayOptions& options, const Arguments& arguments,
                 const Registry& registry, reports::Report& report) {
  const faults::Case original = options.stored ? *options.stored
                                               : recover_case(faults::NoInput(*loaded.workload),
                                                              options.seed, options.hang_after);

  auto [summary, tally] =
      try_nearby(*loaded.workload, original,
                 parse_pace(arguments, {1, parse_number("--nearby", *arguments.nearby, 1)}));
  report.nearby = tally;
  report.interrupted = InterruptTrap::sprung();
  if (!report.summary.findings.empty() || tally.failing == 0) return;
  report.summary.findings = std::move(summary.findings);
  report.summary.breakages = std::move(summary.breakages);
  report.summary.broken_runs = summary.broken_runs;
  report.replay_seed = nullptr;
  shrink_and_save_cases(report, loaded.inputs(arguments, registry), loaded.scenario, arguments);
}

// Nothing in a file can prove whose it is, so every file needs the flag.
void require_consent(const Loaded& loaded, const Arguments& arguments) {
  const auto& program = loaded.scenario.program;
  if (program && !arguments.allow_command) {
    std::string words;
    for (const std::string& word : program->command) words += ' ' + reports::shell_word(word);
    throw faults::BadInput(
        fmt::format("{} would start this in {}, with your rights:{}\nif you trust it, replay it "
                    "with --allow-command",
                    loaded.file.path().string(), program->directory.string(), words));
  }
  loaded.require_program();
}

void write_views(const Parcel& run, const ReplayOptions& options, const Arguments& arguments,
                 reports::Report& report) {
  reports::RunPortrait portrait = run.portrait;
  if (run.summary.broken_runs > 0) {
    const reports::Breakage& breakage = run.summary.breakages.front();
    portrait = reports::portray_breakage(breakage.kind, breakage.message,
                                         options.stored ? options.stored->plan : std::nullopt);
  }
  const auto write = [&](const std::string& path, const OutputKind& kind,
                         const std::string& content) {
    noting_failure(report, [&] {
      write_output(path, kind, content);
      report.notes.push_back("wrote " + path);
    });
  };
  if (arguments.html)
    write(*arguments.html, outputs::page,
          reports::failure_page(portrait, {report.replay_seed(options.seed), report.build}));
  if (arguments.perfetto && run.summary.broken_runs > 0)
    report.notes.emplace_back("! the run broke, and left no history for --perfetto");
  else if (arguments.perfetto)
    write(*arguments.perfetto, outputs::chrome_trace, run.chrome_trace);
}

}  // namespace

Replayed replay_file(const std::string& path, const Arguments& arguments,
                     const Registry& registry) {
  ReplayOptions options = parse_replay(arguments);
  const Loaded loaded(path, arguments, registry);
  const bool is_case = loaded.file.is_case();
  if (is_case == arguments.seed.has_value()) {
    throw faults::BadInput(path + (is_case
                                       ? " is a case, which has its own seed; leave out --seed"
                                       : " is a scenario; say which run to replay with --seed"));
  }
  require_consent(loaded, arguments);
  check_run_files(arguments, loaded);
  std::optional<conformance::Endpoint> endpoint;
  if (arguments.endpoint) endpoint = endpoint_for(loaded, arguments);
  const faults::CaseFile stored = is_case ? read_stored(loaded) : faults::CaseFile{};
  options.seed = is_case ? stored.run.seed : sim::Seed{parse_number("--seed", *arguments.seed)};
  if (is_case) options.stored = stored.run;
  options.property = stored.property;
  options.wants_portrait = arguments.html.has_value();
  options.wants_chrome_trace = arguments.perfetto.has_value();

  const Parcel run = replay(*loaded.workload, options);
  if (!run.refusal.empty()) throw faults::BadInput(run.refusal);
  reports::Report report = report_on(run.summary, loaded, arguments);
  report.expectations_decide = false;
  report.goals.seeds = 1;
  report.replay_seed = [command = report.replay_case(path) + assignments_text(arguments),
                        is_case](sim::Seed seed) {
    return is_case ? command : fmt::format("{} --seed {}", command, raw(seed));
  };
  if (is_case) compare_with_case(stored, path, arguments, report);
  write_run_files(run, options.seed, arguments, report);
  write_views(run, options, arguments, report);
  const bool is_listing = options.view != ReplayOptions::View::story;
  if (is_listing && run.story.empty()) report.notes.emplace_back("! nothing matches the filter");
  if (arguments.nearby && run.summary.broken_runs == 0)
    look_nearby(loaded, options, arguments, registry, report);
  std::optional<ServerReplay> on_server;
  if (endpoint && run.summary.broken_runs == 0)
    on_server = replay_on_server(loaded, options, *endpoint);
  const bool is_as_stored = stored.digest == faults::format_digest(run.summary.digest);
  return {std::move(report),
          {options.seed, run.headline, run.story, is_listing,
           is_as_stored ? stored.shrinkage : std::nullopt},
          std::move(on_server)};
}

}  // namespace revenant::scenarios
