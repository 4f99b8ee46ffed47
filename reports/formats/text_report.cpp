#include "reports/formats/text_report.h"

#include <fmt/core.h>

#include "faults/plan/case_file.h"
#include "reports/formats/terminal_text.h"

namespace revenant::reports {
namespace {

std::string counts_text(std::string_view label, std::string_view label_of_zeros,
                        const Summary::Counts& counts) {
  std::vector<std::string> hit;
  std::vector<std::string> never;
  for (const auto& [name, runs] : counts) {
    runs == 0 ? never.push_back(name)
              : hit.push_back(fmt::format("{} {}", name, with_commas(runs)));
  }
  return labelled_list(label, hit) + labelled_list(label_of_zeros, never);
}

std::string cpu_text(const sim::CpuUse& cpu) {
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

std::string seed_command(const Report& report, sim::Seed seed) {
  return fmt::format("    {}   # build {}\n", report.replay_seed(seed), report.build);
}

std::string finding_text(const Report& report, const std::string& property) {
  const Finding& finding = report.summary.findings.at(property);
  std::string text = fmt::format("{} {}{}: {}\n    {}; first in seed {}, with {}\n",
                                 report.expects(property) ? "✓" : "✗", property,
                                 report.expects(property) ? " is broken, as expected" : "",
                                 hanging(finding.message, "    "), counted(finding.runs, "run"),
                                 raw(finding.seed), counted(finding.faults, "fault"));
  if (!finding.case_path.empty())
    text += fmt::format("    {}\n", report.replay_case(finding.case_path));
  return text + seed_command(report, finding.seed);
}

/// What kept the runs from meaning what they should.
std::string troubles_text(const Report& report) {
  const Summary& summary = report.summary;
  std::string text;
  for (const Breakage& breakage : summary.breakages) {
    text += fmt::format("✗ {} in seed {}: {}\n", breakage.kind, raw(breakage.seed),
                        hanging(breakage.message, "    "));
    text += seed_command(report, breakage.seed);
  }
  if (summary.broken_runs > summary.breakages.size()) {
    text += fmt::format("✗ {} broke in all\n", counted(summary.broken_runs, "run"));
  }
  for (const std::string& fault : report.stale_faults())
    text += fmt::format("✗ the plan's {} never struck; replay --trace lists the points\n", fault);
  for (const auto& [fault, runs] : summary.runs_unreleased) {
    text +=
        fmt::format("! the \"until\" of the plan's {} never came in {}, so it lasted until calm\n",
                    fault, counted(runs, "run"));
  }
  for (const std::string& name : report.expected_but_not_found()) {
    text += report.expects(name) ? fmt::format("✗ {} was expected to break, and held\n", name)
                                 : fmt::format("✗ no {}\n", name);
  }
  for (const std::string& note : report.notes) text += note + '\n';
  return text;
}

}  // namespace

std::string sweep_text(const Report& report) {
  const Summary& summary = report.summary;
  std::string text = fmt::format(
      "{}{}, {}, {} simulated, digest {}\n", report.interrupted ? "interrupted after " : "",
      counted(summary.runs, "run"), counted(summary.events, "event"),
      counted(static_cast<std::uint64_t>(summary.simulated_time / std::chrono::seconds(1)),
              "second"),
      faults::format_digest(summary.digest));
  text += labelled_list("jobs", {with_commas(summary.jobs_succeeded) + " succeeded",
                                 with_commas(summary.jobs_failed) + " failed"});
  text += counts_text("failures", "", summary.jobs_by_failure);
  text += cpu_text(summary.cpu);
  if (summary.peak_memory > 0)
    text +=
        labelled_list("memory", {counted(summary.peak_memory, "byte") + " at most on a worker"});
  text +=
      labelled_list("reruns", {counted(summary.reruns, "seed") + " run twice to compare digests"});
  text += fmt::format("\nruns with each fault ({} struck in all) and each probe\n",
                      with_commas(summary.faults_struck));
  text += counts_text("faults", "not fired", summary.runs_by_fault);
  text += counts_text("probes", "never hit", summary.runs_by_probe) + '\n';
  for (const std::string& property : report.broken_properties())
    text += finding_text(report, property);
  text += troubles_text(report);

  std::vector<std::string> held = report.property_order;
  std::erase_if(held, [&](const std::string& name) { return summary.findings.contains(name); });
  if (summary.runs > summary.broken_runs) text += labelled_list("held", held);
  const bool passed = report.exit_status() == ExitStatus::as_expected;
  if (passed) text += summary.findings.empty() ? "✓ no violation\n" : "✓ all as expected\n";
  return printable(text);
}

std::string replay_text(const Report& report, sim::Seed seed, const std::string& headline,
                        const Story& story) {
  const Summary& summary = report.summary;
  if (summary.broken_runs > 0) return printable(troubles_text(report));
  const auto verdict = [&](const std::string& property) {
    return fmt::format("✗ {}: {}\n", property,
                       hanging(summary.findings.at(property).message, "    "));
  };
  const std::string all_well = report.stale_faults().empty()
                                   ? "✓ no violation\n"
                                   : "✗ no violation, but the plan no longer applies\n";
  std::string text = headline.empty() ? all_well : verdict(headline);
  text += fmt::format("  seed {}, {}, {}, digest {}\n\n", raw(seed),
                      counted(summary.faults_struck, "fault"), counted(summary.events, "event"),
                      faults::format_digest(summary.digest));
  std::size_t host_width = 0;
  for (const StoryLine& line : story) host_width = std::max(host_width, line.host.size());
  for (const StoryLine& line : story) {
    text += fmt::format("{}{:9.3f}s  {:<{}}  {}\n", line.is_breach ? "✗" : " ",
                        sim::in_seconds(line.time.time_since_epoch()), line.host, host_width,
                        line.text);
  }
  text += '\n' + cpu_text(summary.cpu);
  for (const std::string& property : report.broken_properties()) {
    if (property != headline) text += verdict(property);
  }
  return printable(text + troubles_text(report));
}

}  // namespace revenant::reports
