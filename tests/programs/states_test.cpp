// Which states of a table are read, and what counts as one.

#include "tests/programs/program_rig.h"

namespace revenant::testing {
namespace {

class TableStates : public ProgramRig {
 protected:
  Finished replay_of(const char* manner, const std::vector<std::string>& words = {}) {
    write_scenario({"slots.py", manner}, {{"check", nullptr}});
    return replay(words);
  }
};

TEST_F(TableStates, RowsThatArePublishedAndWithdrawnBreakNoZombie) {
  const Finished run = replay_of("withdraws");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("✗ no-zombie: write-1 was reported as failed, and took effect"),
                    HasSubstr("readers now get write-1 [1, 2]")));
}

// A replay makes its run twice, and the writer changes four objects.
TEST_F(TableStates, OnlyAChangeThatMattersIsReadAndOnlyOnce) {
  EXPECT_EQ(replay_of("steady").status, 0);
  EXPECT_THAT(notes(), ElementsAre("read reader", "metadata yes Thu, 02 Jan 2025 00:00:00 GMT",
                                   "read reader"));
}

TEST_F(TableStates, OneProcessReadsThemAllIfItsReadIsStatelessInFact) {
  const auto processes = [&] {
    std::set<std::string> lines;
    for (const std::string& line : notes()) {
      if (line.starts_with("process")) lines.insert(line);
    }
    return lines.size();
  };
  EXPECT_EQ(replay_of("stateless").status, 0);
  EXPECT_EQ(processes(), 1);
  EXPECT_EQ(replay_of("remembers").status, 0);
  EXPECT_EQ(processes(), 2);
}

TEST_F(TableStates, NoneIsReadIfNoPropertyGoesByThem) {
  EXPECT_EQ(replay_of("steady", {"--set=check=live"}).status, 0);
  EXPECT_THAT(notes(), IsEmpty());
}

TEST_F(TableStates, WhatAReaderWaitsOutIsNoState) {
  for (const char* manner : {"locks", "gives-up", "refuses"}) {
    const Finished run = replay_of(manner);
    EXPECT_EQ(run.status, 0) << run.out;
    EXPECT_THAT(run.out, HasSubstr("creates lock; readers now get no answer"));
  }
  EXPECT_THAT(replay_of("ignores-lock").out, StartsWith("✗ atomic: write-1 took effect in part"));
}

TEST_F(TableStates, AReaderThatDiesOfAPassingStateBreaksDurable) {
  EXPECT_THAT(replay_of("breaks").out,
              AllOf(StartsWith("✗ durable: after a change by write-1, the table cannot be read"),
                    HasSubstr("JSONDecodeError")));
}

TEST_F(TableStates, TheTableIsReadAgainAfterAJump) {
  EXPECT_THAT(
      replay_of(
          "expires",
          {R"(--set=committer.operations=[{"do": "write", "keys": [1]}, {"do": "jump", "for": "8d"}])"})
          .out,
      HasSubstr("✗ durable: the table cannot be read: expired"));
}

TEST_F(TableStates, WithAnotherServiceOnlyTheLastIsReadAndTheRestIsNotTested) {
  EXPECT_THAT(replay_of("ignores-lock", {"--set=committer.network=host"}).out,
              AllOf(HasSubstr("held       commits-once, live"), HasSubstr("read only at the end")));
}

}  // namespace
}  // namespace revenant::testing
