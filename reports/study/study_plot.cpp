#include <algorithm>
#include <cmath>
#include <sstream>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "reports/study/study_formats.h"
#include "reports/text/escaping.h"

namespace revenant::reports {
namespace {

constexpr double kPlotLeft = 78;
constexpr double kPlotRight = 610;
constexpr double kPlotTop = 40;
constexpr double kPlotBottom = 290;
constexpr double kLegendTop = kPlotBottom + 62;

/// Series differ in shape as well as in colour.
constexpr std::array kSeriesColours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                    "#000000", "#e69f00", "#56b4e9"};
constexpr std::array kSeriesMarks{"m-4,0a4,4 0 1,0 8,0a4,4 0 1,0 -8,0",
                                  "m-4,-4h8v8h-8z",
                                  "m0,-5l5,9h-10z",
                                  "m0,-6l5,6l-5,6l-5,-6z",
                                  "m0,5l5,-9h-10z",
                                  "m-2,-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z"};

/// From zero, or logarithmic if the values span more than two powers of ten.
class ValueScale {
 public:
  ValueScale(const Study& study, const Metric& metric) {
    double least = HUGE_VAL;
    double most = 0;
    for (const StudyPoint& point : study.points) {
      const auto found = point.estimates.find(metric.key);
      if (found == point.estimates.end()) continue;
      least = std::min(least, found->second.value);
      most = std::max(most, found->second.high.value_or(found->second.value));
    }
    is_logarithmic = least > 0 && most > 100 * least && metric.unit != Metric::Unit::share;
    if (is_logarithmic) {
      ticks = {std::pow(10, std::floor(std::log10(least)))};
      while (ticks.back() < most) ticks.push_back(10 * ticks.back());
      return;
    }
    if (most == 0) most = 1;
    double step = std::pow(10, std::floor(std::log10(most / 5)));
    for (const double factor : {2.0, 2.5, 2.0}) step *= most / step > 6 ? factor : 1;
    for (ticks = {0}; ticks.back() < most * (1 - 1e-9);)
      ticks.push_back(step * static_cast<double>(ticks.size()));
  }

  [[nodiscard]] double y_of(double value) const {
    value = std::max(value, ticks.front());
    const double height =
        is_logarithmic ? std::log(value / ticks.front()) / std::log(ticks.back() / ticks.front())
                       : value / ticks.back();
    return kPlotBottom - height * (kPlotBottom - kPlotTop);
  }

  bool is_logarithmic;
  std::vector<double> ticks;
};

class PlotDrawing {
 public:
  PlotDrawing(double height, const std::string& title) : svg_(document_.append_child("svg")) {
    set(svg_, {{"xmlns", "http://www.w3.org/2000/svg"},
               {"width", "640"},
               {"height", fmt::format("{}", height)},
               {"viewBox", fmt::format("0 0 640 {}", height)},
               {"role", "img"},
               {"font-family", "sans-serif"},
               {"font-size", "12"}});
    svg_.append_child("title").text() = well_formed(title).c_str();
    set(svg_.append_child("rect"), {{"width", "100%"}, {"height", "100%"}, {"fill", "#fff"}});
    set(label(title, 10, 20, "start"), {{"font-weight", "bold"}, {"font-size", "13"}});
  }

  pugi::xml_node label(const std::string& text, double x, double y, const char* anchor) {
    pugi::xml_node node = svg_.append_child("text");
    set(node, {{"x", fmt::format("{:.1f}", x)},
               {"y", fmt::format("{:.1f}", y)},
               {"text-anchor", anchor}});
    node.text() = well_formed(text).c_str();
    return node;
  }

  void path(const std::string& steps, const char* stroke, const char* fill = "none") {
    set(svg_.append_child("path"), {{"d", steps}, {"stroke", stroke}, {"fill", fill}});
  }

  /// One that has no end is dotted, and has no cap.
  void whisker(double x, double from, double to, bool has_end, const char* colour) {
    path(fmt::format("M{:.1f},{:.1f}V{:.1f}{}", x, from, to, has_end ? "m-3,0h6" : ""), colour);
    if (!has_end) set(svg_.last_child(), {{"stroke-dasharray", "1 4"}});
  }

  void mark(std::size_t series, double x, double y) {
    path(fmt::format("M{:.1f},{:.1f}{}", x, y, kSeriesMarks.at(series % kSeriesMarks.size())),
         "none", kSeriesColours.at(series % kSeriesColours.size()));
  }

  [[nodiscard]] std::string text() const {
    std::ostringstream out;
    document_.save(out, "", pugi::format_indent | pugi::format_no_declaration);
    return out.str();
  }

 private:
  static void set(pugi::xml_node node,
                  std::initializer_list<std::pair<const char*, std::string>> attributes) {
    for (const auto& [name, value] : attributes) node.append_attribute(name) = value.c_str();
  }

  pugi::xml_document document_;
  pugi::xml_node svg_;
};

std::size_t position_among(std::vector<std::string>& known, const std::string& name) {
  auto found = std::ranges::find(known, name);
  if (found == known.end()) found = known.insert(found, name);
  return static_cast<std::size_t>(found - known.begin());
}

}  // namespace

std::string study_plot(const Study& study, const Metric& metric) {
  std::vector<std::string> levels;
  std::vector<std::string> series;
  std::vector<std::pair<std::size_t, std::size_t>> places;
  places.reserve(study.points.size());
  for (const StudyPoint& point : study.points)
    places.emplace_back(position_among(levels, point.levels.empty() ? "" : point.levels.front()),
                        position_among(series, study.label_of(point, 1)));
  const auto count = [](const auto& list) { return static_cast<double>(list.size()); };
  const double pitch = (kPlotRight - kPlotLeft) / count(levels);
  const auto x_of = [&](std::size_t level) {
    return kPlotLeft + pitch * (static_cast<double>(level) + 0.5);
  };
  const ValueScale scale(study, metric);
  PlotDrawing drawing(
      kLegendTop + 18 * std::ceil(count(series) / 2) - (study.keys.size() > 1 ? 4 : 26),
      fmt::format("{} (simulated; {:.0f}% intervals{})", metric.title, 100 * kConfidence,
                  scale.is_logarithmic ? "; logarithmic" : ""));
  for (const double tick : scale.ticks) {
    drawing.path(fmt::format("M{},{:.1f}H{}", kPlotLeft, scale.y_of(tick), kPlotRight), "#d8dee4");
    drawing.label(metric.text_of(tick), kPlotLeft - 6, scale.y_of(tick) + 4, "end");
  }
  for (std::size_t i = 0; i < levels.size(); i += 1 + levels.size() / 13)
    drawing.label(levels[i], x_of(i), kPlotBottom + 18, "middle");
  if (!study.keys.empty())
    drawing.label(study.keys.front(), (kPlotLeft + kPlotRight) / 2, kPlotBottom + 38, "middle");

  std::vector<std::string> lines(series.size());
  const double apart = std::min(5.0, pitch / 2 / count(series));
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto found = study.points[i].estimates.find(metric.key);
    if (found == study.points[i].estimates.end()) continue;
    const auto& [value, low, high, runs] = found->second;
    const auto [level, line] = places[i];
    const double x = x_of(level) + apart * (static_cast<double>(line) - (count(series) - 1) / 2);
    lines[line] +=
        fmt::format("{}{:.1f},{:.1f}", lines[line].empty() ? 'M' : 'L', x, scale.y_of(value));
    const char* colour = kSeriesColours.at(line % kSeriesColours.size());
    drawing.whisker(x, scale.y_of(value), low ? scale.y_of(*low) : kPlotBottom, low.has_value(),
                    colour);
    drawing.whisker(x, scale.y_of(value), high ? scale.y_of(*high) : kPlotTop, high.has_value(),
                    colour);
    drawing.mark(line, x, scale.y_of(value));
  }
  for (std::size_t line = 0; line < series.size(); ++line) {
    drawing.path(lines[line], kSeriesColours.at(line % kSeriesColours.size()));
    if (series[line].empty()) continue;
    const double x = line % 2 == 0 ? 20 : 330;
    const double y = kLegendTop + 18 * std::floor(static_cast<double>(line) / 2);
    drawing.mark(line, x, y - 4);
    drawing.label(series[line], x + 10, y, "start");
  }
  return drawing.text();
}

}  // namespace revenant::reports
