#include "faults/search/guided/placing.h"
#include "faults/search/guided/related_points.h"
#include "scenarios/query/run/query_workload.h"
#include "tests/support/matchers.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

class Attacks : public ::testing::Test {
 protected:
  [[nodiscard]] static faults::Case without_faults() {
    return {sim::Seed{1}, faults::Profile::swarm, {}, sim::Instant{10min}, faults::Plan{}};
  }

  [[nodiscard]] std::size_t first_request(std::string_view operation) const {
    const auto& points = run.outcome.history.points;
    return static_cast<std::size_t>(std::ranges::find_if(points,
                                                         [&](const sim::PassedPoint& each) {
                                                           return each.operation->name == operation;
                                                         }) -
                                    points.begin());
  }

  const scenarios::QueryWorkload workload{
      library_scenario("small.json", {"faults=swarm", "knobs.store.tries=3"})};
  const faults::Run run = workload.run(without_faults(), sim::Recording::full);
  const faults::FaultSurface surface = workload.fault_surface_of(run.replayable);
  const faults::Behaviours behaviours = faults::Behaviours::of(run, surface);
  const faults::Parent parent{workload, run, surface, behaviours};
  sim::Random random{sim::Seed{1}, "test"};
  faults::Targets targets;
};

TEST_F(Attacks, AnErrorOnEveryTryOutlastsTheRetries) {
  const faults::Attack& attack = faults::attacks().front();
  ASSERT_EQ(attack.manner, faults::Attack::Manner::on_every_try);
  for (int draws = 0; draws < 10; ++draws) {
    faults::Case child = without_faults();
    ASSERT_TRUE(place(parent, {first_request("s3.list"), &attack}, random, *child.plan));
    const faults::Run failed = workload.run(child, sim::Recording::brief);
    EXPECT_EQ(failed.outcome.jobs_failed, 1);
    EXPECT_EQ(failed.plan().size() - failed.unreached.size(), 3);
  }
}

TEST_F(Attacks, WhatHasBeenTriedIsWorthLessAndIsDrawnLess) {
  const std::size_t listing = first_request("s3.list");
  const auto draws_of_the_listing = [&] {
    int draws = 0;
    for (int i = 0; i < 600; ++i) {
      const auto allows = [&](std::size_t point) {
        return point == listing || point == first_request("s3.get");
      };
      draws += targets.of_attacks(parent, 0, allows, random).draw(random).value().point == listing
                   ? 1
                   : 0;
    }
    return draws;
  };
  EXPECT_GT(draws_of_the_listing(), 200);
  for (int i = 0; i < 200; ++i) {
    const auto allows = [&](std::size_t point) { return point == listing; };
    targets.count(targets.of_attacks(parent, 0, allows, random).draw(random).value(), true);
  }
  EXPECT_LT(draws_of_the_listing(), 30);
}

TEST_F(Attacks, AWorkerThatReadsOwesTheReplyThatWouldReportItsFailure) {
  const std::size_t read = first_request("s3.get");
  std::vector<std::string_view> operations;
  for (const std::size_t owed : replies_owed_at(parent, read)) {
    EXPECT_GT(owed, read);
    EXPECT_EQ(parent.point(owed).callee, parent.point(read).caller);
    operations.push_back(parent.point(owed).operation->name);
  }
  EXPECT_THAT(operations, Contains("task.poll"));
}

}  // namespace
}  // namespace revenant::testing
