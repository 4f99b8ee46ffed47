#include "reports/story/story.h"
#include "reports/text/terminal_text.h"
#include "tests/support/matchers.h"
#include "tests/support/plans.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

TEST(TerminalText, SpellsOutControlCharacters) {
  EXPECT_EQ(reports::printable("é\x1b[2J\r\xc2\x9b\n"), "é\\x1b[2J\\x0d\\u009b\n");
}

TEST(TerminalText, QuotesWordsForAShell) {
  EXPECT_EQ(reports::shell_word("cluster.workers=4"), "cluster.workers=4");
  EXPECT_EQ(reports::shell_word("sql=SELECT 'a' $(x)"), R"('sql=SELECT '\''a'\'' $(x)')");
  EXPECT_EQ(reports::shell_word("a\n'b"), R"($'a\x0a\x27b')");
}

TEST(Story, TellsOnlyTheUnitThatBroke) {
  const QueryRun run =
      simulate(orders({"committer=lifespan-rename", "committer.write_mode=direct-to-target",
                       "cluster.workers=8"}),
               {{.kind = faults::FaultKind::pause,
                 .at = before(attempt_scope(3, 0) + " / commit", "s3.copy"),
                 .until = {.at = after(attempt_scope(3, 1) + " / commit", "s3.delete")}}});
  ASSERT_THAT(run.violations(), Contains(StartsWith("no-zombie")));
  std::vector<std::string> lines;
  for (const reports::StoryLine& line : reports::tell_story(run, &run.outcome.violations.front())) {
    lines.push_back((line.is_breach ? "! " : "") + line.text);
  }
  EXPECT_THAT(
      lines,
      AllOf(Contains(StartsWith("FAULT pauses before the 1st s3.copy of attempt 3.0")),
            Contains("gives up on worker-3: it has been silent for too long; rewinds unit 3"),
            Contains("accepts attempt 3.1"), Contains(StartsWith("! zombie attempt 3.0 puts")),
            Not(Contains(HasSubstr("attempt 2.0")))));
  EXPECT_LE(lines.size(), 15);
}

}  // namespace
}  // namespace revenant::testing
