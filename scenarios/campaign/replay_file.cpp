#include "scenarios/campaign/replay_file.h"

#include <algorithm>

#include <fmt/format.h>

#include "faults/input/bad_input.h"
#include "faults/plan/case_file.h"
#include "reports/html/pages.h"
#include "scenarios/campaign/case_files.h"
#include "scenarios/campaign/loaded_scenario.h"
#include "scenarios/campaign/output_files.h"
#include "scenarios/campaign/run_files.h"
#include "scenarios/runner/console.h"
#include "scenarios/runner/isolation.h"
#include "scenarios/runner/searches.h"

namespace revenant::scenarios {
namespace {

faults::CaseFile read_stored(const LoadedScenario& loaded) {
  const faults::Inventory& inventory = loaded.workload->inventory();
  faults::CaseFile stored = faults::read_case(loaded.file.root(), inventory.knobs);
  const auto& checked = inventory.properties;
  // A stuck run breaks `live` whether that is checked or not.
  if (!stored.property.empty() && !faults::Symptom::is_run_error(stored.property) &&
      stored.property != properties::kLive &&
      std::ranges::find(checked, stored.property) == checked.end()) {
    loaded.file.root()
        .at("property")
        .refuse("\"{}\" is not judged in this case, so it could not fail; {}", stored.property,
                faults::suggest_name(stored.property, checked));
  }
  return stored;
}

void compare_with_case(const faults::CaseFile& stored, const std::string& path,
                       const ReplayRequest& request, reports::Report& report) {
  for (auto& entry : report.summary.findings) entry.second.evidence.case_path = path;
  if (stored.digest.empty() || report.summary.broken_runs > 0 || !request.assignments.empty())
    return;
  report.notes.push_back(stored.digest == faults::format_digest(report.summary.digest)
                             ? "the digest is the one in the case"
                             : fmt::format("! the case has the digest {} from build {}: the code, "
                                           "the data or the case has changed since",
                                           stored.digest, stored.build));
}

/// A variation that fails where the run itself did not is shrunk and saved as a case.
void look_nearby(const LoadedScenario& loaded, const ReplayOptions& options,
                 const ReplayRequest& request, const Registry& registry, reports::Report& report) {
  const faults::Case original = options.stored ? *options.stored
                                               : recover_case(faults::NoInput(*loaded.workload),
                                                              options.seed, options.hang_after);

  auto [summary, tally] =
      try_nearby(*loaded.workload, original, request.sweep_options({1, *request.nearby}));
  report.nearby = tally;
  report.interrupted = InterruptTrap::is_triggered();
  if (!report.summary.findings.empty() || tally.failing == 0) return;
  report.summary.findings = std::move(summary.findings);
  report.summary.run_errors = std::move(summary.run_errors);
  report.summary.broken_runs = summary.broken_runs;
  report.replay_seed = nullptr;
  shrink_and_save_cases(report, loaded.inputs(request.out, registry), loaded.system(), request, "");
}

// Nothing in a file can prove whose it is, so every file needs the flag.
void require_consent(const LoadedScenario& loaded, const ReplayRequest& request) {
  if (loaded.needs_consent() && !request.allow_command)
    throw faults::BadInput("{} would {}\nif you trust it, replay it with --allow-command",
                           loaded.file.path().string(), loaded.system().needs_consent_to());
  loaded.system().require_startable(loaded.file.scenario());
}

conformance::Endpoint endpoint_for(const LoadedScenario& loaded, const ServerOptions& server) {
  if (!loaded.system().store_layout())
    throw faults::BadInput(
        "--endpoint: only the calls of the engine and its linked committers can be replayed");
  if (const sim::StoreCapabilities& store = capabilities(loaded.scenario.store);
      !store.speaks_s3 || store.is_eventually_consistent)
    throw faults::BadInput(
        "--endpoint: this run's store is not \"s3\", the only one that a real server can stand in "
        "for");
  return server.endpoint();
}

/// The run must be known not to break.
void repeat_on_server(const LoadedScenario& loaded, const ReplayOptions& options,
                      const conformance::Endpoint& endpoint, Replayed& replayed) {
  StoreLayout layout = loaded.system().store_layout().value();
  const faults::Workload& workload = *loaded.workload;
  const auto log = conformance::StoreLog::record(
      workload, options.stored ? *options.stored : workload.choose(options.seed),
      layout.initial_files);
  if (log.calls.empty())
    throw faults::BadInput("--endpoint: this run made no call to S3, so there is none to replay");
  replayed.on_server = conformance::replay_on_server(log, endpoint);
  replayed.written_directories = std::move(layout.written_directories);
}

void write_views(const LoadedScenario& loaded, const ReplayResult& run,
                 const ReplayOptions& options, const ReplayRequest& request,
                 reports::Report& report) {
  reports::RunPage page_body = run.page_body;
  if (run.summary.broken_runs > 0) {
    const reports::RunError& run_error = run.summary.run_errors.front();
    page_body = reports::render_run_error(run_error.kind, run_error.message,
                                          options.stored ? options.stored->plan : std::nullopt);
  }
  const auto write = [&](const std::string& path, const OutputKind& kind,
                         const std::string& content) {
    noting_failure(report, [&] {
      write_output(path, kind, content);
      report.notes.push_back("wrote " + path);
    });
  };
  if (const auto& page = request.files.html) {
    const std::string file = loaded.file.path();
    const std::string command =
        request.replay_line_beside(*page, file, loaded.needs_consent()) +
        request.assignments_text() +
        (options.stored ? "" : fmt::format(" --seed {}", raw(options.seed)));
    const std::string origin = "It comes from " + file + request.assignments_text() + '.';
    write(*page, outputs::page,
          reports::failure_page(page_body, {command, report.build, file, {origin}}, *page));
  }
  if (request.files.perfetto && run.summary.broken_runs > 0)
    report.notes.emplace_back("! the run broke, and left no history for --perfetto");
  else if (request.files.perfetto)
    write(*request.files.perfetto, outputs::chrome_trace, run.chrome_trace);
}

}  // namespace

Replayed replay_file(const std::string& path, const ReplayRequest& request,
                     const Registry& registry) {
  ReplayOptions options = request.view;
  options.hang_after = request.hang_after;
  const LoadedScenario loaded({path, request.assignments}, request, registry);
  const bool is_case = loaded.file.is_case();
  if (is_case == request.seed.has_value()) {
    throw faults::BadInput(path + (is_case
                                       ? " is a case, which has its own seed; leave out --seed"
                                       : " is a scenario; say which run to replay with --seed"));
  }
  require_consent(loaded, request);
  loaded.check_outputs(request.files);
  std::optional<conformance::Endpoint> endpoint;
  if (request.server.url) endpoint = endpoint_for(loaded, request.server);
  const faults::CaseFile stored = is_case ? read_stored(loaded) : faults::CaseFile{};
  options.seed = is_case ? stored.run.seed : sim::Seed{*request.seed};
  if (is_case) options.stored = stored.run;
  options.property = stored.property;
  options.wants_page_body = request.files.html.has_value();
  options.wants_chrome_trace = request.files.perfetto.has_value();

  const ReplayResult run = replay(*loaded.workload, options);
  if (!run.refusal.empty()) throw faults::BadInput(run.refusal);
  reports::Report report = report_on(run.summary, path, loaded.scenario, request);
  report.expectations_decide = false;
  report.goals.seeds = 1;
  report.replay_seed = [command = report.replay_case(path) + request.assignments_text(),
                        is_case](sim::Seed seed) {
    return is_case ? command : fmt::format("{} --seed {}", command, raw(seed));
  };
  if (is_case) compare_with_case(stored, path, request, report);
  write_run_files(run, options.seed, request.files, report);
  write_views(loaded, run, options, request, report);
  const bool is_listing = options.view != ReplayOptions::View::story;
  if (is_listing && run.story.empty()) report.notes.emplace_back("! nothing matches the filter");
  if (request.nearby && run.summary.broken_runs == 0)
    look_nearby(loaded, options, request, registry, report);

  const bool is_as_stored = stored.digest == faults::format_digest(run.summary.digest);
  Replayed replayed{std::move(report),
                    {options.seed, run.headline, run.story, is_listing,
                     is_as_stored ? stored.shrinkage : std::nullopt}};
  if (endpoint && run.summary.broken_runs == 0)
    repeat_on_server(loaded, options, *endpoint, replayed);
  return replayed;
}

}  // namespace revenant::scenarios
