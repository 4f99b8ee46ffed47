#include <cmath>

#include <fmt/format.h>

#include "faults/input/bad_input.h"
#include "faults/input/knob_json.h"
#include "faults/input/read_file.h"
#include "model/data/input_error.h"
#include "reports/cache/sizing_report.h"
#include "scenarios/cli/commands.h"

namespace revenant::scenarios {
namespace {

constexpr std::size_t kLargestTraceMebibytes = 1024;
constexpr std::size_t kMostSizes = 100;
constexpr double kLargestSize = 1e18;

std::vector<std::uint64_t> parse_sizes(const std::vector<std::string>& words) {
  if (words.size() > kMostSizes)
    throw faults::BadInput(fmt::format("--sizes: at most {}", kMostSizes));
  std::vector<std::uint64_t> sizes;
  for (const std::string& word : words) {
    const double bytes =
        faults::parse_size(word).value_or(faults::parse_size(word + 'B').value_or(-1));
    const bool is_size = bytes >= 0 && bytes <= kLargestSize;
    if (!is_size)
      throw faults::BadInput(
          fmt::format(R"(--sizes: expected a size such as 4096 or 64kB, found "{:.60}")", word));
    sizes.push_back(static_cast<std::uint64_t>(std::llround(bytes)));
  }
  return sizes;
}

reports::CacheTrace load_trace(const std::string& path) {
  try {
    return reports::read_cache_trace(faults::read_file(path, kLargestTraceMebibytes));
  } catch (const model::InputError& error) {
    throw faults::BadInput(fmt::format("{}: {}", path, error.what()));
  }
}

}  // namespace

CommandResult sizing_command(const Arguments& arguments) {
  std::vector<std::uint64_t> sizes = parse_sizes(arguments.sizes);
  const reports::CacheTrace trace = load_trace(arguments.file);
  const reports::LruCurve curve(trace);
  if (sizes.empty()) sizes = curve.telling_sizes();
  return {arguments.json ? reports::sizing_json(trace, curve, sizes)
                         : reports::sizing_text(trace, curve, sizes)};
}

}  // namespace revenant::scenarios
