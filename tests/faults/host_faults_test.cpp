#include "tests/support/matchers.h"
#include "tests/support/plans.h"
#include "tests/support/small_world.h"

namespace revenant::testing {
namespace {

using faults::FaultKind;

struct Note {
  static constexpr sim::Operation kOperation{"note", sim::Operation::kWrites};
  using Reply = sim::Done;
  int number = 0;
};

/// A client sends the notes 1, 2 and 3 to a server, once each, and waits a second for each reply.
struct Correspondence : SmallWorld {
  explicit Correspondence(faults::Plan plan) : SmallWorld(std::move(plan)) {
    server = start("server", [this](sim::Process& process) {
               ++boots;
               process.serve<Note>([this](const Note& note) {
                 received.push_back(note.number);
                 received_at.push_back(now());
                 return sim::Done{};
               });
             }).id();
    start("client", [this](sim::Process& process) { send_notes(process); });
    run();
    EXPECT_THAT(executor.unreached(), IsEmpty());
  }

  void send_notes(sim::Process& process) {
    struct Farewell {
      sim::Process& process;
      sim::HostId server;
      bool polite = false;
      ~Farewell() {
        if (!polite) std::ignore = process.call(server, Note{99}, 1s);
      }
    } farewell{process, server};
    for (const int number : {1, 2, 3}) {
      if (process.call(server, Note{number}, 1s)) answered.push_back(number);
    }
    farewell.polite = true;
    clock_at_end = process.now().time_since_epoch() - now();
  }

  sim::HostId server{};
  int boots = 0;
  std::vector<int> received;
  std::vector<sim::Duration> received_at;
  std::vector<int> answered;
  sim::Duration clock_at_end{};  ///< How far the client's clock is ahead.
};

TEST(HostFaults, ACrashCleansNothingUpButItsRequestInFlightLands) {
  const Correspondence run(
      {{.kind = FaultKind::delay, .at = before("client", "note", 1), .until = {1min}},
       {.kind = FaultKind::crash, .at = before("client", "note", 2)}});
  EXPECT_THAT(run.received, ElementsAre(1));
  EXPECT_THAT(run.answered, IsEmpty());
}

TEST(HostFaults, ACrashAfterTheEffectLosesTheReply) {
  const Correspondence run(
      {{.kind = FaultKind::crash, .at = after("client", "note", 2), .host = "server"}});
  EXPECT_THAT(run.received, ElementsAre(1, 2));
  EXPECT_THAT(run.answered, ElementsAre(1));
}

TEST(HostFaults, ARestartedHostBootsAgain) {
  const Correspondence run(
      {{FaultKind::restart, on_arrival("client", "note", 2), "server", {500ms}}});
  EXPECT_EQ(run.boots, 2);
  EXPECT_THAT(run.received, ElementsAre(1, 3));
}

TEST(HostFaults, APausedHostHandlesItsBacklogWhenItWakes) {
  const Correspondence run({{FaultKind::pause,
                             on_arrival("client", "note", 1),
                             "server",
                             {.at = before("client", "note", 3)}}});
  EXPECT_THAT(run.received, ElementsAre(1, 2, 3));
  EXPECT_THAT(run.answered, ElementsAre(3));
}

TEST(HostFaults, AWokenActorMakesItsNextCallsAtOnceAndWaitsAgain) {
  const Correspondence run({{.kind = FaultKind::pause,
                             .at = before("client", "note", 1),
                             .until = {10s},
                             .then = faults::Burst{2, {20s}}}});
  ASSERT_THAT(run.answered, ElementsAre(1, 2, 3));
  EXPECT_EQ(run.received_at[0], 10s);
  EXPECT_EQ(run.received_at[1], 10s);
  EXPECT_GT(run.received_at[2], 30s);
}

TEST(HostFaults, AReleaseThatIsNeverReachedFiresAtCalm) {
  Correspondence run({{.kind = FaultKind::pause,
                       .at = before("client", "note", 2),
                       .until = {.at = before("nobody", "note")}}});
  EXPECT_THAT(run.answered, ElementsAre(1));
  run.executor.calm();
  run.run();
  EXPECT_THAT(run.answered, ElementsAre(1, 2, 3));
}

TEST(HostFaults, ASlowHostTakesLonger) {
  const Correspondence usual({});
  const Correspondence slow({{.kind = FaultKind::slow_host,
                              .at = before("client", "note"),
                              .host = "server",
                              .factor = 50}});
  EXPECT_EQ(slow.received_at.at(2), 50 * usual.received_at.at(2));
}

TEST(HostFaults, ASlowdownThatEndsLeavesAnEarlierOneInForce) {
  const faults::Fault lasting{
      .kind = FaultKind::slow_host, .at = before("client", "note"), .factor = 50};
  const faults::Fault brief{.kind = FaultKind::slow_host,
                            .at = on_arrival("client", "note"),
                            .until = {0s},
                            .factor = 50};
  EXPECT_EQ(Correspondence({lasting, brief}).received_at, Correspondence({lasting}).received_at);
}

TEST(HostFaults, AClockCanJumpAndDrift) {
  EXPECT_EQ(Correspondence(
                {{.kind = FaultKind::clock_offset, .at = before("client", "note"), .offset = -7s}})
                .clock_at_end,
            -7s);
  const Correspondence fast(
      {{.kind = FaultKind::clock_drift, .at = before("client", "note"), .drift_ppm = 1'000'000},
       {.kind = FaultKind::drop, .at = before("client", "note", 2)}});
  EXPECT_LT(fast.received_at.at(1), 504ms);  // Its time-out of a second took half that.
  EXPECT_GT(fast.clock_at_end, 500ms);
}

TEST(NetworkFaults, APartitionCutsTheWaysThatItNames) {
  const faults::Release until{.at = before("client", "note", 3)};
  const Correspondence both({{.kind = FaultKind::partition,
                              .at = before("client", "note", 2),
                              .until = until,
                              .peers = "server"}});
  EXPECT_THAT(both.received, ElementsAre(1, 3));
  const Correspondence deaf({{.kind = FaultKind::one_way_partition,
                              .at = before("client", "note", 2),
                              .until = until,
                              .inbound = true}});
  EXPECT_THAT(deaf.received, ElementsAre(1, 2, 3));
  EXPECT_THAT(deaf.answered, ElementsAre(1, 3));
  const Correspondence elsewhere(
      {{.kind = FaultKind::partition, .at = before("client", "note"), .peers = "client"}});
  EXPECT_THAT(elsewhere.answered, ElementsAre(1, 2, 3));
}

TEST(NetworkFaults, DropDuplicateAndReorder) {
  EXPECT_THAT(Correspondence({{FaultKind::drop, before("client", "note", 2)}}).received,
              ElementsAre(1, 3));
  EXPECT_THAT(Correspondence({{FaultKind::drop, after("client", "note", 2)}}).answered,
              ElementsAre(1, 3));
  EXPECT_THAT(Correspondence({{FaultKind::duplicate, before("client", "note", 2)}}).received,
              UnorderedElementsAre(1, 2, 2, 3));
  EXPECT_THAT(Correspondence({{FaultKind::reorder, before("client", "note", 1)}}).received,
              ElementsAre(2, 1, 3));
}

TEST(NetworkFaults, OneDelayLeavesTheOtherLatenciesAlone) {
  const Correspondence usual({});
  const Correspondence delayed(
      {{.kind = FaultKind::delay, .at = before("client", "note"), .until = {300ms}}});
  EXPECT_EQ(delayed.received_at.at(0), 300ms);
  EXPECT_EQ(delayed.received_at.at(2) - delayed.received_at.at(0),
            usual.received_at.at(2) - usual.received_at.at(0));
}

}  // namespace
}  // namespace revenant::testing
