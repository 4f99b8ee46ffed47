#include "scenarios/programs/actor/key_names.h"

#include <gtest/gtest.h>

namespace revenant::testing {
namespace {

using scenarios::KeyNames;

TEST(KeyNames, NumberRandomPartsByFirstUse) {
  KeyNames names;
  EXPECT_EQ(names.shape("t/part-0-beaa7a24-2dd8-4b34-a1ba-fb03d8668707-c000.parquet"),
            "t/part-0-{}-c000.parquet");
  EXPECT_EQ(names.name("t/01ARZ3NDEKTSV4RRFFQ69G5FAV/1735689600123.tmp"), "t/{1}/{2}.tmp");
  EXPECT_EQ(names.name("deadbeef_1735689600123"), "{3}_{2}");
}

TEST(KeyNames, KeepCountersAndWordsAndEscapeTheRest) {
  KeyNames names;
  EXPECT_EQ(names.name("t/_delta_log/00000000000000000012.json"),
            "t/_delta_log/00000000000000000012.json");
  EXPECT_EQ(names.name("warehouse/day=2024-01-31/a / {1}\n"),
            "warehouse/day=2024-01-31/a%20/%20%7B1%7D%0A");
}

TEST(KeyNames, TakeInTheFoldersThatAHashIsSortedInto) {
  const std::string hash = "38ab" + std::string(60, 'c');
  EXPECT_EQ(KeyNames().name("repo/data/38/" + hash), "repo/data/{1}");
  EXPECT_EQ(KeyNames().name("38/ab/" + hash + ".pack"), "{1}.pack");
  EXPECT_EQ(KeyNames().name("objects/38/" + hash.substr(2, 38)), "objects/{1}");
  EXPECT_EQ(KeyNames().name("2024/12/" + hash), "2024/12/{1}");
}

TEST(KeyNames, TakeAPatternForOtherRandomParts) {
  KeyNames names("tmp[a-z_]{4}|x*");
  EXPECT_EQ(KeyNames("tmp[a-z_]{4}").name("deadbeef/my-tmpk_qz.tmpab/tmpk_qz"),
            "{1}/my-{2}.tmpab/{2}");
  EXPECT_EQ(names.name("abc"), "abc");
}

}  // namespace
}  // namespace revenant::testing
