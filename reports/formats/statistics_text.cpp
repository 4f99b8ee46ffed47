// What `--verbose` adds to a sweep's summary.

#include <fmt/core.h>

#include "reports/formats/text_report.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {
namespace {

std::string counts_text(std::string_view label, std::string_view label_of_zeros,
                        const Summary::Counts& counts) {
  std::vector<std::string> hit;
  std::vector<std::string> never;
  for (const auto& [name, runs] : counts)
    runs == 0 ? never.push_back(name)
              : hit.push_back(fmt::format("{} {}", name, with_commas(runs)));
  return labelled_list(label, hit) + labelled_list(label_of_zeros, never);
}

std::string causes_text(const Report& report) {
  if (!report.causes || report.causes->empty()) return "";
  std::string text = "by cause, each shard's first case of each property\n";
  for (const Cause& cause : *report.causes) {
    std::vector<std::string> seeds;
    seeds.reserve(cause.seeds.size());
    for (const sim::Seed seed : cause.seeds) seeds.push_back(std::to_string(raw(seed)));
    text += fmt::format("  {}\n", hanging(cause.faults, "  ")) +
            labelled_list("  breaks", cause.broke) + labelled_list("  seeds", seeds);
    if (!cause.first.evidence.case_path.empty())
      text += labelled_list("  case", {cause.first.evidence.case_path});
  }
  return text + '\n';
}

}  // namespace

std::string cpu_text(const properties::CpuUse& cpu) {
  if (cpu.total == sim::Duration{}) return "";
  const auto millis = [](sim::Duration span) { return 1000 * sim::in_seconds(span); };
  const double mean =
      millis(cpu.useful.total) / static_cast<double>(std::max<std::uint64_t>(1, cpu.useful.count));
  return labelled_list(
      "CPU", {fmt::format("{:.3f} ms a lifespan", mean),
              fmt::format("{:.3f} ms at most", millis(cpu.useful.longest)),
              fmt::format("{:.3f} s in all", sim::in_seconds(cpu.total)),
              fmt::format("{:.3f} s ({:.1f}%) wasted on retries", sim::in_seconds(cpu.wasted.total),
                          100 * millis(cpu.wasted.total) / millis(cpu.total))});
}

std::string cache_text(const properties::CacheUse& cache) {
  if (cache.accesses == 0) return "";
  return labelled_list(
      "cache",
      {fmt::format("{:.1f}% hits in {}", 100 * cache.hit_ratio(), counted(cache.accesses, "read")),
       with_commas(cache.streamed) + " streamed past it", counted(cache.evictions, "eviction"),
       counted(cache.bytes_from_s3, "byte") + " from S3",
       fmt::format("{:.3f} s of waiting", sim::in_seconds(cache.waiting)),
       fmt::format("${:.6f} for its loads", cache.dollars()),
       fmt::format("{} a node in the end, and {} at most", counted(cache.mean_last_size(), "byte"),
                   with_commas(cache.largest_size))});
}

std::string coverage_text(const Coverage& coverage) {
  std::string text =
      fmt::format("explored from {} of the protocol\n", counted(coverage.points, "point"));
  for (std::size_t i = 0; i < coverage.depths.size(); ++i) {
    const auto& [placements, complete] = coverage.depths[i];
    text += labelled_list(counted(i + 1, "fault"),
                          {counted(placements, "placement"), complete ? "complete" : "cut short"});
  }
  for (const std::string& bound : coverage.bounds)
    text += fmt::format("  {:<10} {}\n", &bound == coverage.bounds.data() ? "bounds" : "", bound);
  return text + '\n';
}

std::string statistics_text(const Report& report) {
  const Summary& summary = report.summary;
  const auto seconds = static_cast<std::uint64_t>(summary.simulated_time / std::chrono::seconds(1));
  std::string text =
      labelled_list("simulated", {counted(summary.events, "event"), counted(seconds, "second")}) +
      counts_text("failures", "", summary.jobs_by_failure);
  text += cpu_text(summary.cpu);
  if (const sim::StoreUsage& usage = summary.usage; usage.requests() > 0)
    text += labelled_list("stores", {counted(usage.requests(), "request"),
                                     counted(usage.bytes_copied, "byte") + " copied within S3",
                                     fmt::format("${:.6f} at S3's prices", usage.dollars())});
  if (summary.peak_memory > 0)
    text +=
        labelled_list("memory", {counted(summary.peak_memory, "byte") + " at most on a worker"});
  text +=
      labelled_list("reruns", {counted(summary.reruns, "run") + " made twice to compare digests"});
  if (const Discovery& discovery = summary.reach.discovery;
      summary.runs > 1 && discovery.steps() > 0)
    text += labelled_list("discovered",
                          {with_commas(discovery.steps()) + " kinds of step",
                           with_commas(discovery.seen_once()) + " of them in only one run"});
  text += fmt::format("\nruns with each fault ({} struck in all) and each probe\n",
                      with_commas(summary.faults_struck));
  text += counts_text("faults", "not fired", summary.runs_by_fault);
  text += counts_text("probes", "never hit", summary.runs_by_probe) + '\n';
  if (report.coverage) text += coverage_text(*report.coverage);
  return text + causes_text(report);
}

}  // namespace revenant::reports
