// No folders include each other, at any depth, and each can be taken in at a glance.

#include <map>
#include <numeric>
#include <set>
#include <sstream>
#include <vector>

#include "tests/support/matchers.h"
#include "tests/support/scratch_folder.h"

namespace revenant::testing {
namespace {

namespace fs = std::filesystem;

/// Which folders each one includes. A folder's own files count as one more of its subfolders.
class IncludeGraph {
 public:
  /// The edge is between the two folders in which the paths part.
  void add(const fs::path& file, const fs::path& header) {
    const fs::path from = file.parent_path();
    const fs::path to = header.parent_path();
    const auto [mine, theirs] = std::mismatch(from.begin(), from.end(), to.begin(), to.end());
    const fs::path shared = std::accumulate(from.begin(), mine, fs::path(), std::divides<>());
    if (from != to)
      edges_[mine == from.end() ? shared / "*" : shared / *mine].insert(
          theirs == to.end() ? shared / "*" : shared / *theirs);
  }

  /// The folders that include themselves through others.
  [[nodiscard]] std::vector<std::string> in_cycles() const {
    std::vector<std::string> found;
    for (const auto& [start, next] : edges_) {
      std::set<fs::path> reached;
      add_reachable(start, reached);
      if (reached.contains(start)) found.push_back(start);
    }
    return found;
  }

  [[nodiscard]] std::size_t size() const { return edges_.size(); }

 private:
  void add_reachable(const fs::path& from, std::set<fs::path>& reached) const {
    if (!edges_.contains(from)) return;
    for (const fs::path& to : edges_.at(from)) {
      if (reached.insert(to).second) add_reachable(to, reached);
    }
  }

  std::map<fs::path, std::set<fs::path>> edges_;
};

/// Relative to the project.
std::vector<fs::path> files_under(std::initializer_list<const char*> layers) {
  std::vector<fs::path> files;
  for (const char* layer : layers) {
    for (const auto& entry : fs::recursive_directory_iterator(source_path(layer))) {
      if (entry.path().extension() == ".h" || entry.path().extension() == ".cpp")
        files.push_back(entry.path().lexically_relative(source_path("")));
    }
  }
  return files;
}

TEST(Folders, NoneIncludeEachOther) {
  const std::string include = "#include \"";
  IncludeGraph graph;
  for (const fs::path& file :
       files_under({"sim", "model", "faults", "engine", "properties", "reports", "scenarios"})) {
    std::istringstream lines(content_of(source_path(file)));
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with(include) && line.find('/') != std::string::npos)
        graph.add(file, line.substr(include.size(), line.rfind('"') - include.size()));
    }
  }
  EXPECT_THAT(graph.in_cycles(), IsEmpty());
  EXPECT_GT(graph.size(), 50);
}

TEST(Folders, ACycleIsFoundAtAnyDepthAndThroughAParent) {
  const auto cycles_of = [](std::initializer_list<std::pair<const char*, const char*>> includes) {
    IncludeGraph graph;
    for (const auto& [file, header] : includes) graph.add(file, header);
    return graph.in_cycles();
  };
  EXPECT_THAT(cycles_of({{"a/b/c/x.h", "a/b/d/y.h"}, {"a/b/d/e/z.cpp", "a/b/c/x.h"}}),
              ElementsAre("a/b/c", "a/b/d"));
  EXPECT_THAT(cycles_of({{"a/x.cpp", "a/b/y.h"}, {"a/b/y.h", "a/z.h"}}), ElementsAre("a/*", "a/b"));
  EXPECT_THAT(cycles_of({{"a/x.h", "b/x.h"}, {"b/y.h", "c/x.h"}, {"c/y.h", "a/y.h"}}),
              ElementsAre("a", "b", "c"));
  EXPECT_THAT(cycles_of({{"a/x.cpp", "a/b/y.h"}, {"a/b/y.h", "a/c/z.h"}, {"a/c/z.h", "a/c/w.h"}}),
              IsEmpty());
}

TEST(Folders, HaveAtMostThirtySourceFiles) {
  std::map<fs::path, int> files;
  for (const fs::path& file : files_under(
           {"sim", "model", "faults", "engine", "properties", "reports", "scenarios", "tests"}))
    ++files[file.parent_path()];
  for (const auto& [folder, count] : files) EXPECT_LE(count, 30) << folder;
  EXPECT_GT(files.size(), 50);
}

}  // namespace

}  // namespace revenant::testing
