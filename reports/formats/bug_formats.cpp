#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "faults/input/json_document.h"
#include "reports/formats/experiment_formats.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {
namespace {

constexpr int kBugsFormat = 1;

faults::Json bug_json(const sim::BugSpec& bug) {
  return {{"name", bug.name},
          {"mistake", bug.mistake},
          {"report", bug.report},
          {"property", bug.property},
          {"habitat", bug.needs}};
}

faults::Json run_error_json(const RunError& broken) {
  return {{"seed", raw(broken.seed)}, {"kind", broken.kind}, {"message", broken.message}};
}

}  // namespace

std::string bugs_text(const sim::Catalog<sim::Bug>& bugs) {
  std::string text;
  for (const sim::Bug* each : bugs) {
    const sim::BugSpec& bug = each->spec;
    text +=
        fmt::format("{} ({}) breaks {}{}{}\n    {}\n", bug.name, bug.report, bug.property,
                    bug.needs.empty() ? "" : ", with ", fmt::join(bug.needs, " and "), bug.mistake);
  }
  return text + fmt::format(
                    "\n{}, each off unless a scenario's \"bugs\" names it. They model the "
                    "mistakes, and are not the upstream code.\n",
                    counted(bugs.size(), "bug"));
}

std::string bugs_json(const sim::Catalog<sim::Bug>& bugs) {
  faults::Json list = faults::Json::array();
  for (const sim::Bug* bug : bugs) list.push_back(bug_json(bug->spec));
  return faults::to_text({{"format", kBugsFormat}, {"bugs", list}});
}

std::string hunt_text(const Hunt& hunt) {
  std::string text =
      fmt::format("  {:<28} {:<14} {:>7} {:>7}  {}\n", "bug", "property", "runs", "faults", "case");
  std::vector<std::uint64_t> runs;
  for (const HuntResult& each : hunt.results) {
    if (hunt.interrupted && each.runs == 0) {
      text += fmt::format("  {:<28} {:<30}  not tried\n", each.bug->name, each.bug->property);
      continue;
    }
    text += fmt::format("{} {:<28} {:<14} {:>7} {:>7}  {}\n", each.found ? "✓" : "✗",
                        each.bug->name, each.bug->property, with_commas(each.runs),
                        each.found ? std::to_string(each.faults) : "",
                        each.found ? each.case_path : "not found");
    if (const auto& broken = each.run_error)
      text += fmt::format("    ✗ {} in seed {}: {}\n", broken->kind, raw(broken->seed),
                          hanging(broken->message, "      "));
    if (each.found) runs.push_back(each.runs);
  }
  std::sort(runs.begin(), runs.end());
  text += fmt::format("\n{}{} of {} found from seed {}", hunt.interrupted ? "interrupted; " : "",
                      runs.size(), counted(hunt.results.size(), "bug"), hunt.first_seed);
  if (runs.size() > 1)
    text += fmt::format(": the median one in {}, the hardest in {}",
                        counted(runs[runs.size() / 2], "run"), with_commas(runs.back()));
  return printable(text + '\n');
}

std::string hunt_json(const Hunt& hunt) {
  faults::Json list = faults::Json::array();
  for (const HuntResult& each : hunt.results) {
    const auto if_found = [&](const faults::Json& value) {
      return each.found ? value : faults::Json{};
    };
    list.emplace_back(bug_json(*each.bug))
        .update({{"found", each.found},
                 {"runs", each.runs},
                 {"seed", if_found(each.seed)},
                 {"faults", if_found(each.faults)},
                 {"case", if_found(each.case_path)},
                 {"message", if_found(each.message)},
                 {"broken", each.run_error ? run_error_json(*each.run_error) : faults::Json{}}});
  }
  return faults::to_text({{"format", kBugsFormat},
                          {"build", hunt.build},
                          {"seed", hunt.first_seed},
                          {"most_runs", hunt.most_runs},
                          {"interrupted", hunt.interrupted},
                          {"bugs", list}});
}

}  // namespace revenant::reports
