#include "reports/formats/json_report.h"

#include <nlohmann/json.hpp>

#include "faults/plan/case_file.h"

namespace revenant::reports {
namespace {

using faults::Json;

constexpr int kReportFormat = 1;

Json violations_json(const Report& report) {
  Json list = Json::array();
  for (const std::string& property : report.broken_properties()) {
    const Finding& finding = report.summary.findings.at(property);
    list.push_back({{"property", property},
                    {"seed", raw(finding.seed)},
                    {"runs", finding.runs},
                    {"faults", finding.faults},
                    {"case", finding.case_path.empty() ? Json{} : Json(finding.case_path)},
                    {"expected", report.expects(property)},
                    {"message", finding.message},
                    {"replay", report.replay_seed(finding.seed)}});
  }
  return list;
}

Json breakages_json(const Report& report) {
  Json list = Json::array();
  for (const Breakage& breakage : report.summary.breakages) {
    list.push_back({{"seed", raw(breakage.seed)},
                    {"kind", breakage.kind},
                    {"message", breakage.message},
                    {"replay", report.replay_seed(breakage.seed)}});
  }
  return list;
}

Json cpu_json(const sim::CpuUse& cpu) {
  const auto lifespans = static_cast<double>(std::max<std::uint64_t>(1, cpu.useful.count));
  return {{"total", sim::in_seconds(cpu.total)},
          {"lifespan_mean", sim::in_seconds(cpu.useful.total) / lifespans},
          {"lifespan_max", sim::in_seconds(cpu.useful.longest)},
          {"wasted", sim::in_seconds(cpu.wasted.total)}};
}

}  // namespace

std::string report_json(const Report& report, const Story* story) {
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
            {"faults", summary.runs_by_fault},
            {"probes", summary.runs_by_probe},
            {"checked", report.property_order},
            {"violations", violations_json(report)},
            {"expected_not_found", report.expected_but_not_found()},
            {"stale_faults", report.stale_faults()},
            {"broken_runs", summary.broken_runs},
            {"broken", breakages_json(report)},
            {"interrupted", report.interrupted},
            {"notes", report.notes}};
  if (story != nullptr) {
    Json& lines = json["story"] = Json::array();
    for (const StoryLine& line : *story) {
      lines.push_back({{"seconds", sim::in_seconds(line.time.time_since_epoch())},
                       {"host", line.host},
                       {"text", line.text}});
    }
  }
  return faults::to_text(json);
}

std::string error_json(const std::string& message) {
  return faults::to_text({{"format", kReportFormat}, {"error", message}});
}

}  // namespace revenant::reports
