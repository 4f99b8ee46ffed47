// The clients of Hadoop and Presto, where they do more or other than the store's own call.

#include <gtest/gtest.h>

#include "engine/committers/hadoop/filesystem.h"
#include "engine/committers/presto_table.h"
#include "sim/storage/stores.h"
#include "tests/support/commit_rig.h"
#include "tests/support/matchers.h"
#include "tests/support/plans.h"

namespace revenant::testing {
namespace {

using engine::HadoopFilesystem;

/// Runs `steps` against a store with `paths`, each of which holds its own name.
void with_files(sim::StoreKind kind, const std::vector<std::string>& paths, faults::Plan plan,
                const std::function<void(sim::Process&, sim::FileStore&)>& steps) {
  SmallWorld small(std::move(plan));
  std::vector<sim::StoredFile> files;
  files.reserve(paths.size());
  for (const std::string& path : paths) files.push_back({path, sim::Bytes(path)});
  const sim::StoreAddress address = sim::add_store(small.world, kind, files);
  bool has_ended = false;
  small.start("client", [&](sim::Process& process) {
    steps(process, *sim::FileStore::connect(process, address));
    has_ended = true;
  });
  small.run();
  EXPECT_TRUE(has_ended);
  EXPECT_THAT(small.executor.unreached(), IsEmpty());
}

faults::Plan lost_reply(const std::string& operation) {
  return {{.kind = faults::FaultKind::lost_reply, .at = after("client", operation)}};
}

TEST(HdfsClient, GetsTheFirstAnswerWhenItTriesAgainAfterTwoMinutes) {
  with_files(sim::StoreKind::hdfs, {"d/a"}, lost_reply("hdfs.rename"),
             [](sim::Process& process, sim::FileStore& store) {
               const sim::LocalTime start = process.now();
               EXPECT_EQ(store.rename("d/a", "d/b"), true);
               EXPECT_GT(process.now() - start, 120s);
               EXPECT_EQ(store.rename("d/a", "d/b"), false);
             });
  with_files(sim::StoreKind::hdfs, {}, lost_reply("hdfs.create"),
             [](sim::Process&, sim::FileStore& store) {
               EXPECT_TRUE(store.create_exclusively("d/a"));
               EXPECT_FALSE(store.create_exclusively("d/a"));
             });
}

TEST(HadoopsLocalRename, CopiesIntoADirectoryThatHasFiles) {
  with_files(sim::StoreKind::posix, {"w/attempt/a", "w/attempt/sub/b", "task/c"}, {},
             [](sim::Process&, sim::FileStore& store) {
               EXPECT_TRUE(HadoopFilesystem(store).rename("w/attempt", "task"));
               EXPECT_THAT(store.list_files("task").value(),
                           UnorderedElementsAre("task/c", "task/attempt/a", "task/attempt/sub/b"));
               EXPECT_EQ(store.read("task/attempt/a")->view(), "w/attempt/a");
               EXPECT_EQ(store.exists("w/attempt"), false);
               EXPECT_FALSE(HadoopFilesystem(store).rename("w/attempt", "task"));
             });
}

TEST(S3aRename, CopiesTenFilesAtATime) {
  std::vector<std::string> paths;
  paths.reserve(40);
  for (int i = 0; i < 40; ++i) paths.push_back("a/" + std::to_string(i));
  with_files(sim::StoreKind::s3, paths, {}, [](sim::Process& process, sim::FileStore& store) {
    const sim::LocalTime start = process.now();
    EXPECT_TRUE(HadoopFilesystem(store).rename("a", "b"));
    // Six other requests and four rounds of copies, of at most 50 ms each.
    EXPECT_LE(process.now() - start, 500ms);
    EXPECT_EQ(store.list_files("b")->size(), 40);
  });
}

TEST(S3aRename, TakesAnEmptyDirectoryAsItsTargetAndNoOther) {
  with_files(sim::StoreKind::s3, {"a/x", "full/y"}, {}, [](sim::Process&, sim::FileStore& store) {
    HadoopFilesystem bucket(store);
    ASSERT_TRUE(bucket.make_directories("empty"));
    EXPECT_FALSE(bucket.rename("a", "full"));
    EXPECT_TRUE(bucket.rename("a", "empty"));
    EXPECT_EQ(store.exists("empty/x"), true);
  });
}

TEST(S3aRename, FailsIfTheSourceChangesAfterItsLook) {
  const faults::Plan held{
      {.kind = faults::FaultKind::delay, .at = before("client", "s3.copy"), .until = {1s}}};
  with_files(sim::StoreKind::s3, {"a"}, held, [](sim::Process& process, sim::FileStore& store) {
    process.spawn("rival", [&] {
      process.sleep(500ms);
      EXPECT_TRUE(store.write("a", sim::Bytes("other")));
    });
    EXPECT_FALSE(HadoopFilesystem(store).rename("a", "b"));
    EXPECT_EQ(store.exists("b"), false);
  });
}

TEST(PrestosS3Rename, LeavesAFileThatItFindsAtTheTarget) {
  CommitRig rig("lifespan-rename", sim::StoreKind::s3, {{"write_mode", "direct-to-target"}});
  rig.drive([&](sim::Process&) {
    CommitRig::Job& job = rig.job();
    CommitRig::Attempt first = CommitRig::write(job, 0, 0);
    CommitRig::Attempt second = CommitRig::write(job, 0, 1);
    EXPECT_TRUE(CommitRig::commit(first));
    EXPECT_TRUE(CommitRig::commit(second));
    EXPECT_THAT(rig.contents(), ElementsAre("1:0.0"));
  });
}

}  // namespace
}  // namespace revenant::testing
