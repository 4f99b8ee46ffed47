#include <regex>
#include <set>
#include <sstream>

#include "tests/support/matchers.h"
#include "tests/support/scratch_folder.h"

namespace revenant::testing {
namespace {

/// As GitHub makes them of the headings.
std::set<std::string> anchors_of(const std::filesystem::path& page) {
  std::set<std::string> anchors;
  std::istringstream lines(content_of(page));
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with('#')) continue;
    std::string anchor;
    for (const unsigned char letter : line.substr(line.find(' ') + 1)) {
      if (letter == ' ') anchor += '-';
      if (std::isalnum(letter) != 0 || letter == '-' || letter == '_')
        anchor += static_cast<char>(std::tolower(letter));
    }
    anchors.insert(anchor);
  }
  return anchors;
}

TEST(Docs, EveryLinkLeadsSomewhereAndTheReadmeLinksEveryPage) {
  const std::string readme = content_of(source_path("README.md"));
  std::vector<std::filesystem::path> pages{source_path("README.md"), source_path("CHANGELOG.md"),
                                           source_path("docs/generated/matrix.md")};
  for (const auto& entry : std::filesystem::directory_iterator(source_path("docs"))) {
    if (entry.path().extension() != ".md") continue;
    pages.push_back(entry.path());
    EXPECT_NE(readme.find("(docs/" + entry.path().filename().string()), std::string::npos)
        << entry.path();
  }
  const std::regex link(R"(\]\(([^):# ]*)#?([^): ]*)\))");
  int links = 0;
  for (const std::filesystem::path& page : pages) {
    const std::string text = content_of(page);
    for (std::sregex_iterator each(text.begin(), text.end(), link), end; each != end;
         ++each, ++links) {
      const auto target = each->length(1) == 0 ? page : page.parent_path() / each->str(1);
      EXPECT_TRUE(exists(target) &&
                  (each->length(2) == 0 || anchors_of(target).contains(each->str(2))))
          << page << ": " << each->str();
    }
  }
  EXPECT_GT(links, 100);
}

}  // namespace
}  // namespace revenant::testing
