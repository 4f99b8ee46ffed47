#include "scenarios/experiments/study_design.h"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "faults/input/bad_input.h"
#include "model/data/value_text.h"

namespace revenant::scenarios {
namespace {

using faults::JsonValue;

StudyDesign::Axis read_axis(const JsonValue& given) {
  StudyDesign::Axis axis{given.key()};
  if (given.is_object()) {
    for (const JsonValue& level : given.members()) {
      auto& assignments = axis.levels.emplace_back(StudyDesign::Level{level.key(), {}}).assignments;
      for (const JsonValue& value : level.members())
        assignments.push_back(value.key() + '=' + value.json().dump());
    }
  } else {
    for (const JsonValue& value : given.items()) {
      const std::string text = value.json().dump();
      axis.levels.push_back({value.is_text() ? value.text() : text, {axis.key + '=' + text}});
    }
  }
  if (axis.levels.empty()) given.refuse("name at least one value");
  return axis;
}

/// A comma within brackets or quotes belongs to its value.
std::vector<std::string> split_values(std::string_view text) {
  std::vector<std::string> values{""};
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '"' && (i == 0 || text[i - 1] != '\\')) is_quoted = !is_quoted;
    if (!is_quoted && std::string_view("[{(").find(letter) != std::string_view::npos) ++depth;
    if (!is_quoted && std::string_view("]})").find(letter) != std::string_view::npos) --depth;
    if (letter == ',' && depth == 0 && !is_quoted)
      values.emplace_back();
    else
      values.back() += letter;
  }
  return values;
}

std::string assigned_key(const std::string& assignment) {
  return assignment.substr(0, assignment.find('='));
}

/// The `axis` sets `key`. What is `taken` already must not undo that.
void check_variable(const std::string& key, const std::string& axis,
                    const std::set<std::string>& taken) {
  if ((key + '.').starts_with("study.") && key != "study.warm_up")
    throw faults::BadInput("a study cannot vary {}", key);
  const auto within = taken.lower_bound(key + '.');
  if (taken.contains(key))
    throw faults::BadInput(
        "the study varies {}, which is also set elsewhere; --vary {}=VALUE pins it", key, axis);
  // Only a committer's or a policy's name can be set without its options.
  if (within != taken.end() && within->starts_with(key + '.') && key != "committer" &&
      key != "policy")
    throw faults::BadInput("the study varies {}, and {} is also set elsewhere", key, *within);
}

}  // namespace

StudyDesign StudyDesign::of(const JsonValue& scenario) {
  StudyDesign design;
  std::vector<std::string> keys;
  for (const reports::Metric& metric : reports::study_metrics()) {
    design.shown.push_back(&metric);
    keys.emplace_back(metric.key);
  }
  const auto study = scenario.find("study");
  if (!study) return design;
  study->allow_only({"title", "vary", "seeds", "warm_up", "show"});
  if (const auto title = study->find("title")) design.title = title->text();
  if (const auto seeds = study->find("seeds")) design.seeds = seeds->integer(1, kMostSeeds);
  if (const auto jobs = study->find("warm_up"))
    design.warm_up = static_cast<std::uint32_t>(jobs->integer(0, INT32_MAX));
  if (const auto vary = study->find("vary")) {
    for (const JsonValue& axis : vary->members()) design.axes.push_back(read_axis(axis));
  }
  if (const auto show = study->find("show")) {
    design.shown.clear();
    for (const JsonValue& key : show->one_or_many())
      design.shown.push_back(&reports::study_metrics()[key.one_of("metric", keys)]);
    if (design.shown.empty()) show->refuse("name at least one metric");
  }
  return design;
}

void StudyDesign::vary(const std::string& option) {
  Axis axis{assigned_key(option)};
  auto same = std::ranges::find(axes, axis.key, &Axis::key);
  const std::string list = option.substr(std::min(option.size(), axis.key.size() + 1));
  for (const std::string& given : split_values(list)) {
    const std::string value(model::trimmed(given));
    if (axis.key.empty() || value.empty())
      throw faults::BadInput("--vary {:.80}: expected KEY=a,b,c, such as cluster.workers=4,8,16",
                             option);
    Level& level = axis.levels.emplace_back(Level{value, {axis.key + '=' + value}});
    if (same == axes.end()) continue;
    for (const Level& named : same->levels) {
      if (named.label == value) level = named;
    }
  }
  (same == axes.end() ? axes.emplace_back() : *same) = std::move(axis);
}

std::vector<StudyDesign::Point> StudyDesign::grid(const std::vector<std::string>& pinned) const {
  std::set<std::string> taken;
  for (const std::string& assignment : pinned) taken.insert(assigned_key(assignment));
  std::vector<Point> points(1);
  for (const auto& [key, levels] : axes) {
    std::set<std::string> labels;
    std::set<std::string> set_here;
    for (const auto& [label, assignments] : levels) {
      if (!labels.insert(label).second)
        throw faults::BadInput("the study has {}={} twice", key, label);
      for (const std::string& assignment : assignments) set_here.insert(assigned_key(assignment));
    }
    for (const std::string& each : set_here) check_variable(each, key, taken);
    taken.merge(set_here);
    if (points.size() * levels.size() > kMostPoints)
      throw faults::BadInput("a study has at most {} points", kMostPoints);
    std::vector<Point> finer;
    for (const Point& point : points) {
      for (const auto& [label, assignments] : levels) {
        Point& added = finer.emplace_back(point);
        added.labels.push_back(label);
        added.assignments.insert(added.assignments.end(), assignments.begin(), assignments.end());
      }
    }
    points = std::move(finer);
  }
  return points;
}

}  // namespace revenant::scenarios
