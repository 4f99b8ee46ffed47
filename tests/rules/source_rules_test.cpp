// The rules of docs/architecture.md that a search of the source can enforce.

#include <map>
#include <set>
#include <sstream>

#include <regex.h>

#include "tests/support/matchers.h"
#include "tests/support/scratch_folder.h"

namespace revenant::testing {
namespace {

using Prefixes = std::vector<std::string>;

bool is_under(const std::string& path, const Prefixes& prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [&](const std::string& prefix) { return path.starts_with(prefix); });
}

/// What each folder may include beside itself.
const std::map<std::string, Prefixes>& layers() {
  static const std::map<std::string, Prefixes> allowed{
      {"sim/", {}},
      {"model/", {}},
      {"faults/", {"sim/", "model/", "properties/core/"}},
      {"engine/", {"sim/", "model/"}},
      {"properties/", {"sim/", "model/"}},
      {"reports/", {"sim/", "model/", "faults/", "properties/"}},
      {"scenarios/", {"sim/", "model/", "faults/", "properties/", "reports/", "engine/"}}};
  return allowed;
}

struct IncludeBan {
  Prefixes in;
  Prefixes except_in;
  Prefixes headers;
  std::string reason;
};

std::string include_objection(const std::string& file, const std::string& header) {
  const std::string layer = file.substr(0, file.find('/') + 1);
  if (file.starts_with("scenarios/library/"))
    return header.find('/') == std::string::npos ? "" : "an example may see only what is installed";
  if (!header.starts_with(layer) && !is_under(header, layers().at(layer)))
    return "its layer may not include that";
  static const std::vector<IncludeBan> bans{
      {{"scenarios/runner/"}, {}, {"engine/", "scenarios/spec/"}, "it may see only a Workload"},
      {{"scenarios/campaign/", "scenarios/runner/", "scenarios/cli/", "scenarios/spec/"},
       {},
       {"scenarios/programs/", "scenarios/query/load/", "scenarios/query/query_system.h",
        "scenarios/query/run/query_workload.h"},
       "it may not ask which kind of System a scenario has"},
      {{"scenarios/programs/process/", "scenarios/programs/actor/"},
       {},
       {"scenarios/frontends/s3/", "sim/storage/s3/"},
       "it may see only a FrontEnd"},
      {{"engine/committers/"},
       {},
       {"engine/config/bugs/"},
       "planted bugs belong in engine/mutants/"},

      {{"engine/"},
       {},
       {"sim/cluster/world.h", "sim/cluster/host.h", "sim/cluster/network.h", "sim/history/",
        "sim/hooks/fault_point.h", "sim/storage/s3/store.h", "sim/storage/hdfs/store.h",
        "sim/storage/stores.h"},
       "the engine may not peek at the world"},
      {{"engine/commit/", "engine/committers/"},
       {},
       {"sim/cluster/provenance.h"},
       "a committer may not set provenance"},
      {{"engine/"},
       {"engine/worker/"},
       {"engine/worker/"},
       "coordinator and worker share only messages"},
      {{"engine/"},
       {"engine/coordinator/"},
       {"engine/coordinator/"},
       "coordinator and worker share only messages"}};
  for (const IncludeBan& ban : bans) {
    if (is_under(file, ban.in) && !is_under(file, ban.except_in) && is_under(header, ban.headers))
      return ban.reason;
  }
  return "";
}

/// POSIX's, since `std::regex` without optimization takes a quarter of a minute for the tree.
regex_t compiled(const char* pattern) {
  regex_t expression{};
  EXPECT_EQ(regcomp(&expression, pattern, REG_EXTENDED | REG_NOSUB), 0) << pattern;
  return expression;
}

struct TextBan {
  regex_t pattern;
  Prefixes except_in;
  std::string reason;
};

std::string text_objection(const std::string& file, const std::string& line) {
  const Prefixes real_world{"scenarios/runner/",
                            "scenarios/programs/process/",
                            "scenarios/programs/sandbox/",
                            "scenarios/programs/preload/",
                            "scenarios/programs/actor/program_",
                            "scenarios/frontends/http/",
                            "scenarios/frontends/s3/",
                            "scenarios/conformance/",
                            "scenarios/campaign/output_files.cpp"};
  static const std::vector<TextBan> bans{
      {compiled(
           R"((system|steady|high_resolution|file)_clock|clock_gettime|gettimeofday|<ctime>|<time\.h>|std::time\b|__rdtsc)"),
       real_world, "a wall clock; use Process::now"},
      {compiled(
           R"(<(thread|mutex|future|atomic|condition_variable|pthread\.h|unistd\.h|sys/socket\.h)>|std::j?thread|\bfork\()"),
       real_world, "a thread, process or socket; use Process::spawn and Process::call"},
      {compiled(
           R"(<random>|std::\w+_distribution\b|random_device|mt19937|std::shuffle|\bs?rand\()"),
       {},
       "unnamed randomness; use sim::Random"},
      {compiled(R"(unordered_(multi)?(map|set)|std::hash\b)"),
       {"sim/kernel/lookup_table.h"},
       "hash order; use std::map or sim::LookupTable"},
      {compiled(
           R"(std::(multi)?(map|set|less|priority_queue)<\s*([^,<>]*\*|std::(shared|unique)_ptr<)|uintptr_t)"),
       {},
       "address order; use an id"}};
  for (const TextBan& ban : bans) {
    if (!is_under(file, ban.except_in) && regexec(&ban.pattern, line.c_str(), 0, nullptr, 0) == 0)
      return ban.reason;
  }
  return "";
}

std::string objection(const std::string& file, const std::string& line) {
  const std::string include = "#include \"";
  if (line.starts_with(include))
    return include_objection(file, line.substr(include.size(), line.rfind('"') - include.size()));
  const bool is_slow = is_under(line, {"#include <nlohmann/json.hpp>", "#include <CLI/",
                                       "#include <boost/graph/", "#include <cereal/"});
  return is_slow && file.ends_with(".h") && file != "scenarios/runner/wire.h"
             ? "a slow library in a header"
             : text_objection(file, line);
}

TEST(SourceRules, HoldInEveryFile) {
  int files = 0;
  for (const auto& layer : layers()) {
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(source_path(layer.first))) {
      if (entry.path().extension() != ".h" && entry.path().extension() != ".cpp") continue;
      const std::string file = entry.path().lexically_relative(source_path(""));
      std::istringstream lines(content_of(entry.path()));
      for (std::string line; std::getline(lines, line);)
        EXPECT_EQ(objection(file, line), "") << file << ": " << line;
      ++files;
    }
  }
  EXPECT_GT(files, 100);
}

TEST(SourceRules, CatchWhatTheyBan) {
  const std::vector<std::pair<std::string, std::string>> offences{
      {"sim/a.h", R"(#include "model/data/page.h")"},
      {"properties/a.h", R"(#include "engine/operators/pipeline.h")"},
      {"scenarios/runner/a.h", R"(#include "engine/worker/worker.h")"},
      {"engine/worker/a.h", R"(#include "sim/cluster/world.h")"},
      {"engine/worker/a.h", R"(#include "engine/coordinator/schedule/stage.h")"},
      {"engine/committers/a.cpp", R"(#include "sim/cluster/provenance.h")"},
      {"scenarios/library/a.cpp", R"(#include "sim/kernel/time.h")"},
      {"scenarios/campaign/a.h", R"(#include "scenarios/query/load/query_scenario.h")"},
      {"scenarios/programs/process/a.cpp", R"(#include "scenarios/frontends/s3/gateway.h")"},
      {"engine/committers/fenced.cpp", R"(#include "engine/config/bugs/commits.h")"},
      {"faults/a.h", "#include <nlohmann/json.hpp>"},
      {"engine/a.cpp", "auto t = std::chrono::steady_clock::now();"},
      {"engine/a.cpp", "#include <thread>"},
      {"faults/a.cpp", "std::uniform_int_distribution<int> die;"},
      {"model/a.cpp", "std::unordered_map<int, int> m;"},
      {"sim/a.cpp", "std::set<const Host*> hosts;"}};
  for (const auto& [file, line] : offences)
    EXPECT_NE(objection(file, line), "") << file << ": " << line;
}

}  // namespace
}  // namespace revenant::testing
