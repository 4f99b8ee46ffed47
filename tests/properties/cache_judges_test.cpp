// Each test spoils the history of a real run in one way, and expects the judge that should fire.

#include <functional>

#include "properties/core/judging.h"
#include "scenarios/query/run/query_workload.h"
#include "tests/support/cache_runs.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

class CacheJudges : public ::testing::Test {
 protected:
  using Step = model::CacheStep;
  using Records = std::vector<sim::Record>;

  /// The violations of the three properties after `spoil`, which may use the methods below.
  std::vector<std::string> broken_by(const std::function<void()>& spoil) {
    scenarios::QueryScenario scenario =
        with_relation(list_of({kSum, R"({"join": 1})", R"({"replace": "r", "from": "r"})", kSum}),
                      {"tables.r.relation.partitions=8", "cache.size=400", "cache.steal=false"});
    const scenarios::QueryWorkload workload(scenario);
    properties::Properties checked = scenario.checked;
    std::erase_if(checked, [](const auto& property) { return !property.needs_relations; });
    QueryRun judged;
    const auto judge_spoiled = [&](const properties::RunView& view) {
      const properties::RunContext& run = *view.run_context;
      judged.outcome.history = view.outcome.history;
      records = &judged.outcome.history.records;
      spoil();
      properties::judge_run({judged.outcome, &run}, checked, judged.outcome);
      const properties::Obligation& ingest = workload.obligations().all()[1];
      properties::SnapshotLogs logs;
      properties::judge_job(ingest, properties::JobRecords(judged.outcome.history).of(ingest), run,
                            checked, logs, judged.outcome);
      return properties::Judgement{};
    };
    scenario.checked = {{.name = "spoiled", .judge_run = judge_spoiled}};
    EXPECT_TRUE(simulate(scenario).job_succeeded());
    return judged.violations();
  }

  Records::iterator first(const std::function<bool(const sim::Record&)>& matches) {
    const auto found = std::find_if(records->begin(), records->end(), matches);
    if (found == records->end()) throw std::logic_error("the run has no such record");
    return found;
  }

  Records::iterator first(Step step, std::uint32_t job) {
    return first([&](const sim::Record& record) {
      const auto* fact = record.fact<model::CacheFact>();
      return fact != nullptr && fact->step == step && number(fact->attempt.job) == job;
    });
  }

  model::CacheFact& fact(Step step, std::uint32_t job) {
    return std::any_cast<model::CacheFact&>(std::get<std::any>(first(step, job)->what));
  }

  template <class Fact>
  Fact& fact_of(std::uint32_t job) {
    const auto record = first([&](const sim::Record& each) {
      const auto* found = std::get_if<Fact>(each.fact<model::Fact>());
      return found != nullptr && number(found->job) == job;
    });
    return std::get<Fact>(std::any_cast<model::Fact&>(std::get<std::any>(record->what)));
  }

  Records::iterator publication() {
    return first([](const sim::Record& record) {
      return record.change() != nullptr && model::is_manifest(record.change()->path);
    });
  }

  Records* records = nullptr;
};

auto breach(const std::string& property, const std::string& words) {
  return AllOf(StartsWith(property + ": "), HasSubstr(words));
}

TEST_F(CacheJudges, PassAnUnspoiledRun) {
  EXPECT_THAT(broken_by([] {}), IsEmpty());
}

TEST_F(CacheJudges, FreshFiresOnBytesThatAreStalePartialOrOthers) {
  const auto only_that =
      ElementsAre(breach("cache-fresh", "are not the file that its manifest names"));
  EXPECT_THAT(broken_by([&] { fact(Step::served, 3).key.version = model::RelationVersion{1}; }),
              only_that);
  EXPECT_THAT(broken_by([&] { fact(Step::served, 3).bytes -= 14; }), only_that);
  EXPECT_THAT(broken_by([&] { ++fact(Step::served, 3).checksum; }), only_that);
}

TEST_F(CacheJudges, FreshFiresOnAManifestThatWasReplacedBeforeTheJobBegan) {
  EXPECT_THAT(
      broken_by([&] {
        fact_of<model::RelationOpened>(3).manifest = fact_of<model::RelationOpened>(1).manifest;
      }),
      ElementsAre(breach("cache-fresh",
                         R"(job 3 reads version 1 of "r" by a manifest that was not current)")));
}

TEST_F(CacheJudges, FreshFiresOnAManifestThatGoesBack) {
  const auto bring_back = [&] {
    sim::Record late = *publication();
    std::get<sim::StoreChange>(late.what).content =
        sim::Bytes(encode_manifest(*fact_of<model::RelationOpened>(1).manifest));
    records->push_back(late);
  };
  EXPECT_THAT(broken_by(bring_back),
              ElementsAre(breach("cache-fresh", "was published over version 2")));
}

TEST_F(CacheJudges, FreshFiresOnAnIngestThatIsPublishedEarlyInPartOrNever) {
  const auto without_its_readers = [&] {
    records->erase(first([](const sim::Record& record) {
                     const auto* job = record.fact<model::JobSubmitted>();
                     return job != nullptr && number(job->job) == 3;
                   }),
                   records->end());
  };
  const auto early = [&] {
    without_its_readers();
    std::rotate(first(Step::served, 2), publication(), publication() + 1);
  };
  const auto in_part = [&] {
    model::Manifest manifest = *fact_of<model::RelationOpened>(3).manifest;
    manifest.files.pop_back();
    std::get<sim::StoreChange>(publication()->what).content = sim::Bytes(encode_manifest(manifest));
    without_its_readers();
  };
  const auto never = [&] {
    without_its_readers();
    records->erase(publication());
  };
  EXPECT_THAT(broken_by(early), ElementsAre(breach("cache-fresh", "which is not committed")));
  EXPECT_THAT(broken_by(in_part),
              ElementsAre(breach("cache-fresh", "does not name exactly the files")));
  EXPECT_THAT(broken_by(never),
              ElementsAre(breach("cache-fresh", "its manifest was not published")));
  EXPECT_THAT(
      broken_by([&] { fact_of<model::JobEnded>(2).ending = model::JobEnded::Ending::aborted; }),
      ElementsAre(breach("cache-fresh", "was published, and aborted")));
}

TEST_F(CacheJudges, BoundedFiresOnAMissingEvictionAPinnedVictimAndASizeOfItsOwn) {
  EXPECT_THAT(broken_by([&] { records->erase(first(Step::evicted, 1)); }),
              Contains(breach("cache-bounded", "node-0 holds 455 bytes in a cache of 400")));
  EXPECT_THAT(broken_by([&] { records->erase(first(Step::released, 1)); }),
              Contains(breach("cache-bounded", "while it was pinned")));
  EXPECT_THAT(broken_by([&] { ++fact(Step::started, 1).bytes; }),
              ElementsAre(breach("cache-bounded", "and may give it 400")));
}

TEST_F(CacheJudges, BoundedFiresOnAVictimThatStaysOnTheDisk) {
  const auto keep_file = [&] {
    records->erase(first([](const sim::Record& record) {
      return record.change() != nullptr && record.change()->kind == sim::StoreChange::Kind::removed;
    }));
  };
  EXPECT_THAT(broken_by(keep_file), ElementsAre(breach("cache-bounded", "455 bytes on its disk")));
}

TEST_F(CacheJudges, OrderFiresOnAYoungerVictimAndOnOneTooMany) {
  EXPECT_THAT(broken_by([&] { fact(Step::evicted, 1).key.partition = model::Bucket{2}; }),
              Contains(breach("cache-order", "which was used less recently")));
  const auto one_more = [&] {
    sim::Record second = *first(Step::evicted, 1);
    std::any_cast<model::CacheFact&>(std::get<std::any>(second.what)).key.partition =
        model::Bucket{1};
    records->insert(first(Step::evicted, 1) + 1, second);
  };
  EXPECT_THAT(broken_by(one_more), Contains(breach("cache-order", "although there was room")));
}

TEST_F(CacheJudges, OrderFiresOnANodeThatIgnoresOwnership) {
  const auto never_hears = [&] {
    std::erase_if(*records, [](const sim::Record& record) {
      const auto* step = record.fact<model::CacheFact>();
      return step != nullptr && step->step == Step::followed && number(step->epoch) == 2;
    });
  };
  EXPECT_THAT(broken_by(never_hears),
              ElementsAre(breach("cache-order", "by a membership from before job 2")));
  // By the rule, a node that was one of many from the start has evicted the wrong ones.
  const auto had_peers = [&] {
    auto& members =
        std::any_cast<model::MembersChanged&>(std::get<std::any>(records->front().what));
    members.nodes.emplace_back("node-1");
  };
  EXPECT_THAT(broken_by(had_peers), ElementsAre(breach("cache-order", "which it does not own")));
}

}  // namespace
}  // namespace revenant::testing
