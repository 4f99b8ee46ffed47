#include <deque>
#include <map>
#include <stdexcept>

#include "sim/cluster/fiber_group.h"
#include "sim/kernel/wait_report.h"
#include "tests/support/matchers.h"
#include "tests/support/seeded_property.h"
#include "tests/support/small_world.h"

namespace revenant::testing {
namespace {

TEST(Durations, ReadBackWhatWasWritten) {
  check_property(500, [](std::int32_t micros, bool whole_milliseconds) {
    const sim::Duration duration{std::int64_t{micros} * (whole_milliseconds ? 1000 : 1)};
    RC_ASSERT(sim::parse_duration(sim::format_duration(duration)) == duration);
  });
  EXPECT_EQ(sim::parse_duration("1.5m"), 90s);
  for (const char* text : {"10", "s", "1e3s", "nans", "10 years", "400d"})
    EXPECT_FALSE(sim::parse_duration(text)) << text;
}

TEST(Randomness, AnExtraDrawElsewhereMovesNothing) {
  const auto draws = [](bool with_extra) {
    SmallWorld small;
    std::vector<std::uint64_t> drawn;
    small.start("host", [&](sim::Process& process) {
      drawn.push_back(process.random("coin").next());
      if (with_extra) {
        process.random("die").next();
        const sim::InScope scope(process, "elsewhere");
        process.random("coin").next();
      }
      drawn.push_back(process.random("coin").next());
    });
    small.run();
    return drawn;
  };
  EXPECT_EQ(draws(true), draws(false));
  EXPECT_NE(draws(false)[0], draws(false)[1]);
}

TEST(Randomness, IsEvenOverConsecutiveSeeds) {
  std::map<std::int64_t, int> counts;
  for (std::uint64_t seed = 0; seed < 60'000; ++seed)
    ++counts[sim::Random(sim::Seed{seed}, "die").between(1, 6)];
  ASSERT_EQ(counts.size(), 6);
  for (const auto& [face, count] : counts) EXPECT_NEAR(count, 10'000, 400) << face;
}

TEST(Fibers, KeepTheirOwnExceptionWhileTheySleepInACatch) {
  SmallWorld small;
  std::vector<std::string> rethrown;
  for (const auto& [name, nap] : {std::pair{"first", 1s}, std::pair{"second", 2s}}) {
    small.start(name, [&, name = name, nap = nap](sim::Process& process) {
      rethrown.push_back(message_of<std::runtime_error>([&] {
        try {
          throw std::runtime_error(name);
        } catch (const std::runtime_error&) {
          process.sleep(nap);
          throw;
        }
      }));
    });
  }
  small.run();
  EXPECT_THAT(rethrown, ElementsAre("first", "second"));
}

TEST(Fibers, AGroupUnwindsItsChildrenBeforeItsOwnerGoesOn) {
  SmallWorld small;
  const auto held = std::make_shared<int>();
  bool child_woke = false;
  long holders_after = 0;
  small.start("host", [&](sim::Process& process) {
    {
      sim::FiberGroup group(process);
      group.spawn("child", [&] {
        const auto share = std::make_unique<std::shared_ptr<int>>(held);
        process.sleep(1h);
        child_woke = true;
      });
      process.sleep(1s);
      EXPECT_EQ(held.use_count(), 2);
    }
    holders_after = held.use_count();
  });
  small.run();
  EXPECT_EQ(holders_after, 1);
  EXPECT_FALSE(child_woke);
  EXPECT_EQ(small.now(), 1s);
}

TEST(Fibers, AFailedAssertionEndsTheRunAndNamesItsPlace) {
  SmallWorld small;
  small.start("host", [](sim::Process&) { sim::check(false, "pigs fly"); });
  EXPECT_THAT(message_of<sim::CheckFailed>([&] { small.run(); }),
              HasSubstr("pigs fly (tests/sim/kernel_test.cpp:"));
}

TEST(StuckRun, SaysWhoWaitsForWhomAndFindsTheCycle) {
  SmallWorld small;
  sim::Signal never;
  const sim::Fiber* left = nullptr;
  const sim::Fiber* right = nullptr;
  sim::Scheduler& scheduler = small.world.scheduler();
  small.start("idler",
              [&](sim::Process& process) { process.wait(never, "Godot", [] { return false; }); });
  small.start("left", [&](sim::Process&) {
    left = &scheduler.current();
    scheduler.block({.what = "a fork", .holder = &right});
  });
  small.start("right", [&](sim::Process&) {
    right = &scheduler.current();
    scheduler.block({.what = "a knife", .holder = &left});
  });
  EXPECT_EQ(scheduler.run_until(sim::kNever), sim::Scheduler::Stop::nothing_to_do);
  EXPECT_EQ(sim::describe_waits(scheduler),
            "cycle: left [left] waits for a fork from right [right]\n"
            "cycle: right [right] waits for a knife from left [left]\n"
            "idler [idler] waits for Godot");
}

struct Question {
  static constexpr sim::Operation kOperation{"an answer", 0};
  using Reply = int;
};

TEST(StuckRun, FollowsACallToTheFiberThatServesItAndNotToOneThatWasGivenUp) {
  // The second handler takes the oracle's first fiber if that has ended, so both orders come up.
  for (const auto lingers : {500ms, 5000ms}) {
    SmallWorld small;
    sim::Scheduler& scheduler = small.world.scheduler();
    const sim::Fiber* asker = nullptr;
    int asked = 0;
    const sim::Host& oracle = small.start("oracle", [&](sim::Process& process) {
      process.serve<Question>([&](const Question&) {
        scheduler.block({.what = ++asked == 1 ? "a sign" : "a fee", .holder = &asker});
        return 0;
      });
      process.sleep(lingers);
    });
    small.start("asker", [&](sim::Process& process) {
      asker = &scheduler.current();
      for (const auto max_wait : {1s, 60s})
        std::ignore = process.call(oracle.id(), Question{}, max_wait);
    });
    scheduler.run_until(sim::Instant{10s});
    EXPECT_EQ(sim::describe_waits(scheduler),
              "cycle: asker [asker] waits for an answer from oracle [asker]\n"
              "cycle: oracle [asker] waits for a fee from asker [asker]\n"
              "oracle [asker] waits for a sign from asker [asker]");
  }
}

TEST(StuckRun, DoesNotTakeAReusedFiberForTheServerThatItWas) {
  SmallWorld small;
  sim::Scheduler& scheduler = small.world.scheduler();
  constexpr std::uint64_t kCall = 7;
  small.start("asker", [&](sim::Process&) { scheduler.block({.what = "a reply", .call = kCall}); });
  small.start("server", [&](sim::Process&) { scheduler.current().serves = kCall; });
  scheduler.run_until(sim::Instant{1s});
  small.start("idler", [&](sim::Process&) { scheduler.block({.what = "Godot"}); });
  scheduler.run_until(sim::Instant{2s});
  EXPECT_EQ(sim::describe_waits(scheduler),
            "asker [asker] waits for a reply\nidler [idler] waits for Godot");
}

}  // namespace
}  // namespace revenant::testing
