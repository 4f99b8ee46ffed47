#include "sim/cluster/schedule.h"

#include <set>

#include <gmock/gmock.h>

#include "tests/support/matchers.h"
#include "tests/support/small_world.h"

namespace revenant::testing {
namespace {

sim::KnobValues only(const sim::Knob& knob, std::int64_t value) {
  sim::KnobValues values;
  values.set(knob, value);
  return values;
}

TEST(Schedule, AFewScopesGetDelaysWithAHeavyTail) {
  const sim::Schedule schedule(sim::Seed{1}, only(sim::schedule_knobs::slow_scopes, 100'000));
  std::set<std::uint64_t> slow;
  std::vector<sim::Duration> delays;
  for (std::uint64_t point = 0; point < 20'000; ++point) {
    const sim::Duration delay = schedule.arrival({}, point % 200, point, 1, 2).time_since_epoch();
    if (delay == 0s) continue;
    slow.insert(point % 200);
    delays.push_back(delay);
  }
  ASSERT_THAT(slow.size(), AllOf(::testing::Gt(8), ::testing::Lt(35)));
  EXPECT_EQ(delays.size(), 100 * slow.size());
  std::sort(delays.begin(), delays.end());
  EXPECT_GT(delays.back(), 30 * delays[delays.size() / 2]);
  EXPECT_LE(delays.back().count(), sim::schedule_knobs::kLongestHoldUp);
}

TEST(Schedule, SomeHostsStallAndAreReleasedOneByOne) {
  const sim::Schedule schedule(sim::Seed{1}, only(sim::schedule_knobs::stall, 100'000));
  std::set<sim::Instant> releases;
  for (std::uint64_t host = 0; host < 60; ++host) {
    const sim::Instant first = schedule.arrival(sim::Instant{1ms}, 0, 1, host, host);
    if (first == sim::Instant{1ms}) continue;
    EXPECT_EQ(schedule.arrival(sim::Instant{40ms}, 0, 2, host, host), first);
    EXPECT_LE(first, sim::Instant{100ms});
    releases.insert(first);
  }
  EXPECT_THAT(releases.size(), AllOf(::testing::Gt(10), ::testing::Lt(32)));
}

TEST(RarePath, IsTakenOnSomeVisitsAndOnlyWhenOn) {
  sim::Catalog<sim::Knob> knobs;
  sim::Catalog<sim::Probe> probes;
  const sim::RarePath path(knobs, probes, "rare.detour", "");
  for (const int on : {0, 1}) {
    SmallWorld small({}, only(path.enabled, on));
    int taken = 0;
    small.start("host", [&](sim::Process& process) {
      for (int visit = 0; visit < 100; ++visit) taken += process.takes(path) ? 1 : 0;
    });
    small.run();
    EXPECT_NEAR(taken, 50 * on, 20 * on);
    EXPECT_EQ(small.world.recorder().history().probe_hits.size(), on);
  }
}

}  // namespace
}  // namespace revenant::testing
