// The commands that read one file, and make no run.

#include <CLI/CLI.hpp>

#include "faults/input/knob_json.h"
#include "faults/input/read_file.h"
#include "model/data/input_error.h"
#include "reports/cache/hit_curve.h"
#include "scenarios/cli/commands.h"

namespace revenant::scenarios {
namespace {

constexpr std::size_t kLargestTraceMebibytes = 1024;
constexpr std::size_t kMostSizes = 100;
constexpr double kLargestSize = 1e18;

std::vector<std::uint64_t> parse_sizes(const std::vector<std::string>& words) {
  if (words.size() > kMostSizes) throw faults::BadInput("--sizes: at most {}", kMostSizes);
  std::vector<std::uint64_t> sizes;
  for (const std::string& word : words) {
    const double bytes =
        faults::parse_size(word).value_or(faults::parse_size(word + 'B').value_or(-1));
    const bool is_size = bytes >= 0 && bytes <= kLargestSize;
    if (!is_size)
      throw faults::BadInput(R"(--sizes: expected a size such as 4096 or 64kB, found "{:.60}")",
                             word);
    sizes.push_back(static_cast<std::uint64_t>(std::llround(bytes)));
  }
  return sizes;
}

reports::CacheTrace load_trace(const std::string& path) {
  try {
    return reports::read_cache_trace(faults::read_file(path, kLargestTraceMebibytes));
  } catch (const model::InputError& error) {
    throw faults::BadInput("{}: {}", path, error.what());
  }
}

}  // namespace

CommandResult sizing_command(Parser& parser, const Registry& /*registry*/) {
  std::string path;
  std::vector<std::string> words;
  parser.command().add_option("TRACE", path, "A file from --cache-trace")->required();
  parser.add_list("--sizes", "A,B", "The sizes to list, such as 4096,64kB", words)
      ->delimiter(',')
      ->allow_extra_args(false);
  parser.add_json("Print one JSON object, with the whole curve of LRU");
  parser.parse();
  std::vector<std::uint64_t> sizes = parse_sizes(words);
  const reports::CacheTrace trace = load_trace(path);
  const reports::LruCurve curve(trace);
  if (sizes.empty()) sizes = curve.notable_sizes();
  return {parser.wants_json ? reports::sizing_json(trace, curve, sizes)
                            : reports::sizing_text(trace, curve, sizes)};
}

CommandResult explain_command(Parser& parser, const Registry& registry) {
  WorkOptions options;
  std::string path;
  PlanFormat format = PlanFormat::text;
  parser.command().add_option("SCENARIO", path, "A scenario or a case")->required();
  parser.add_scenario_options(options);
  parser.command()
      .add_flag_callback(
          "--graphviz,--dot", [&] { format = PlanFormat::graphviz; },
          "Print a graph for Graphviz's dot")
      ->excludes("--json");
  parser.parse();
  const ScenarioFile file(path, options.assignments);
  const auto plans = read_scenario({file.scenario(), file.folder(), registry})
                         .system->explain(parser.wants_json ? PlanFormat::json : format);
  if (!plans) throw faults::BadInput(path + " runs no query, so it has no plan");
  return {*plans};
}

}  // namespace revenant::scenarios
