#include "sim/storage/hdfs/store.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

namespace hdfs = sim::hdfs;

class Hdfs : public ::testing::Test {
 protected:
  template <class Request>
  auto apply(const Request& request) {
    return store.apply(request, effect);
  }

  bool rename(const std::string& source, const std::string& target) {
    return apply(hdfs::Rename{{target}, source}).value();
  }
  std::string read(const std::string& path) {
    return std::string(apply(hdfs::Read{{path}}).value().body.view());
  }

  hdfs::Store store;
  sim::Effect effect;
};

TEST_F(Hdfs, ALateCreateEmptiesNothingUntilTheRetryCacheForgetsIt) {
  const hdfs::Create create{{"a"}, true, hdfs::CallId{7}};
  const hdfs::Lease lease = apply(create).value();
  ASSERT_TRUE(apply(hdfs::Write{{"a"}, lease, 0, sim::Bytes("rows")}));
  effect.now += 10min;
  EXPECT_EQ(apply(create), lease);
  EXPECT_EQ(read("a"), "rows");
  effect.now += 1s;
  EXPECT_NE(apply(create), lease);
  EXPECT_EQ(read("a"), "");
}

TEST_F(Hdfs, RenameAnswersFalseAndChangesNothing) {
  store.preload("dir/a", sim::Bytes("a"));
  store.preload("dir/b", sim::Bytes("b"));
  EXPECT_FALSE(rename("dir/a", "dir/b"));
  EXPECT_FALSE(rename("dir/absent", "dir/c"));
  EXPECT_FALSE(rename("dir/a", "absent/a"));
  EXPECT_FALSE(rename("dir", "dir"));
  EXPECT_FALSE(rename("dir", "dir/inside"));
  EXPECT_THAT(effect.changes, IsEmpty());
}

// As a real NameNode 3.3.5 answered.
TEST_F(Hdfs, NamesThatAreTakenGiveTheNameNodesAnswers) {
  store.preload("a", sim::Bytes("a"));
  store.preload("dir/a", sim::Bytes("b"));
  EXPECT_TRUE(rename("a", "a"));
  EXPECT_FALSE(rename("a", "dir"));
  EXPECT_EQ(apply(hdfs::Rename{{"dir/a/b"}, "a"}).error(), sim::Error::not_a_directory);
  EXPECT_EQ(apply(hdfs::Rename{{"dir/a/b/c"}, "a"}).error(), sim::Error::not_a_directory);
  EXPECT_EQ(apply(hdfs::MakeDirectories{{"a"}}).error(), sim::Error::already_exists);
  EXPECT_EQ(apply(hdfs::Create{{"a"}}).error(), sim::Error::already_exists);
  EXPECT_EQ(apply(hdfs::Create{{"absent/a"}, false, {}, true}).error(), sim::Error::not_found);
  EXPECT_EQ(apply(hdfs::Delete{{"absent"}}), false);
  EXPECT_EQ(apply(hdfs::Delete{{"dir"}}).error(), sim::Error::not_empty);
  EXPECT_THAT(effect.changes, IsEmpty());
}

TEST_F(Hdfs, ARenameKeepsAFilesDateAndMovesThoseOfItsDirectories) {
  store.preload("from/a", sim::Bytes("a"));
  store.preload("to/b", sim::Bytes("b"));
  effect.now += 5s;
  ASSERT_TRUE(rename("from/a", "to/a"));
  EXPECT_EQ(apply(hdfs::Stat{{"to/a"}})->modified, sim::Instant{});
  EXPECT_EQ(apply(hdfs::Stat{{"from"}})->modified, effect.now);
  EXPECT_EQ(apply(hdfs::Stat{{"to"}})->modified, effect.now);
}

TEST_F(Hdfs, RenameOntoADirectoryMovesIntoIt) {
  store.preload("source/deep/file", sim::Bytes("content"));
  store.preload("source-neighbour", sim::Bytes("stays"));
  ASSERT_TRUE(apply(hdfs::MakeDirectories{{"target"}}));
  EXPECT_TRUE(rename("source", "target"));
  EXPECT_EQ(read("target/source/deep/file"), "content");
  EXPECT_EQ(read("source-neighbour"), "stays");
  EXPECT_EQ(apply(hdfs::Stat{{"source"}}).error(), sim::Error::not_found);
}

TEST_F(Hdfs, AFileIsVisibleFromCreationAndItsListedSizeLags) {
  const hdfs::Lease lease = apply(hdfs::Create{{"new/parents/file"}}).value();
  EXPECT_EQ(read("new/parents/file"), "");
  for (int repeat = 0; repeat < 2; ++repeat)
    ASSERT_TRUE(apply(hdfs::Write{{}, lease, 0, sim::Bytes("abc")}));
  EXPECT_EQ(read("new/parents/file"), "abc");
  EXPECT_THAT(apply(hdfs::List{{"new/parents"}})->entries,
              ElementsAre(sim::DirectoryEntry{"new/parents/file", 0}));
  ASSERT_TRUE(apply(hdfs::Close{{}, lease}));
  EXPECT_EQ(apply(hdfs::Stat{{"new/parents/file"}})->size, 3);
  EXPECT_THAT(apply(hdfs::List{{"new"}})->entries,
              ElementsAre(sim::DirectoryEntry{"new/parents", 0, true}));
}

TEST_F(Hdfs, OverwriteEmptiesAtOnceAndTakesTheLease) {
  const hdfs::Lease first = apply(hdfs::Create{{"file"}}).value();
  ASSERT_TRUE(apply(hdfs::Write{{}, first, 0, sim::Bytes("abc")}));
  EXPECT_EQ(apply(hdfs::Create{{"file"}, false}).error(), sim::Error::already_exists);
  ASSERT_TRUE(apply(hdfs::Create{{"file"}, true}));
  EXPECT_EQ(read("file"), "");
  EXPECT_EQ(apply(hdfs::Close{{}, first}).error(), sim::Error::lease_lost);
}

TEST_F(Hdfs, ALeaseFollowsARenameAndEndsWithADelete) {
  const hdfs::Lease lease = apply(hdfs::Create{{"old/file"}}).value();
  ASSERT_TRUE(rename("old", "new"));
  ASSERT_TRUE(apply(hdfs::Write{{}, lease, 0, sim::Bytes("abc")}));
  EXPECT_EQ(read("new/file"), "abc");
  EXPECT_EQ(apply(hdfs::Delete{{"new"}, false}).error(), sim::Error::not_empty);
  EXPECT_TRUE(apply(hdfs::Delete{{"new"}, true}).value());
  EXPECT_FALSE(apply(hdfs::Delete{{"new"}, true}).value());
  EXPECT_EQ(apply(hdfs::Write{{}, lease, 3, sim::Bytes("def")}).error(), sim::Error::lease_lost);
}

TEST_F(Hdfs, NothingIsMadeUnderAFile) {
  store.preload("file", {});
  EXPECT_EQ(apply(hdfs::MakeDirectories{{"file/deep/er"}}).error(), sim::Error::not_a_directory);
  EXPECT_EQ(apply(hdfs::Create{{"file/child"}}).error(), sim::Error::not_a_directory);
}

}  // namespace
}  // namespace revenant::testing
