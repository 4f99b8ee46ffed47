#include "model/table/relation.h"

#include <fmt/format.h>

#include "model/table/manifest.h"
#include "tests/support/matchers.h"
#include "tests/support/scratch_folder.h"

namespace revenant::testing {
namespace {

TEST(Ownership, ANewNodeTakesItsShareAndNothingElseMoves) {
  constexpr int kTables = 20;
  constexpr std::uint32_t kPartitions = 256;
  std::vector<model::NodeKey> nodes{model::node_key("node-0"), model::node_key("node-1")};
  for (std::size_t before = 2; before <= 16; ++before) {
    nodes.push_back(model::node_key(fmt::format("node-{}", before)));
    int taken = 0;
    for (int table = 0; table < kTables; ++table) {
      const std::string name = fmt::format("table{}", table);
      for (std::uint32_t partition = 0; partition < kPartitions; ++partition) {
        const std::size_t owner = owner_of(name, model::Bucket{partition}, nodes);
        if (owner == before)
          ++taken;
        else
          ASSERT_EQ(owner,
                    owner_of(name, model::Bucket{partition}, std::span(nodes).first(before)));
      }
    }
    const double share = taken * static_cast<double>(before + 1) / (kTables * kPartitions);
    EXPECT_NEAR(share, 1, 0.25) << before;
    RecordProperty(fmt::format("share_from_{}", before), fmt::format("{:.3f}", share));
  }
}

TEST(Partitioning, ChoosesAPowerOfTwoBySize) {
  EXPECT_EQ(model::partition_count_for(0), 8);
  EXPECT_EQ(model::partition_count_for(8 << 20), 8);
  EXPECT_EQ(model::partition_count_for((8 << 20) + 1), 16);
  EXPECT_EQ(model::partition_count_for(1e12), 256);
}

TEST(Partitioning, PutsABoundInTheRangeAboveItAndNullInTheLast) {
  model::Page rows = model::Page::empty({{"n", model::Type::bigint}});
  for (const std::int64_t n : {-5, 9, 10, 19, 20}) rows.add_row({n});
  rows.add_row({model::Value{}});
  const auto numbers = [&](const model::Partitioning& partitioning) {
    std::vector<std::uint32_t> found;
    for (const model::Bucket partition : partitions_of(partitioning, rows))
      found.push_back(static_cast<std::uint32_t>(partition));
    return found;
  };
  using enum model::Partitioning::Function;
  EXPECT_THAT(numbers({range, 3, {0}, {std::int64_t{10}, std::int64_t{20}}}),
              ElementsAre(0, 0, 1, 1, 2, 2));
  EXPECT_THAT(numbers({round_robin, 4}), ElementsAre(0, 1, 2, 3, 0, 1));
}

std::string stored_manifest() {
  return content_of(source_path("tests/scenarios/stored/relation-format-1/manifest.json"));
}

TEST(Manifest, OfFormatOneIsWrittenBackByteForByte) {
  const auto manifest = model::decode_manifest(stored_manifest());
  ASSERT_TRUE(manifest) << manifest.error();
  EXPECT_EQ(encode_manifest(*manifest), stored_manifest());
}

TEST(Manifest, IsRefusedWhereverItIsCutAndWhicheverBitChangesWhatItSays) {
  const std::string text = stored_manifest();
  for (std::size_t size = 0; size + 1 < text.size(); ++size) {
    const auto cut = model::decode_manifest(text.substr(0, size));
    EXPECT_THAT(cut ? "accepted" : cut.error(), StartsWith("is truncated: ")) << size;
    std::string changed = text;
    changed[size] = static_cast<char>(changed[size] ^ (1 << (size % 7)));
    EXPECT_EQ(model::decode_manifest(changed).map(model::encode_manifest).value_or(text), text)
        << size;
  }
}

}  // namespace

}  // namespace revenant::testing
