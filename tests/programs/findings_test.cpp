// Each finding of docs/findings.md: its case still shows it, and so does a real server.

#include "tests/conformance/s3_server.h"
#include "tests/programs/program_rig.h"

namespace revenant::testing {
namespace {

std::vector<std::string> stored_findings() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("docs/findings")))
    names.push_back(entry.path().stem());
  std::ranges::sort(names);
  return names;
}

class FindingSweeps : public SdkRig, public ::testing::WithParamInterface<std::string> {
 protected:
  static std::string python_folder() {
    const std::string library = GetParam().substr(0, GetParam().find('-'));
    return source_path("build/" + (library == "delta" ? "python" : library) + "/bin");
  }
};

TEST_P(FindingSweeps, HasACaseThatBreaksItsProperty) {
  const std::string file = "findings/" + GetParam() + ".json";
  EXPECT_THAT(content_of(source_path("docs/findings.md")), HasSubstr('(' + file + ')'));
  const ScopedVariable path("PATH", python_folder() + ':' + std::getenv("PATH"));
  const std::string stored = source_path("docs/" + file);
  const Finished run = program.run({"replay", stored, "--allow-command"});
  EXPECT_EQ(run.status, 1) << run.out << run.err;
  EXPECT_THAT(
      run.out,
      StartsWith("✗ " + nlohmann::json::parse(content_of(stored))["property"].get<std::string>()));
}

using FindingLongSweeps = FindingSweeps;

TEST_P(FindingLongSweeps, ShowsOnMinioWithoutTheSimulator) {
  const TestLogin login;
  const auto& endpoint = S3Server::named("MinIO").endpoint();
  const Finished run = program.run_script({python_folder() + "/python3", "-B",
                                           source_path("tests/findings/confirm.py"), GetParam(),
                                           endpoint.url, endpoint.bucket});
  EXPECT_THAT(run.out, HasSubstr("confirmed")) << run.err;
}

INSTANTIATE_TEST_SUITE_P(Stored, FindingSweeps, ::testing::ValuesIn(stored_findings()));
INSTANTIATE_TEST_SUITE_P(Stored, FindingLongSweeps, ::testing::ValuesIn(stored_findings()));

}  // namespace
}  // namespace revenant::testing
