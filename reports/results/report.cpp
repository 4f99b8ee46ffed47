#include "reports/results/report.h"

#include <algorithm>

#include <fmt/core.h>

#include "properties/built_in.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {
namespace {

/// A shard of a guided search owns whole episodes.
std::uint64_t runs_owned(const ShardInfo& part, std::uint64_t runs) {
  std::uint64_t episode = 1;
  if (const auto given = part.identity.find("--episode"); given != part.identity.end())
    episode = std::max<std::uint64_t>(1, std::strtoull(given->second.c_str(), nullptr, 10));
  const std::uint64_t whole = runs / episode;
  return part.shard.share_of(whole) * episode + (part.shard.owns(whole) ? runs % episode : 0);
}

}  // namespace

std::string Report::subject() const {
  std::string text = name == kFuzzName ? "generated scenarios" : name;
  if (goals.subject) text = fmt::format("{}, in {}", *goals.subject, text);
  return assignments.empty() ? text : fmt::format("{}, with --set {}", text, assignments);
}

std::vector<std::string> Report::broken_properties() const {
  std::vector<std::string> names;
  names.reserve(summary.findings.size());
  for (const auto& entry : summary.findings) names.push_back(entry.first);
  const auto rank = [&](const std::string& each) {
    return std::ranges::find(property_order, each);
  };
  std::ranges::stable_sort(names, [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
  return names;
}

bool Report::expects(const std::string& property) const {
  return std::ranges::find(expected_violations, property) != expected_violations.end();
}

std::vector<std::string> Report::expected_but_not_found() const {
  if (!expectations_decide || shard) return {};
  std::vector<std::string> names = expected_violations;
  std::erase_if(names, [&](const std::string& each) { return summary.findings.contains(each); });
  for (const std::string& probe : expected_probes) {
    const auto hits = summary.runs_by_probe.find(probe);
    if (hits == summary.runs_by_probe.end() || hits->second == 0) names.push_back(probe);
  }
  return names;
}

std::vector<std::string> Report::stale_faults() const {
  if (shard) return {};
  std::vector<std::string> stale;
  for (const auto& [fault, runs] : summary.runs_missing) {
    if (runs == summary.runs - summary.broken_runs) stale.push_back(fault);
  }

  return stale;
}

std::optional<Gap> Report::inconclusive() const {
  if (interrupted || !summary.findings.empty()) return std::nullopt;
  if (summary.broken_runs > 0) return limit_reached(summary);
  if (is_part() && (shard || summary.reach.state_out_of_reach.empty())) return std::nullopt;
  std::vector<Gap> gaps = gaps_in(*this);
  return gaps.empty() ? std::nullopt : std::optional(std::move(gaps.front()));
}

std::vector<PropertyVerdict> Report::verdicts() const {
  std::vector<std::string> properties = property_order;
  for (const std::string& property : broken_properties()) {
    if (std::ranges::find(properties, property) == properties.end()) properties.push_back(property);
  }
  const std::optional<Gap> gap = inconclusive();
  std::vector<PropertyVerdict> all;
  for (const std::string& property : properties) {
    PropertyVerdict& each = all.emplace_back(
        PropertyVerdict{property, Verdict::not_tested, summary.reach.runs_testing(property)});
    if (summary.findings.contains(property))
      each.verdict = Verdict::violated;
    else if (summary.runs == summary.broken_runs)
      each.reason = "no run was judged";
    else if (gap && gap->kind != Gap::Kind::property)
      each.reason = gap->reason;
    else if (goals.are_guessed)
      each.reason = "these shards do not say what their runs could have broken";
    else if (each.runs == 0)
      each.reason = goals.why_untested(property);
    else
      each.verdict = Verdict::held;
  }
  return all;
}

std::string Report::cut_short() const {
  const char* cause = interrupted               ? "an interrupt"
                      : summary.broken_runs > 0 ? "a run that broke"
                                                : "its budget";
  if (coverage)
    return coverage->is_complete() ? ""
                                   : fmt::format("the search was cut short by {}, after {}", cause,
                                                 counted(summary.runs, "run"));
  const std::uint64_t wanted = shard ? runs_owned(*shard, goals.seeds) : goals.seeds;
  if (summary.runs >= wanted) return "";
  return fmt::format("the sweep was cut short by {}, after {} of {}", cause,
                     with_commas(summary.runs), counted(wanted, "seed"));
}

ExitStatus Report::exit_status() const {
  if (summary.broken_runs > 0) return ExitStatus::broken;
  for (const auto& entry : summary.findings) {
    if (!expectations_decide || !expects(entry.first)) return ExitStatus::violation;
  }
  if (interrupted) return ExitStatus::interrupted;
  if (inconclusive() || !stale_faults().empty()) return ExitStatus::broken;

  if (!expected_but_not_found().empty()) return ExitStatus::violation;
  return files_unwritten ? ExitStatus::bad_input : ExitStatus::as_expected;
}

ExitStatus Reports::exit_status() const {
  using enum ExitStatus;
  const auto is_worst = [](const Report& report) {
    return report.exit_status() == broken && !report.inconclusive();
  };
  if (std::ranges::any_of(all, is_worst)) return broken;
  for (const ExitStatus status : {violation, broken, interrupted, bad_input}) {
    if (std::ranges::any_of(all,
                            [&](const Report& report) { return report.exit_status() == status; }))
      return status;
  }
  return as_expected;
}

}  // namespace revenant::reports
