#include "reports/formats/text_report.h"

#include <fmt/core.h>

#include "faults/plan/case_file.h"
#include "reports/formats/story_text.h"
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

std::string shard_text(const Report& report) {
  if (!report.shard) return "";
  return fmt::format(", shard {}/{}", report.shard->shard.index, report.shard->shard.count);
}

std::string sweep_text(const Report& report) {
  const Summary& summary = report.summary;
  std::string text = fmt::format(
      "{}{}, {}, {} simulated, digest {}{}\n", report.interrupted ? "interrupted after " : "",
      counted(summary.runs, "run"), counted(summary.events, "event"),
      counted(static_cast<std::uint64_t>(summary.simulated_time / std::chrono::seconds(1)),
              "second"),
      faults::format_digest(summary.digest), shard_text(report));
  text += labelled_list("jobs", {with_commas(summary.jobs_succeeded) + " succeeded",
                                 with_commas(summary.jobs_failed) + " failed"});
  if (report.goals.counts_rows) text += labelled_list("committed", {committed_text(summary.reach)});
  text += counts_text("failures", "", summary.jobs_by_failure);
  text += cpu_text(summary.cpu);
  if (const sim::StoreUsage& usage = summary.usage; usage.requests() > 0)
    text += labelled_list("stores", {counted(usage.requests(), "request"),
                                     counted(usage.bytes_copied, "byte") + " copied within S3",
                                     fmt::format("${:.6f} at S3's prices", usage.dollars())});
  text += cache_text(summary.cache);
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
  bool told = false;
  for (const std::string& property : report.broken_properties())
    text += finding_text(report, property, !report.expects(property) && !std::exchange(told, true));
  text += causes_text(report) + troubles_text(report);
  if (summary.runs > summary.broken_runs) text += verdicts_text(report);
  if (report.exit_status() == ExitStatus::as_expected) {
    text += summary.findings.empty() ? "✓ no violation" : "✓ all as expected";
    if (report.shard) text += " in this shard";
    text += report.cut_short().empty() ? "\n" : " in the part that was searched\n";
  }
  return printable(text + inconclusive_text(report));
}

std::string sweeps_text(const Reports& reports) {
  if (!reports.is_list) return sweep_text(reports.all.front());
  std::string text;
  std::string lines;
  std::string last_line;
  for (const Report& report : reports.all) {
    text += fmt::format("== {}\n{}\n", printable(report.name), sweep_text(report));
    const char* mark = report.exit_status() == ExitStatus::as_expected ? "✓" : "✗";
    if (report.exit_status() == ExitStatus::interrupted) mark = "!";
    if (const auto gap = report.inconclusive()) {
      mark = "?";
      if (last_line.empty())
        last_line = fmt::format("? inconclusive: in {}, {}\n", report.name, gap->text());
    }
    const std::string cut = report.cut_short();
    lines += fmt::format("{} {}{}{}\n", mark, report.name, cut.empty() ? "" : ": ", cut);
  }
  return fmt::format("{}== {}\n{}", text, counted(reports.all.size(), "scenario"),
                     printable(lines + last_line));
}

std::string replay_text(const Report& report, const ReplayStory& replay_story) {
  const std::string& headline = replay_story.headline;
  const Summary& summary = report.summary;
  if (summary.broken_runs > 0) return printable(troubles_text(report));
  const auto verdict = [&](const std::string& property) {
    return fmt::format("✗ {}: {}\n", property,
                       hanging(summary.findings.at(property).message, "    "));
  };
  const std::string all_well =
      !summary.findings.empty()       ? "✗ the case passes, but a variation of it fails\n"
      : report.stale_faults().empty() ? "✓ no violation\n"
                                      : "✗ no violation, but the plan no longer applies\n";
  std::string text = headline.empty() ? all_well : verdict(headline);
  text += fmt::format("  seed {}, {}, {}, digest {}\n\n", raw(replay_story.seed),
                      faults_text(summary.faults_struck, replay_story.shrinkage),
                      counted(summary.events, "event"), faults::format_digest(summary.digest));
  text += story_text(replay_story.story, replay_story.numbered) + '\n';
  if (headline.empty())
    text += cpu_text(summary.cpu) + cache_text(summary.cache) + verdicts_text(report);
  for (const std::string& property : report.broken_properties()) {
    const Evidence& evidence = summary.findings.at(property).evidence;
    if (property != headline)
      text += evidence.case_text.empty() ? verdict(property) : finding_text(report, property, true);
  }
  return printable(text + troubles_text(report));
}

}  // namespace revenant::reports
