#include "reports/formats/json_report.h"

#include <nlohmann/json.hpp>

#include "faults/plan/case_file.h"
#include "reports/formats/text_report.h"
#include "reports/results/stored_results.h"

namespace revenant::reports {
namespace {

using faults::Json;

constexpr int kReportFormat = 1;

Json story_json(const Story& story) {
  Json lines = Json::array();
  for (const StoryLine& line : story)
    lines.push_back({{"seconds", sim::in_seconds(line.time.time_since_epoch())},
                     {"host", line.host},
                     {"text", line.text},
                     {"event", raw(line.event)}});
  return lines;
}

Json with_evidence(Json json, const Report& report, sim::Seed seed, const Evidence& evidence) {
  json["faults"] = evidence.faults();
  json["case"] = evidence.case_path.empty() ? Json{} : Json(evidence.case_path);
  json["report"] = evidence.page_path.empty() ? Json{} : Json(evidence.page_path);
  json["replay"] =
      report.replay_seed ? report.replay_seed(seed) : report.replay_case(evidence.case_path);
  json["shrunk"] = evidence.shrinkage ? shrinkage_to_json(*evidence.shrinkage) : Json{};
  if (!evidence.story.empty()) json["story"] = story_json(evidence.story);
  return json;
}

Json violations_json(const Report& report) {
  Json list = Json::array();
  for (const std::string& property : report.broken_properties()) {
    const Finding& finding = report.summary.findings.at(property);
    list.push_back(with_evidence({{"property", property},
                                  {"seed", raw(finding.seed)},
                                  {"runs", finding.runs},
                                  {"permanent_runs", finding.permanent_runs},
                                  {"silent_runs", finding.silent_runs},
                                  {"expected", report.expects(property)},
                                  {"message", finding.message}},
                                 report, finding.seed, finding.evidence));
  }
  return list;
}

Json run_errors_json(const Report& report) {
  Json list = Json::array();
  for (const auto& [seed, kind, message, evidence] : report.summary.run_errors)
    list.push_back(with_evidence({{"seed", raw(seed)}, {"kind", kind}, {"message", message}},
                                 report, seed, evidence));
  return list;
}

Json coverage_json(const Coverage& coverage) {
  Json depths = Json::array();
  for (const auto& [placements, complete] : coverage.depths)
    depths.push_back(
        {{"faults", depths.size() + 1}, {"placements", placements}, {"complete", complete}});
  return {{"points", coverage.points}, {"depths", depths}, {"bounds", coverage.bounds}};
}

Json cpu_json(const properties::CpuUse& cpu) {
  const auto lifespans = static_cast<double>(std::max<std::uint64_t>(1, cpu.useful.count));
  return {{"total", sim::in_seconds(cpu.total)},
          {"lifespan_mean", sim::in_seconds(cpu.useful.total) / lifespans},
          {"lifespan_max", sim::in_seconds(cpu.useful.longest)},
          {"wasted", sim::in_seconds(cpu.wasted.total)}};
}

Json cache_json(const properties::CacheUse& cache) {
  return {{"accesses", cache.accesses},
          {"hits", cache.hits},
          {"hit_ratio", cache.hit_ratio()},
          {"streamed", cache.streamed},
          {"evictions", cache.evictions},
          {"bytes_from_s3", cache.bytes_from_s3},
          {"waiting_seconds", sim::in_seconds(cache.waiting)},
          {"dollars", cache.dollars()},
          {"largest_size", cache.largest_size},
          {"final_size", cache.mean_last_size()}};
}

Json causes_json(const std::vector<Cause>& causes) {
  Json list = Json::array();
  for (const Cause& cause : causes) {
    const std::string& path = cause.first.evidence.case_path;
    list.push_back({{"cause", cause.faults},
                    {"broke", cause.broke},
                    {"seeds", cause.seeds},
                    {"case", path.empty() ? Json{} : Json(path)}});
  }
  return list;
}

Json summary_json(const Report& report) {
  const Summary& summary = report.summary;
  Json json{{"format", kReportFormat},
            {"build", report.build},
            {"runs", summary.runs},
            {"digest", faults::format_digest(summary.digest)},
            {"events", summary.events},
            {"simulated_seconds", sim::in_seconds(summary.simulated_time)},
            {"jobs", {{"succeeded", summary.jobs_succeeded}, {"failed", summary.jobs_failed}}},
            {"failures", summary.jobs_by_failure},
            {"cpu_seconds", cpu_json(summary.cpu)},
            {"peak_memory", summary.peak_memory},
            {"stores", usage_json(summary.usage)},
            {"cache", cache_json(summary.cache)},
            {"faults", summary.runs_by_fault},
            {"probes", summary.runs_by_probe},
            {"checked", report.property_order},
            {"violations", violations_json(report)},
            {"expected_not_found", report.expected_but_not_found()},
            {"not_implemented", summary.runs_by_unimplemented},
            {"known_findings", summary.reach.runs_by_known_finding},
            {"stale_faults", report.stale_faults()},
            {"broken_runs", summary.broken_runs},
            {"broken", run_errors_json(report)},
            {"interrupted", report.interrupted},
            {"notes", report.notes}};
  for (const std::string& gap : lesser_gaps(report)) json["notes"].push_back("! " + gap);
  json.update(verdict_keys(report));
  const std::string cut = report.cut_short();
  json["complete"] = cut.empty();
  json["cut_short"] = cut.empty() ? Json{} : Json(cut);
  if (const Discovery& discovery = summary.reach.discovery; discovery.steps() > 0)
    json["discovered"] = {{"steps", discovery.steps()}, {"seen_once", discovery.seen_once()}};
  if (report.coverage) json["coverage"] = coverage_json(*report.coverage);
  if (const auto& nearby = report.nearby)
    json["nearby"] = {
        {"variations", nearby->variations}, {"failing", nearby->failing}, {"stale", nearby->stale}};
  if (report.causes) json["causes"] = causes_json(*report.causes);
  if (report.shard) json["shard"] = shard_to_json(report);
  return json;
}

}  // namespace

Json usage_json(const sim::StoreUsage& usage) {
  return {{"requests", usage.requests()},
          {"s3_writes", usage.s3_writes},
          {"s3_reads", usage.s3_reads},
          {"s3_deletes", usage.s3_deletes},
          {"filesystem_calls", usage.filesystem_calls},
          {"bytes_copied", usage.bytes_copied},
          {"dollars", usage.dollars()}};
}

std::string report_json(const Report& report, const Story* story) {
  Json json = summary_json(report);
  if (story != nullptr) json["story"] = story_json(*story);
  return faults::to_text(json);
}

std::string reports_json(const Reports& reports) {
  if (!reports.is_list) return report_json(reports.all.front());
  Report total{.summary = {}, .expectations_decide = false, .build = reports.all.front().build};
  Json scenarios = Json::array();
  for (const Report& report : reports.all) {
    total.summary.merge(report.summary);
    total.interrupted = total.interrupted || report.interrupted;
    total.goals.counts_rows = total.goals.counts_rows || report.goals.counts_rows;
    scenarios.emplace_back(Json{{"scenario", report.name}}).update(summary_json(report));
  }
  total.summary.findings.clear();
  total.summary.run_errors.clear();
  Json json = summary_json(total);
  for (const char* key :
       {"violations", "verdicts", "broken", "checked", "expected_not_found", "stale_faults"}) {
    Json& all = json[key] = Json::array();
    for (const Json& scenario : scenarios) {
      for (Json item : scenario[key]) {
        if (item.is_object()) item["scenario"] = scenario["scenario"];
        if (std::ranges::find(all, item) == all.end()) all.push_back(std::move(item));
      }
    }
  }
  for (const char* key : {"inconclusive", "cut_short"}) {
    const auto first =
        std::ranges::find_if(scenarios, [&](const Json& each) { return !each[key].is_null(); });
    json[key] = first == scenarios.end() ? Json{} : (*first)[key];
  }
  json["complete"] = json["cut_short"].is_null();
  json["scenarios"] = std::move(scenarios);
  return faults::to_text(json);
}

std::string suite_json(const Report& total, const std::vector<CaseResult>& cases) {
  Json json = summary_json(total);
  Json& list = json["cases"] = Json::array();
  for (const CaseResult& each : cases)
    list.push_back({{"case", each.path},
                    {"result", kCaseResultNames.at(sim::raw(each.kind))},
                    {"message", each.message}});
  return faults::to_text(json);
}

std::string error_json(const std::string& message) {
  return faults::to_text({{"format", kReportFormat}, {"error", message}});
}

}  // namespace revenant::reports
