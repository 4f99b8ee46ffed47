#include "tests/scenarios/program.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

// Debian's Selenium is for Debian's Python, which need not be the first on PATH.
TEST(BrowserSweeps, ThePagesWorkInChromium) {
  const Program program;
  if (program
          .run_script(
              {"sh", "-c", "command -v chromedriver && /usr/bin/python3 -c 'import selenium'"})
          .status != 0) {
    ASSERT_EQ(std::getenv("CI"), nullptr) << "Chromium and Selenium are not installed";
    GTEST_SKIP() << "./dev test installs Chromium and Selenium";
  }
  const Finished run =
      program.run_script({"/usr/bin/python3", "-B", "-m", "unittest", "discover", "-s",
                          source_path("tests/reports/browser"), "-p", "*_test.py"});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

}  // namespace
}  // namespace revenant::testing
