#include "scenarios/campaign/replay_file.h"

namespace revenant::scenarios {

reports::CaseResult Replayed::result(const std::string& path) const {
  reports::CaseResult result = reports::CaseResult::of(path, report, replay_story.headline);
  if (result.kind != reports::CaseResult::Kind::passes)
    result.details = reports::replay_text(report, replay_story);
  return result;
}

ReplayedSuite replay_suite(const std::vector<std::string>& paths, const ReplayRequest& request,
                           const Registry& registry) {
  const OutputFiles& files = request.files;
  if (request.seed || files.wants_run_files() || files.html || files.perfetto ||
      request.view.in_process || request.view.view != ReplayOptions::View::story)
    throw faults::BadInput(
        "--seed, --dump, --cache-trace, --html, --perfetto and the options that look into a run "
        "need a single file");
  if (request.server.url) throw faults::BadInput("--endpoint needs a single file");
  reports::Report total;
  total.build = build_commit();
  total.goals.seeds = 1;
  total.expectations_decide = false;
  total.replay_case = [request](const std::string& path) {
    return request.replay_line(path, request.allow_command) + request.assignments_text();
  };
  std::vector<reports::CaseResult> results;
  const InterruptTrap trap;
  for (const std::string& path : paths) {
    if (InterruptTrap::is_triggered()) break;
    try {
      const Replayed replayed = replay_file(path, request, registry);
      const reports::Report& report = replayed.report;
      if (const auto& nearby = report.nearby) {
        const reports::Neighbourhood before = total.nearby.value_or(reports::Neighbourhood{});
        total.nearby = {before.variations + nearby->variations, before.failing + nearby->failing,
                        before.stale + nearby->stale};
      }
      results.push_back(replayed.result(path));
      total.summary.merge(report.summary);
      for (const std::string& property : report.property_order) {
        if (std::ranges::count(total.property_order, property) == 0)
          total.property_order.push_back(property);
      }
    } catch (const faults::BadInput& error) {
      results.push_back({path, reports::CaseResult::Kind::unreadable, error.what()});
    }
  }
  total.interrupted = InterruptTrap::is_triggered();
  return {std::move(total), std::move(results)};
}

}  // namespace revenant::scenarios
