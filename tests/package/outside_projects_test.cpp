#include <sstream>

#include <fmt/core.h>
#include <sys/wait.h>

#include "reports/text/terminal_text.h"
#include "tests/programs/program_rig.h"
#include "tests/support/background_process.h"

namespace revenant::testing {
namespace {

namespace fs = std::filesystem;

/// Uses Revenant as its users do: from a shell, in a folder outside the repository. A conda
/// environment is on PATH if there is one, and must not disturb the builds.
class OutsideProjectSweeps : public SdkRig {
 protected:
  void SetUp() override {}

  /// Runs `line` in `folder` of the scratch folder, and returns what it printed.
  std::string shell(const std::string& folder, const std::string& line, int status = 0) {
    const std::string prefix = reports::shell_word(program.folder.path("prefix"));
    program.folder.write("log", "");
    const pid_t child = start_in_background(
        program.folder,
        {"bash", "-c",
         fmt::format(
             "unset GTEST_TOTAL_SHARDS GTEST_SHARD_INDEX; export CMAKE_PREFIX_PATH={0} "
             "PYTHONPATH={0}/share/revenant/python PATH={0}/bin:$PATH; mkdir -p {1}; cd {1}; {2}",
             prefix, folder, line)},
        {});
    int ending = 0;
    waitpid(child, &ending, 0);
    std::string log = content_of(program.folder.path("log"));
    EXPECT_EQ(WIFEXITED(ending) ? WEXITSTATUS(ending) : -1, status) << line << '\n' << log;
    return log;
  }

  void install() { shell(".", "cmake --install " + build_folder() + " --prefix prefix"); }

  static std::string build_folder() {
    return reports::shell_word(fs::path(REVENANT_PROGRAM).parent_path().string());
  }

  /// Saves the files and runs the commands of one section of a page. Returns what they print.
  std::string follow_tutorial(const std::string& heading, const char* path = "docs/tutorial.md") {
    const std::string page = content_of(source_path(path));
    const std::size_t start = page.find("\n## " + heading);
    std::istringstream lines(page.substr(start, page.find("\n## ", start + 1) - start));
    std::string printed;
    std::string lead;
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with("```")) {
        if (!line.empty()) lead = line;
      } else if (const std::string block = read_block(lines); line == "```sh") {
        printed += run_block(block);
      } else if (line != "```") {
        const std::size_t end = lead.rfind('`');
        const std::size_t name = lead.rfind('`', end - 1) + 1;
        fs::create_directories(program.folder.path("tutorial"));
        program.folder.write("tutorial/" + lead.substr(name, end - name), block);
      } else {
        expect_printed(block, printed);
      }
    }
    return printed;
  }

  /// A story is shown as it is printed, but for the ends of long lines.
  static void expect_printed(const std::string& block, const std::string& printed) {
    std::istringstream shown(block);
    for (std::string told; std::getline(shown, told);)
      EXPECT_THAT(printed, HasSubstr(told.substr(0, told.find("…"))));
  }

  static void expect_the_readmes_story(const std::string& printed) {
    const std::string readme = content_of(source_path("README.md"));
    std::istringstream lines(readme.substr(readme.find("✗ commits-once")));
    expect_printed(read_block(lines), printed);
  }

  /// The project in `folder` is the shipped example, built.
  void expect_own_flaws_found(const std::string& folder) {
    EXPECT_THAT(
        shell(folder,
              "build/own-revenant explore receipts.json --set committer.on_conflict=give-up --set "
              R"('faults={"kinds":["lost-reply"]}')",
              1),
        AllOf(HasSubstr("✗ abortable"), HasSubstr("FAULT the reply to the 1st s3.put")));
    EXPECT_THAT(shell(folder, "build/own-revenant replay revenant-out/abortable-1.json", 1),
                HasSubstr("the digest is the one in the case"));
  }

 private:
  static std::string read_block(std::istream& lines) {
    std::string block;
    for (std::string line; std::getline(lines, line) && line != "```";) block += line + '\n';
    return block;
  }

  std::string run_block(const std::string& block) {
    std::string printed;
    std::istringstream commands(block);
    for (std::string command; std::getline(commands, command);)
      printed += shell("tutorial", command, command.ends_with("# exits 1") ? 1 : 0);
    return printed;
  }
};

TEST_F(OutsideProjectSweeps, GettingStartedEndsInAShrunkCase) {
  install();
  EXPECT_THAT(follow_tutorial("A first sweep", "docs/getting-started.md"),
              AllOf(HasSubstr("faults to 1"), HasSubstr("the digest is the one in the case")));
}

TEST_F(OutsideProjectSweeps, TheTutorialInCppEndsInAShrunkCase) {
  install();
  EXPECT_THAT(follow_tutorial("In C++"), AllOf(HasSubstr("✗ no-zombie"), HasSubstr("faults to 1")));
}

TEST_F(OutsideProjectSweeps, TheTutorialForProgramsEndsInAShrunkCase) {
  require_installed("python");
  if (IsSkipped() || HasFailure()) return;
  install();
  EXPECT_THAT(follow_tutorial("As a program"),
              AllOf(HasSubstr("✗ no-zombie"), HasSubstr("run without that fault, it passes")));
}

TEST_F(OutsideProjectSweeps, TheTutorialForProgramsThatKeepATableEndsInAFailingPytest) {
  require_installed("python");
  if (IsSkipped() || HasFailure()) return;
  install();
  const std::string printed = follow_tutorial("A table library");
  EXPECT_THAT(printed, HasSubstr("1 failed"));
  expect_the_readmes_story(printed);
}

TEST_F(OutsideProjectSweeps, TheInstalledExampleBuildsAndFindsItsFlaws) {
  install();
  shell(".",
        "revenant run prefix/share/revenant/orders.json --seeds 5 && mv "
        "prefix/share/revenant/own-code own");
  shell("own", "cmake -G Ninja -B build && cmake --build build --parallel 2");
  expect_own_flaws_found("own");
  shell("own", "build/own-tests");
  const std::string failure =
      shell("own", "build/own-tests --gtest_also_run_disabled_tests --gtest_filter='*Needs*'", 1);
  EXPECT_THAT(failure, AllOf(HasSubstr("✗ credited-once"), HasSubstr("FAULT")));
  const std::size_t hint = failure.find("REVENANT_SEED=");
  ASSERT_NE(hint, std::string::npos) << failure;
  EXPECT_THAT(shell("own",
                    "GTEST_ALSO_RUN_DISABLED_TESTS=1 " +
                        failure.substr(hint, failure.find('\n', hint) - hint),
                    1),
              AllOf(HasSubstr(" 1 run,"), HasSubstr("✗ credited-once")));
}

class OutsideProjectLongSweeps : public OutsideProjectSweeps {};

// The clone is of the files as they are now, committed or not.
TEST_F(OutsideProjectLongSweeps, TheExampleBuildsFromAGitUrlWithoutOurTests) {
  shell("origin",
        fmt::format(
            "cp -r "
            "{}/{{CMakeLists.txt,sim,model,faults,engine,properties,reports,scenarios,tests}} . && "
            "git init -q -b main && git add . && git -c user.name=test -c user.email=test@invalid "
            "commit -qm copy && "
            "cp -r scenarios/library/own-code ../own",
            reports::shell_word(REVENANT_SOURCE_DIR)));
  shell("own", "cmake -G Ninja -B build -DREVENANT_GIT=file://$PWD/../origin");
  shell("own", "cmake --build build --parallel 2 --target own-revenant");
  EXPECT_THAT(shell("own", "ninja -C build -t targets all"),
              AllOf(HasSubstr("revenant_sim"), Not(HasSubstr("revenant_tests"))));
  expect_own_flaws_found("own");
}

TEST_F(OutsideProjectLongSweeps, TheWheelLeadsToTheReadmesStoryWithOnlyItsOwnLibraries) {
  require_installed("python");
  if (IsSkipped() || HasFailure()) return;
  shell(".", fmt::format("python3 -m venv --system-site-packages prefix && prefix/bin/pip install "
                         "--no-index \"$({}/dev package | grep whl)\"",
                         reports::shell_word(REVENANT_SOURCE_DIR)));
  EXPECT_EQ(shell(".",
                  "ldd prefix/lib/python*/site-packages/revenant/bin/revenant | grep '=>' | "
                  "grep -vE 'revenant.libs|lib(c|m|z|resolv|gcc_s|stdc..).so'",
                  1),
            "");
  expect_the_readmes_story(
      shell("new", "revenant init table && revenant run table.json --seeds 10", 1));
}

TEST_F(OutsideProjectSweeps, TheDebianPackageHoldsTheCommandExamplesAndOnlyThePublicHeaders) {
  shell(".", fmt::format("cpack --config {}/CPackConfig.cmake -B . -D "
                         "CPACK_DEBIAN_COMPRESSION_TYPE=zstd && dpkg-deb -x revenant_*.deb root",
                         build_folder()));
  shell(".",
        "root/usr/bin/revenant run root/usr/share/revenant/small.json --seeds 5 && find root -name "
        "RevenantConfig.cmake | grep .");
  EXPECT_THAT(shell(".", "dpkg-deb -f revenant_*.deb Depends"),
              AllOf(HasSubstr("libc6"), HasSubstr("libmicrohttpd-dev")));
  EXPECT_EQ(shell("root/usr/include", "echo */*"),
            "revenant/actor.h revenant/committer.h revenant/gtest.h revenant/job.h revenant/main.h "
            "revenant/property.h "
            "revenant/protocol.h revenant/registry.h revenant/result.h revenant/store.h "
            "revenant/sweep.h\n");
}

}  // namespace
}  // namespace revenant::testing
