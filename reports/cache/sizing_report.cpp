#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "faults/input/json_document.h"
#include "reports/cache/hit_curve.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {
namespace {

constexpr int kSizingFormat = 1;

double ratio_in(const CacheTrace& trace, std::uint64_t hits) {
  return static_cast<double>(hits) / static_cast<double>(trace.accesses);
}

}  // namespace

std::string sizing_text(const CacheTrace& trace, const LruCurve& curve,
                        std::span<const std::uint64_t> sizes) {
  std::string text = fmt::format(
      "{} {} on {}, of which {:.1f}% were hits; the largest partition has {}\n\n{:>15}  {:>7}  "
      "{:>7}\n",
      with_commas(trace.accesses), trace.accesses == 1 ? "access" : "accesses",
      counted(trace.nodes.size(), "node"), 100 * ratio_in(trace, trace.hits),
      counted(curve.largest_partition(), "byte"), "bytes a node", "LRU", "Belady");
  const std::vector<std::uint64_t> belady = belady_hits(trace, sizes);
  for (std::size_t i = 0; i < sizes.size(); ++i)
    text += fmt::format("{:>15}  {:>6.1f}%  {:>6.1f}%{}\n", with_commas(sizes[i]),
                        100 * ratio_in(trace, curve.hits_at(sizes[i])),
                        100 * ratio_in(trace, belady[i]),
                        sizes[i] < curve.largest_partition()
                            ? "  below the largest partition, LRU has at least this"
                            : "");
  if (curve.steps().empty())
    return text + "\nno node read a partition twice, so no size has a hit\n";
  return text + fmt::format("\nfrom {} on, only first reads miss\n",
                            counted(curve.steps().back().size, "byte"));
}

std::string sizing_json(const CacheTrace& trace, const LruCurve& curve,
                        std::span<const std::uint64_t> sizes) {
  const auto outcome = [&](std::uint64_t hits) {
    return faults::Json{{"hits", hits}, {"hit_ratio", ratio_in(trace, hits)}};
  };
  faults::Json json{
      {"format", kSizingFormat},           {"accesses", trace.accesses},
      {"nodes", trace.nodes.size()},       {"largest_partition", curve.largest_partition()},
      {"traced", outcome(trace.hits)},     {"sizes", faults::Json::array()},
      {"lru_curve", faults::Json::array()}};
  const std::vector<std::uint64_t> belady = belady_hits(trace, sizes);
  for (std::size_t i = 0; i < sizes.size(); ++i)
    json["sizes"].push_back({{"bytes", sizes[i]},
                             {"lru", outcome(curve.hits_at(sizes[i]))},
                             {"belady", outcome(belady[i])}});
  for (const auto& [size, hits] : curve.steps())
    json["lru_curve"].push_back(
        {{"bytes", size}, {"hits", hits}, {"hit_ratio", ratio_in(trace, hits)}});
  return faults::to_text(json);
}

}  // namespace revenant::reports
