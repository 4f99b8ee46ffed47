#include "sim/storage/core/file_store.h"

#include "sim/cluster/provenance.h"
#include "sim/storage/core/knobs.h"
#include "sim/storage/stores.h"
#include "tests/support/matchers.h"
#include "tests/support/small_world.h"

namespace revenant::testing {
namespace {

class EitherStore : public ::testing::TestWithParam<sim::StoreKind> {
 protected:
  /// Runs `program` against a store with tiny limits, and returns the store's changes.
  static std::vector<sim::StoreChange> run(
      const std::function<void(sim::Process&, sim::FileStore&)>& program) {
    sim::KnobValues knobs;
    for (const auto* knob : {&sim::store_knobs::part_size, &sim::store_knobs::list_page,
                             &sim::store_knobs::delete_batch, &sim::store_knobs::read_size}) {
      knobs.set(*knob, 2);
    }
    SmallWorld small({}, knobs);
    const sim::StoreAddress address = sim::add_store(small.world, GetParam());
    bool ended = false;
    small.start("client", [&](sim::Process& process) {
      program(process, *sim::FileStore::connect(process, address));
      ended = true;
    });
    small.run();
    EXPECT_TRUE(ended);
    std::vector<sim::StoreChange> changes;
    for (const sim::Record& record : small.world.recorder().history().records)
      changes.push_back(*record.change());
    return changes;
  }
};

INSTANTIATE_TEST_SUITE_P(Stores, EitherStore,
                         ::testing::Values(sim::StoreKind::s3, sim::StoreKind::hdfs,
                                           sim::StoreKind::s3_eventual, sim::StoreKind::posix));

TEST_P(EitherStore, WritesListsReadsAndRemovesAcrossItsLimits) {
  run([](sim::Process&, sim::FileStore& store) {
    for (const char* path : {"dir/a", "dir/b", "dir/c", "dir/sub/d", "dir/z", "dir2/e"}) {
      ASSERT_TRUE(store.write(path, sim::Bytes(std::string("content of ") + path)));
    }
    ASSERT_TRUE(store.write("empty", {}));
    EXPECT_THAT(store.list_files("dir").value(),
                ElementsAre("dir/a", "dir/b", "dir/c", "dir/z", "dir/sub/d"));
    EXPECT_EQ(store.read("dir/sub/d")->view(), "content of dir/sub/d");
    EXPECT_EQ(store.read("empty")->view(), "");
    ASSERT_TRUE(store.remove_tree("dir"));
    EXPECT_THAT(store.list_files("dir").value(), IsEmpty());
    EXPECT_FALSE(store.exists("dir/sub/d").value());
    EXPECT_TRUE(store.exists("dir2/e").value());
  });
}

TEST_P(EitherStore, RenameOverwritesExceptOnHdfs) {
  run([](sim::Process&, sim::FileStore& store) {
    ASSERT_TRUE(store.write("source", sim::Bytes("new")) &&
                store.write("target", sim::Bytes("old")));
    const bool overwrites = GetParam() != sim::StoreKind::hdfs;
    EXPECT_EQ(store.rename("source", "target").value(), overwrites);
    EXPECT_EQ(store.read("target")->view(), overwrites ? "new" : "old");
    EXPECT_EQ(store.exists("source").value(), !overwrites);
    EXPECT_FALSE(store.rename("absent", "other").value());
  });
}

TEST_P(EitherStore, RemembersWhoseBytesAFileHoldsWhoeverMovesIt) {
  const auto changes = run([](sim::Process& process, sim::FileStore& store) {
    {
      const sim::WorkingFor writer(process, sim::Stamp{7});
      ASSERT_TRUE(store.write("first", sim::Bytes("several parts")));
    }
    const sim::WorkingFor mover(process, sim::Stamp{8});
    ASSERT_TRUE(store.rename("first", "second").value());
  });
  const auto moved = std::find_if(changes.begin(), changes.end(),
                                  [](const auto& change) { return change.path == "second"; });
  ASSERT_NE(moved, changes.end());
  EXPECT_EQ(moved->owner, sim::Stamp{7});
  EXPECT_EQ(moved->actor, sim::Stamp{8});
}

TEST(StoreLatency, GrowsWithTheBytesMoved) {
  SmallWorld small;
  std::string content;
  content.resize(8'500'000);
  const std::vector<sim::StoredFile> files{{"large", sim::Bytes(content)}};
  const sim::StoreAddress address = sim::add_store(small.world, sim::StoreKind::s3, files);
  small.start("client", [&](sim::Process& process) {
    ASSERT_TRUE(sim::FileStore::connect(process, address)->read("large"));
  });
  small.run();
  EXPECT_GT(small.now(), 120ms);  // 100 ms at 85 MB/s, and two round trips of 10 to 50 ms.
  EXPECT_LT(small.now(), 200ms);
}

}  // namespace
}  // namespace revenant::testing
