// What S3 does beyond its state machine: it lags, throttles and bills.

#include <gtest/gtest.h>

#include "sim/storage/core/file_store.h"
#include "sim/storage/s3/requests.h"
#include "sim/storage/stores.h"
#include "tests/support/matchers.h"
#include "tests/support/plans.h"
#include "tests/support/small_world.h"

namespace revenant::testing {
namespace {

using Bucket = sim::FileStore;

/// Runs `program` against a bucket that holds "d/old", and returns what it was billed for.
sim::StoreUsage on_bucket(sim::StoreKind kind, const faults::Plan& plan,
                          const sim::KnobValues& knobs,
                          const std::function<void(sim::Process&, Bucket&)>& program) {
  SmallWorld small(plan, knobs);
  const std::array files{sim::StoredFile{"d/old", sim::Bytes("before")}};
  const sim::StoreAddress address = sim::add_store(small.world, kind, files);
  bool has_ended = false;
  small.start("client", [&](sim::Process& process) {
    program(process, *Bucket::connect(process, address));
    has_ended = true;
  });
  small.run();
  EXPECT_TRUE(has_ended);
  EXPECT_EQ(small.executor.unreached().size(), kind == sim::StoreKind::s3 ? plan.size() : 0);
  return small.world.recorder().history().usage;
}

/// The listing and the content of `key` after `change`, while that lags and a minute later.
std::vector<std::string> seen_after(faults::FaultKind lag, const char* operation, const char* key,
                                    const std::function<bool(Bucket&)>& change,
                                    sim::StoreKind kind = sim::StoreKind::s3_eventual) {
  std::vector<std::string> seen;
  on_bucket(
      kind, {{.kind = lag, .at = on_arrival("client", operation), .until = {10s}}}, {},
      [&](sim::Process& process, Bucket& bucket) {
        ASSERT_TRUE(change(bucket));
        for (int look = 0; look < 2; ++look, process.sleep(1min)) {
          const auto keys = bucket.list_files("d").value();
          const bool is_listed = std::find(keys.begin(), keys.end(), key) != keys.end();
          seen.push_back((is_listed ? "listed " : "unlisted ") +
                         std::string(bucket.read(key).value_or(sim::Bytes("missing")).view()));
        }
      });
  return seen;
}

bool creates(Bucket& bucket) { return bucket.write("d/new", sim::Bytes("after")).has_value(); }
bool overwrites(Bucket& bucket) { return bucket.write("d/old", sim::Bytes("after")).has_value(); }
bool deletes(Bucket& bucket) { return bucket.remove({"d/old"}).has_value(); }
bool probes_and_creates(Bucket& bucket) {
  return bucket.exists("d/new") == false && creates(bucket);
}

TEST(EventualS3, AListingMissesACreateOrADelete) {
  constexpr auto kLag = faults::FaultKind::stale_list;
  EXPECT_THAT(seen_after(kLag, "s3.put", "d/new", creates),
              ElementsAre("unlisted after", "listed after"));
  EXPECT_THAT(seen_after(kLag, "s3.delete_batch", "d/old", deletes),
              ElementsAre("listed missing", "unlisted missing"));
  EXPECT_THAT(seen_after(kLag, "s3.put", "d/new", creates, sim::StoreKind::s3),
              ElementsAre("listed after", "listed after"));
}

TEST(EventualS3, AReadMissesAnOverwriteOrADeleteAndACreateOnlyAfterAProbe) {
  constexpr auto kLag = faults::FaultKind::stale_read;
  EXPECT_THAT(seen_after(kLag, "s3.put", "d/old", overwrites),
              ElementsAre("listed before", "listed after"));
  EXPECT_THAT(seen_after(kLag, "s3.delete_batch", "d/old", deletes),
              ElementsAre("unlisted before", "unlisted missing"));
  EXPECT_THAT(seen_after(kLag, "s3.put", "d/new", creates),
              ElementsAre("listed after", "listed after"));
  EXPECT_THAT(seen_after(kLag, "s3.put", "d/new", probes_and_creates),
              ElementsAre("listed missing", "listed after"));
}

TEST(EventualS3, ReadsNeedNotBeMonotonicAndAKnownFileIsWaitedFor) {
  sim::KnobValues knobs;
  knobs.set(sim::store_knobs::stale_share, sim::kWhole / 2);
  on_bucket(sim::StoreKind::s3_eventual,
            {{faults::FaultKind::stale_read, on_arrival("client", "s3.put")}}, knobs,
            [](sim::Process& /*process*/, Bucket& bucket) {
              ASSERT_TRUE(probes_and_creates(bucket));
              std::string answers;
              int found_in_time = 0;
              for (int i = 0; i < 40; ++i) answers += bucket.exists("d/new") == true ? 'y' : 'n';
              for (int i = 0; i < 40; ++i)
                found_in_time += bucket.despite_lag([&] { return bucket.stat("d/new"); }) ? 1 : 0;
              EXPECT_THAT(answers, HasSubstr("yn"));
              EXPECT_GE(found_in_time, 35);
            });
}

TEST(EventualS3, HasNoConditionalWrite) {
  on_bucket(sim::StoreKind::s3_eventual, {}, {}, [](sim::Process& /*process*/, Bucket& bucket) {
    EXPECT_EQ(bucket.client().send(sim::s3::PutObject{{"key"}, {}, {.if_absent = true}}),
              sim::fail(sim::Error::not_implemented));
  });
}

TEST(S3Service, ThrottlesEachPrefixAndEachKindOfRequestOnItsOwn) {
  sim::KnobValues knobs;
  knobs.set(sim::store_knobs::writes_per_second, 2);
  knobs.set(sim::store_knobs::throttled_tries, 1);
  on_bucket(sim::StoreKind::s3, {}, knobs, [](sim::Process& process, Bucket& bucket) {
    EXPECT_TRUE(bucket.write("d/1", {}) && bucket.write("d/2", {}));
    EXPECT_EQ(bucket.write("d/3", {}), sim::fail(sim::Error::throttled));
    EXPECT_EQ(bucket.exists("d/3"), false);
    EXPECT_TRUE(bucket.write("e/1", {}));
    process.sleep(1s);
    EXPECT_TRUE(bucket.write("d/3", {}));
  });
}

TEST(S3Service, KeepsALongCopyAlive) {
  constexpr std::size_t kSize = 250'000'000;
  const sim::StoreUsage usage =
      on_bucket(sim::StoreKind::s3, {}, {}, [](sim::Process& process, Bucket& bucket) {
        ASSERT_TRUE(
            bucket.client().send(sim::s3::PutObject{{"big"}, sim::Bytes(std::string(kSize, 'x'))}));
        const sim::LocalTime start = process.now();
        EXPECT_EQ(bucket.rename("big", "moved"), true);
        EXPECT_GT(process.now() - start, sim::StoreClient::kLongestTimeout);
      });
  EXPECT_EQ(usage.bytes_copied, kSize);
}

TEST(S3Service, CountsRequestsAndCopiedBytesAndPricesThem) {
  const sim::StoreUsage usage =
      on_bucket(sim::StoreKind::s3, {}, {}, [](sim::Process& /*process*/, Bucket& bucket) {
        EXPECT_TRUE(bucket.rename("d/old", "d/new") && bucket.list_files("d") &&
                    bucket.read("d/new"));
      });
  EXPECT_EQ(std::tie(usage.s3_writes, usage.s3_reads, usage.s3_deletes, usage.bytes_copied),
            std::tuple(2, 1, 1, 6));
  EXPECT_DOUBLE_EQ(usage.dollars(), (2 * 0.005 + 0.0004) / 1000);
}

}  // namespace
}  // namespace revenant::testing
