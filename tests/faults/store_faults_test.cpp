#include "sim/storage/core/file_store.h"
#include "sim/storage/s3/upload.h"
#include "sim/storage/stores.h"
#include "tests/support/matchers.h"
#include "tests/support/plans.h"
#include "tests/support/small_world.h"

namespace revenant::testing {
namespace {

/// Runs `program` against S3 under `fault`, and returns how many calls it sent.
std::int64_t calls_under(const faults::Fault& fault,
                         const std::function<void(sim::Process&, sim::FileStore&)>& program) {
  SmallWorld small({fault});
  const sim::StoreAddress address = sim::add_store(small.world, sim::StoreKind::s3);
  small.start("client", [&](sim::Process& process) {
    program(process, *sim::FileStore::connect(process, address));
  });
  small.run();
  EXPECT_THAT(small.executor.unreached(), IsEmpty());
  const auto& events = small.world.recorder().history().events;
  return std::count_if(events.begin(), events.end(),
                       [](const sim::Event& event) { return event.kind == sim::EventKind::sent; });
}

sim::Result<sim::s3::ETag> put_if_absent(sim::FileStore& store) {
  return store.client().send(sim::s3::PutObject{{"key"}, sim::Bytes("body"), {.if_absent = true}});
}

TEST(StoreFaults, AnErrorBeforeTheEffectIsRetriedAway) {
  for (const auto kind : {faults::FaultKind::error_before, faults::FaultKind::throttle}) {
    const auto program = [](sim::Process&, sim::FileStore& store) {
      EXPECT_TRUE(put_if_absent(store));
    };
    EXPECT_EQ(calls_under({kind, before("client", "s3.put")}, program), 2);
  }
}

TEST(StoreFaults, AfterTheEffectARetryIsRefusedByItsOwnWrite) {
  for (const auto kind : {faults::FaultKind::error_after, faults::FaultKind::lost_reply}) {
    const auto program = [](sim::Process&, sim::FileStore& store) {
      EXPECT_EQ(put_if_absent(store), sim::fail(sim::Error::precondition_failed));
    };
    EXPECT_EQ(calls_under({kind, after("client", "s3.put")}, program), 2);
  }
}

TEST(StoreFaults, AConflictIsRetriedByTheCallerAndNotByTheSdk) {
  const faults::Fault conflict{faults::FaultKind::conflict, on_arrival("client", "s3.put")};
  EXPECT_EQ(calls_under(conflict,
                        [](sim::Process&, sim::FileStore& store) {
                          EXPECT_EQ(put_if_absent(store), sim::fail(sim::Error::conflict));
                        }),
            1);
  EXPECT_EQ(calls_under(conflict,
                        [](sim::Process&, sim::FileStore& store) {
                          EXPECT_TRUE(sim::s3::put_conditionally(
                              store.client(), {{"key"}, {}, {.if_absent = true}}));
                        }),
            2);
}

TEST(StoreFaults, AConflictCannotStrikeAPlainWrite) {
  SmallWorld small({{faults::FaultKind::conflict, on_arrival("client", "s3.put")}});
  const sim::StoreAddress address = sim::add_store(small.world, sim::StoreKind::s3);
  small.start("client", [&](sim::Process& process) {
    EXPECT_TRUE(sim::FileStore::connect(process, address)->write("key", {}));
  });
  small.run();
  EXPECT_THAT(small.executor.unreached(), ElementsAre(0));
}

TEST(StoreFaults, AnOutageOutlastsTheRetryBudget) {
  for (const auto& [kind, error, tries] :
       {std::tuple{faults::FaultKind::error_before, sim::Error::unavailable, 5},
        {faults::FaultKind::throttle, sim::Error::throttled, 20}}) {
    const auto program = [error = error](sim::Process& process, sim::FileStore& store) {
      EXPECT_EQ(put_if_absent(store), sim::fail(error));
      process.sleep(5min);
      EXPECT_TRUE(put_if_absent(store));
    };
    EXPECT_EQ(
        calls_under({.kind = kind, .at = before("client", "s3.put"), .until = {5min}}, program),
        tries + 1);
  }
}

TEST(StoreFaults, ALateRequestRevivesADeletedKey) {
  const auto program = [](sim::Process& process, sim::FileStore& store) {
    ASSERT_TRUE(store.write("key", sim::Bytes("old")) && store.remove({"key"}));
    EXPECT_FALSE(store.exists("key").value());
    process.sleep(1min);
    EXPECT_TRUE(store.exists("key").value());
  };
  EXPECT_EQ(calls_under({.kind = faults::FaultKind::late_landing,
                         .at = before("client", "s3.put"),
                         .until = {30s}},
                        program),
            5);
}

TEST(StoreFaults, TheClientNoticesAShortReadAndAPartialDelete) {
  const auto program = [](sim::Process&, sim::FileStore& store) {
    ASSERT_TRUE(store.write("key", sim::Bytes("the whole body")));
    EXPECT_EQ(store.read("key")->view(), "the whole body");
    ASSERT_TRUE(store.remove({"key", "absent"}));
    EXPECT_FALSE(store.exists("key").value());
  };
  EXPECT_EQ(calls_under({faults::FaultKind::short_read, on_arrival("client", "s3.get")}, program),
            5);
  EXPECT_EQ(
      calls_under({faults::FaultKind::partial_delete, on_arrival("client", "s3.delete_batch")},
                  program),
      5);
}

}  // namespace
}  // namespace revenant::testing
