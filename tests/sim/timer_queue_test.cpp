#include "sim/kernel/timer_queue.h"

#include <map>
#include <optional>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "sim/kernel/scheduler.h"
#include "tests/support/seeded_property.h"

namespace revenant::testing {
namespace {

TEST(TimerQueue, AgreesWithASortedMapAsTimersAreArmedMovedCancelledAndDestroyed) {
  using Step = std::tuple<std::uint8_t, std::uint8_t, std::uint8_t>;
  check_property(300, [](const std::vector<Step>& steps) {
    sim::TimerQueue queue;
    std::array<std::optional<sim::Alarm>, 11> alarms;
    std::map<std::pair<sim::Instant, std::uint64_t>, sim::Timer*> armed;
    for (const auto& [action, which, time] : steps) {
      const std::uint64_t number = which % alarms.size();
      std::optional<sim::Alarm>& alarm = alarms.at(number);
      if (!alarm) alarm.emplace([] {});
      std::erase_if(armed, [&](const auto& entry) { return entry.second == &*alarm; });
      if (action % 4 == 0) {
        alarm.reset();
      } else if (action % 4 == 1) {
        alarm->disarm();
      } else {
        const sim::Instant due{sim::Duration{time % 8}};
        queue.arm(*alarm, due, number << 32U);
        armed[{due, number}] = &*alarm;
      }
      // Looking corrects the leaves, so some steps go without.
      if (time % 3 == 0) continue;
      RC_ASSERT(queue.first() == (armed.empty() ? nullptr : armed.begin()->second));
      if (!armed.empty())
        RC_ASSERT(sim::TimerQueue::due(*queue.first()) == armed.begin()->first.first);
    }
  });
}

TEST(TimerQueue, ThousandsOfTimersFireOnceEachAndInOrder) {
  sim::Scheduler scheduler(sim::Seed{1});
  std::deque<sim::Alarm> alarms;
  std::vector<sim::Instant> fired;
  std::vector<sim::Instant> expected;
  for (std::uint64_t i = 0; i < 5000; ++i) {
    expected.emplace_back(sim::Duration{i * 7919 % 1000});
    scheduler.arm(alarms.emplace_back([&] { fired.push_back(scheduler.now()); }), expected.back(),
                  i);
  }
  EXPECT_EQ(scheduler.run_until(sim::kNever), sim::Scheduler::Stop::nothing_to_do);
  std::sort(expected.begin(), expected.end());
  EXPECT_EQ(fired, expected);
}

}  // namespace
}  // namespace revenant::testing
