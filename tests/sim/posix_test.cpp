#include <set>

#include <gtest/gtest.h>

#include "sim/storage/core/file_store.h"
#include "sim/storage/posix/store.h"
#include "sim/storage/stores.h"
#include "tests/support/matchers.h"
#include "tests/support/plans.h"
#include "tests/support/small_world.h"

namespace revenant::testing {
namespace {

namespace posix = sim::posix;

class Posix : public ::testing::Test {
 protected:
  Posix() {
    for (const char* path : {"a/1", "a/2", "full/1"}) store.preload(path, sim::Bytes(path));
    EXPECT_TRUE(apply(posix::MakeDirectory{{"empty"}}));
  }

  template <class Request>
  sim::Result<typename Request::Reply> apply(const Request& request, sim::Stamp actor = {}) {
    effect = {actor};
    return store.apply(request, effect);
  }

  std::string read(const std::string& path) {
    const auto chunk = apply(posix::Read{{path}});
    return std::string(chunk ? chunk->body.view() : describe(chunk.error()));
  }

  sim::Status rename(const std::string& source, const std::string& target, bool exclusive = false) {
    return sim::status_of(apply(posix::Rename{{target}, source, exclusive}));
  }

  posix::Store store;
  sim::Effect effect;
};

TEST_F(Posix, ARenameReplacesAFileOrAnEmptyDirectoryAndNeverNests) {
  EXPECT_EQ(rename("a/1", "a/2", true), sim::fail(sim::Error::already_exists));
  EXPECT_EQ(rename("a/1", "empty"), sim::fail(sim::Error::is_a_directory));
  EXPECT_EQ(rename("a", "full"), sim::fail(sim::Error::not_empty));
  EXPECT_EQ(rename("a", "a/b"), sim::fail(sim::Error::invalid_request));
  EXPECT_EQ(rename("a/1", "missing/1"), sim::fail(sim::Error::not_found));
  EXPECT_TRUE(rename("a/1", "a/2") && rename("a", "empty"));
  EXPECT_EQ(read("empty/2"), "a/1");
  EXPECT_EQ(read("a/2"), "not found");
}

TEST_F(Posix, NoCallMakesAParentOrRemovesATree) {
  EXPECT_EQ(apply(posix::Open{{"x/1"}}), sim::fail(sim::Error::not_found));
  EXPECT_EQ(apply(posix::MakeDirectory{{"x/y"}}).error(), sim::Error::not_found);
  EXPECT_EQ(apply(posix::Remove{{"a"}}).error(), sim::Error::not_empty);
}

TEST_F(Posix, TwoWritersOfOneFileMixTheirBytesAndAnUnlinkedFileTakesWritesUnseen) {
  const posix::Inode file = apply(posix::Open{{"f"}}, sim::Stamp{1}).value();
  ASSERT_TRUE(apply(posix::Write{{"f"}, file, 0, sim::Bytes("aa")}, sim::Stamp{1}));
  EXPECT_EQ(apply(posix::Open{{"f"}}, sim::Stamp{2}), file);
  ASSERT_TRUE(apply(posix::Write{{"f"}, file, 2, sim::Bytes("aa")}, sim::Stamp{1}));
  EXPECT_EQ(effect.changes.at(0).owner, sim::Stamp::mixed);
  EXPECT_EQ(read("f"), std::string("\0\0aa", 4));
  ASSERT_TRUE(apply(posix::Remove{{"f"}}) && apply(posix::Write{{"f"}, file, 4, sim::Bytes("b")}));
  EXPECT_THAT(effect.changes, IsEmpty());
}

using DiskProgram = std::function<void(sim::FileStore&)>;

/// What "f" holds after `program` and a crash, over many seeds.
std::set<std::string> after_a_crash(const DiskProgram& program) {
  std::set<std::string> outcomes;
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    SmallWorld small({}, {}, sim::Seed{seed});
    int boots = 0;
    sim::Host& host = small.start("host", [&](sim::Process& process) {
      const auto disk =
          sim::FileStore::connect(process, {sim::StoreKind::local_disk, process.host()});
      if (boots++ == 0) return program(*disk);
      outcomes.emplace(disk->read("f").value_or(sim::Bytes("gone")).view());
    });
    sim::add_local_disk(host);
    small.run();
    host.crash();
    host.restart();
    small.run();
  }
  return outcomes;
}

TEST(LocalDisk, ACrashLosesOrTearsOnlyWhatWasNotSynced) {
  const auto written = [](bool syncs_file, bool syncs_directory) {
    return after_a_crash([=](sim::FileStore& disk) {
      ASSERT_TRUE(disk.write("aside", sim::Bytes("ab")));
      ASSERT_TRUE(!syncs_file || disk.sync("aside"));
      ASSERT_EQ(disk.rename("aside", "f"), true);
      ASSERT_TRUE(!syncs_directory || disk.sync(""));
    });
  };
  const std::string zeros(2, '\0');
  const std::string half_zeros("a\0", 2);
  EXPECT_THAT(written(false, false),
              UnorderedElementsAre("gone", "", "a", zeros, half_zeros, "ab"));
  EXPECT_THAT(written(false, true), UnorderedElementsAre("", "a", zeros, half_zeros, "ab"));
  EXPECT_THAT(written(true, false), UnorderedElementsAre("gone", "ab"));
  EXPECT_THAT(written(true, true), ElementsAre("ab"));
}

TEST(LocalDisk, FillsUpAtItsSizeAndUnderTheFault) {
  sim::KnobValues knobs;
  knobs.set(sim::store_knobs::disk_size, 5);
  SmallWorld small({{.kind = faults::FaultKind::disk_full,
                     .at = before("host", "disk.write", 4),
                     .until = {1s}}},
                   knobs);
  std::vector<sim::Status> answers;
  sim::add_local_disk(small.start("host", [&](sim::Process& process) {
    const auto disk =
        sim::FileStore::connect(process, {sim::StoreKind::local_disk, process.host()});
    const sim::Bytes three("abc");
    answers = {disk->write("a", three), disk->write("b", three), disk->remove({"a"}),
               disk->write("b", three), disk->write("b", three), disk->remove({"b"}),
               disk->write("c", three)};
    process.sleep(1s);
    answers.push_back(disk->write("c", three));
  }));
  small.run();
  std::string words;
  for (const sim::Status& answer : answers)
    words += answer ? "done " : std::string(describe(answer.error()).substr(0, 8)) + ' ';
  EXPECT_EQ(words, "done no space done done no space done no space done ");
}

}  // namespace
}  // namespace revenant::testing
