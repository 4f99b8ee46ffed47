#include "engine/coordinator/schedule/lifespan_scheduler.h"
#include "engine/coordinator/schedule/split_source.h"
#include "tests/support/matchers.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

using model::TaskNumber;

/// "unit.attempt@task" for every assignment that can be made now.
std::vector<std::string> assign_all(engine::LifespanScheduler& scheduler) {
  std::vector<std::string> made;
  while (const auto next = scheduler.assign_next()) {
    made.push_back(std::to_string(number(next->unit)) + '.' +
                   std::to_string(number(next->attempt)) + '@' +
                   std::to_string(number(next->task)));
  }
  return made;
}

TEST(LifespanScheduler, DealsUpToTheCapAndRerunsLostLifespansFirst) {
  engine::LeastLoaded placement;
  engine::LifespanScheduler scheduler(6, 2, placement);
  scheduler.add_task(TaskNumber{0}, {});
  scheduler.add_task(TaskNumber{1}, {});
  EXPECT_THAT(assign_all(scheduler), ElementsAre("0.0@0", "1.0@1", "2.0@0", "3.0@1"));
  EXPECT_EQ(scheduler.remove_task(TaskNumber{1}).size(), 2);
  EXPECT_THAT(assign_all(scheduler), IsEmpty());
  scheduler.complete({TaskNumber{0}, model::Unit{2}, {}});
  scheduler.add_task(TaskNumber{2}, {});
  EXPECT_THAT(assign_all(scheduler), ElementsAre("1.1@2", "3.1@0", "4.0@2"));
}

TEST(LifespanScheduler, AsksItsPlacementPolicy) {
  struct LastFirst final : engine::PlacementPolicy {
    TaskNumber place(model::Unit /*unit*/, std::span<const engine::Candidate> candidates) override {
      return candidates.back().task;
    }
  } placement;
  engine::LifespanScheduler scheduler(3, 2, placement);
  scheduler.add_task(TaskNumber{0}, {});
  scheduler.add_task(TaskNumber{1}, {});
  EXPECT_THAT(assign_all(scheduler), ElementsAre("0.0@1", "1.0@1", "2.0@0"));
}

TEST(LifespanScheduler, ToleratesAsManyLossesAsPrestoButAlwaysOne) {
  const std::vector<std::pair<std::size_t, int>> expected{{1, 1}, {3, 1},  {4, 1},
                                                          {7, 2}, {10, 2}, {11, 3}};
  for (const auto& [workers, losses] : expected)
    EXPECT_EQ(engine::tolerated_task_losses(workers, 300'000), losses) << workers;
}

TEST(LifespanScheduler, KeepsFixedUnitsInTheirPartition) {
  engine::LeastLoaded placement;
  engine::LifespanScheduler scheduler(5, 2, placement, 2);
  scheduler.add_task(TaskNumber{0}, {}, engine::Partition{1});
  EXPECT_THAT(assign_all(scheduler), ElementsAre("1.0@0", "3.0@0"));
  scheduler.complete({TaskNumber{0}, model::Unit{1}, {}});
  EXPECT_THAT(assign_all(scheduler), IsEmpty());
  scheduler.remove_task(TaskNumber{0});
  scheduler.add_task(TaskNumber{1}, {}, engine::Partition{0});
  scheduler.add_task(TaskNumber{2}, {}, engine::Partition{1});
  EXPECT_THAT(assign_all(scheduler), ElementsAre("0.0@1", "2.0@1", "3.1@2"));
}

TEST(SplitSource, ARewindDuringDiscoveryGivesBackEverySplit) {
  using model::Split;
  engine::SplitSource source(2);
  const model::Unit unit{1};
  source.add(unit, {"a"});
  EXPECT_THAT(source.take(unit).splits, ElementsAre(Split{"a"}));
  source.add(unit, {"b"});
  source.rewind(unit);
  const auto again = source.take(unit);
  EXPECT_THAT(again.splits, ElementsAre(Split{"a"}, Split{"b"}));
  EXPECT_FALSE(again.is_last);
  source.add(unit, {"c"});
  source.end_discovery();
  const auto rest = source.take(unit);
  EXPECT_THAT(rest.splits, ElementsAre(Split{"c"}));
  EXPECT_TRUE(rest.is_last);
}

}  // namespace
}  // namespace revenant::testing
