#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <revenant/gtest.h>

#include "scenarios/library/own-code/own_code.h"
#include "sim/kernel/check.h"
#include "tests/support/matchers.h"
#include "tests/support/scoped_variable.h"
#include "tests/support/scratch_folder.h"

namespace revenant::testing {
namespace {

class Library : public ::testing::Test {
 protected:
  SweepResult run(std::string scenario, std::vector<std::string> set = {},
                  std::uint64_t seeds = 50) {
    return sweep({.scenario = std::move(scenario),
                  .seeds = seeds,
                  .set = std::move(set),
                  .out = folder.path("out"),
                  .verbose = true},
                 registry);
  }

  /// Sweeps a protocol with the property "own" and the probe "seen".
  SweepResult simulate_own(std::function<void(Simulation&)> simulate,
                           std::vector<std::string> set = {"faults=none"}) {
    registry.protocols = {
        {.name = "p", .properties = {"own"}, .simulate = std::move(simulate), .probes = {"seen"}}};
    return run(R"({"protocol": "p"})", std::move(set), 1);
  }

  /// The story of a client that says what it finds, and ends by breaking the property.
  std::string told_by(const std::function<void(Node&)>& client, const std::string& store) {
    return simulate_own(
               [&](Simulation& simulation) {
                 simulation.run([&](Node& node) {
                   client(node);
                   simulation.violate("own", "the end");
                   return true;
                 });
               },
               {"faults=none", "store=" + store})
        .report;
  }

  const std::string receipts = source_path("scenarios/library/own-code/receipts.json");
  ScratchFolder folder;
  Registry registry = own::registry();
};

TEST_F(Library, AUsersCommitterPassesWithItsProbesCounted) {
  const SweepResult result = run(receipts, {}, 200);
  EXPECT_EQ(result.status, 0) << result.report;
  EXPECT_THAT(result.report, AllOf(::testing::ContainsRegex("the record was there already [0-9]"),
                                   ::testing::ContainsRegex("readers saw a change [0-9]"),
                                   HasSubstr("no-short-lived-files")));
  EXPECT_THAT(run(receipts, {"committer=fenced"}).report, Not(HasSubstr("the record was there")));
  EXPECT_THAT(run(receipts, {"store=hdfs"}).report, HasSubstr("cannot write to hdfs"));
}

TEST_F(Library, AUsersCommitterOverwritesOnlyIfItSaysThatItCan) {
  const std::string nightly = source_path("scenarios/library/overwrite.json");
  registry.properties.clear();
  for (const std::string mode : {"static", "dynamic"}) {
    const SweepResult result = run(
        nightly,
        {"committer=receipts", "settings.spark.sql.sources.partitionOverwriteMode=" + mode}, 300);
    EXPECT_EQ(result.status, 0) << result.report;
  }
  registry.committers.at(0).traits.overwrites = false;
  EXPECT_THAT(run(nightly, {"committer=receipts"}).report,
              HasSubstr("its traits do not say that it overwrites"));
}

TEST_F(Library, AFailedAssertionOfGoogleTestInSimulatedCodeFailsTheSweep) {
  registry.protocols = {{.name = "p", .simulate = [](Simulation& simulation) {
                           simulation.run([](Node& /*client*/) {
                             EXPECT_EQ(1 + 1, 3) << "this failure is meant";
                             return true;
                           });
                         }}};
  const auto result = holds({.scenario = R"({"protocol": "p", "faults": "none"})",
                             .seeds = 1,
                             .out = folder.path("out"),
                             .verbose = true},
                            registry);
  EXPECT_FALSE(result);
  EXPECT_THAT(result.message(), HasSubstr("this failure is meant"));
}

TEST_F(Library, CodeThatSleepsForDaysIsNotStuck) {
  const SweepResult result = simulate_own([](Simulation& simulation) {
    simulation.run(
        [](Node& client) {
          client.sleep(std::chrono::hours(24 * 7));
          return true;
        },
        [](Node& auditor) { auditor.sleep(std::chrono::hours(24 * 100)); });
  });
  EXPECT_EQ(result.status, 0) << result.report;
}

TEST_F(Library, AUsersPropertyFires) {
  const SweepResult result =
      run(receipts,
          {"committer=lifespan-rename", "committer.write_mode=direct-to-target",
           "check=no-short-lived-files"},
          200);
  EXPECT_THAT(result.violated, ElementsAre("no-short-lived-files"));
  EXPECT_THAT(result.report, AllOf(HasSubstr("was visible, and was removed"), HasSubstr("FAULT")));
}

TEST_F(Library, AUsersProtocolShrinksToOneFaultAndReplays) {
  const std::string careless = R"({"protocol": "careless-bank"})";
  const SweepResult found = run(careless);
  ASSERT_THAT(found.violated, ElementsAre("credited-once"));
  const std::string path =
      std::filesystem::path(*std::filesystem::directory_iterator(folder.path("out")))
          .replace_extension(".json");
  EXPECT_EQ(nlohmann::json::parse(content_of(path))["plan"].size(), 1);
  EXPECT_THAT(run(path).report,
              AllOf(StartsWith("✗ credited-once"), HasSubstr("the digest is the one in the case")));
  EXPECT_EQ(run(R"({"protocol": "bank"})").status, 0);
  EXPECT_EQ(run(careless, {"expect.violates=credited-once"}).status, 0);
  EXPECT_EQ(run(careless, {"check=live"}).status, 0);

  const ScopedVariable seed("REVENANT_SEED", "17");
  EXPECT_THAT(run(careless).report, HasSubstr(" 1 run,"));
  const ScopedVariable stored("REVENANT_CASE", path);
  EXPECT_THAT(run(careless).report, StartsWith("✗ credited-once"));
}

TEST_F(Library, AFailedSweepIsAFailedAssertionThatSaysHowToRepeatIt) {
  const auto verdict = holds(
      {.scenario = R"({"protocol": "careless-bank"})", .out = folder.path("out"), .verbose = true},
      registry);
  EXPECT_FALSE(verdict);
  EXPECT_THAT(verdict.message(), AllOf(HasSubstr("FAULT"), HasSubstr("REVENANT_SEED="),
                                       HasSubstr("--gtest_filter=Library.AFailedSweep")));
  EXPECT_FALSE(holds({.scenario = "missing.json"}));
  EXPECT_FALSE(holds({.scenario = receipts, .seeds = 0}, registry));
}

TEST_F(Library, EveryStoreKeepsTheContractOfItsCalls) {
  for (const std::string kind : {"s3", "hdfs", "posix"}) {
    const std::string report = told_by(
        [](Node& node) {
          Store& store = node.store();
          const auto expect = [](bool holds,
                                 std::source_location where = std::source_location::current()) {
            sim::check(holds, "a call's result", where);
          };
          const auto fails_with = [](const auto& result, revenant::Error error) {
            return !result && result.error() == error;
          };
          expect(store.create("d/a", "1") &&
                 fails_with(store.create("d/a", "2"), revenant::Error::already_exists));
          expect(store.write("d/b", "3") && store.rename("d/a", "d/e/c") &&
                 store.read("d/e/c") == "1");
          expect(fails_with(store.rename("d/a", "d/f"), revenant::Error::not_found) &&
                 store.exists("d/a") == false);
          expect(store.list("d") == std::vector<std::string>{"d/b", "d/e/c"} &&
                 store.list("none")->empty());
          const Status over = store.rename("d/b", "d/e/c");
          expect(store.is_s3() ? over.has_value()
                               : fails_with(over, revenant::Error::already_exists));
          const auto seen = store.read_versioned("d/e/c");
          expect(store.is_s3() ? store.replace("d/e/c", "4", seen->etag) &&
                                     fails_with(store.replace("d/e/c", "5", seen->etag),
                                                revenant::Error::precondition_failed)
                               : fails_with(seen, revenant::Error::not_implemented));
          expect(store.remove("d/none") && store.remove_tree("d") && store.list("d")->empty());
          expect(node.local_disk().write("x/y", "6") && node.local_disk().sync("x/y") &&
                 store.exists("x/y") == false);
        },
        kind);
    EXPECT_THAT(report, HasSubstr("✗ own: the end")) << kind;
  }
}

TEST_F(Library, AConditionalCreateOutlastsAConflict) {
  const auto simulate = [](Simulation& simulation) {
    simulation.run([&](Node& node) {
      if (!node.store().create("key", "1")) simulation.violate("own", "it was refused");
      return true;
    });
  };
  const SweepResult result = simulate_own(
      simulate, {R"(faults=[{"fault": "conflict", "at": {"scope": "", "operation": "s3.put"}}])"});
  EXPECT_EQ(result.status, 0) << result.report;
}

TEST_F(Library, FibersWaitForEachOtherInSimulatedTime) {
  EXPECT_THAT(told_by(
                  [](Node& node) {
                    bool is_ready = false;
                    node.spawn("helper", [&] {
                      std::ignore = node.in_parallel({"a", "b"}, [&](std::size_t i) {
                        node.sleep((i + 1) * 1s);
                        return Status{};
                      });
                      is_ready = true;
                      node.notify();
                    });
                    const bool early = node.wait_for(1s, [&] { return is_ready; });
                    const bool late = node.wait_for(Duration::max(), [&] { return is_ready; });
                    node.say(fmt::format("{}, then {} at {} ms", early, late, node.now() / 1ms));
                  },
                  "s3"),
              HasSubstr("false, then true at 2000 ms"));
}

TEST_F(Library, ARunThatCouldNotHaveFailedDoesNotPass) {
  const auto report_of = [&](const std::function<bool(Simulation&, Node&)>& client) {
    const SweepResult result = simulate_own([&](Simulation& simulation) {
      simulation.run([&](Node& node) { return client(simulation, node); });
    });
    EXPECT_NE(result.status, 0);
    return result.report;
  };
  EXPECT_THAT(simulate_own([](Simulation&) {}).report, HasSubstr("calls Simulation::run"));
  EXPECT_THAT(report_of([](Simulation&, Node&) { return false; }),
              HasSubstr("although no fault struck"));
  EXPECT_THAT(report_of([](Simulation&, Node& node) {
                return node.wait_for(Duration::max(), [] { return false; });
              }),
              HasSubstr("✗ live"));
  EXPECT_THAT(report_of([](Simulation&, Node& node) {
                node.hit("sene");
                return true;
              }),
              HasSubstr("\"sene\" was hit, and is not declared"));
  EXPECT_THAT(report_of([](Simulation& simulation, Node&) {
                simulation.violate("onw", "");
                return true;
              }),
              HasSubstr("is not declared"));
}

struct Remember {
  static constexpr std::string_view kName = "remember";
  using Reply = bool;
};

TEST_F(Library, AHostCanBeRestartedAfterItsLastReply) {
  registry.protocols = {
      {.name = "p", .properties = {"kept"}, .simulate = [](Simulation& simulation) {
         simulation.add_host("server", [](Node& server) {
           server.serve<Remember>([known = std::make_shared<bool>()](const Remember&) {
             return std::exchange(*known, true);
           });
         });
         bool is_acknowledged = false;
         simulation.run(
             [&](Node& client) {
               return is_acknowledged = client.call("server", Remember{}, 1s).has_value();
             },
             [&](Node& auditor) {
               if (is_acknowledged && auditor.call("server", Remember{}, 1s) == false)
                 simulation.violate("kept", "it was acknowledged, and is lost");
             });
       }}};
  EXPECT_THAT(run(R"({"protocol": "p", "faults": {"kinds": ["restart"]}})").report,
              AllOf(HasSubstr("✗ kept"), HasSubstr("host.idle of server at rest")));
}

TEST_F(Library, ARegistryWithAClashOrAGapIsRefused) {
  const auto refusal_of = [&](const Registry& own) {
    const SweepResult result = sweep({.scenario = receipts}, own);
    EXPECT_EQ(result.status, 2);
    return result.report;
  };
  Committer twin = own::receipts_committer();
  twin.name = "fenced";
  EXPECT_THAT(refusal_of({.committers = {twin}}), HasSubstr("\"fenced\" has a name that is taken"));
  EXPECT_THAT(refusal_of({.committers = {{.name = "half"}}}), HasSubstr("lacks a half"));
  EXPECT_THAT(refusal_of({.properties = {{.name = "../up"}}}),
              HasSubstr("must start with a letter"));
  EXPECT_THAT(refusal_of({.protocols = {{.name = "p", .properties = {"crash"}}}}),
              HasSubstr("is taken"));
}

}  // namespace
}  // namespace revenant::testing
