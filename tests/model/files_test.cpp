#include <set>

#include "model/csv/reader.h"
#include "model/data/copy_format.h"
#include "model/protocol/ids.h"
#include "model/table/reader_rule.h"
#include "model/table/split.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

model::Table every_type() {
  return model::read_csv(
      "i,d,t,b,day,at\n-2,1.5,hi,true,2000-01-02,2000-01-01 00:00:01\n,,,,,\n7,,,,,\n");
}

std::string hex_of(std::string_view bytes) {
  std::string hex;
  for (const unsigned char byte : bytes)
    hex += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  return hex;
}

TEST(CopyFormat, HasPostgresBytesForEveryType) {
  const model::Page first_row = every_type().data.select(std::array<model::RowIndex, 1>{0});
  EXPECT_EQ(hex_of(model::encode_copy_file(first_row)),
            "5047434f50590aff0d0a00"
            "00000000"
            "00000000"
            "0006"
            "00000008fffffffffffffffe"
            "000000083ff8000000000000"
            "000000026869"
            "0000000101"
            "0000000400000001"
            "0000000800000000000f4240"
            "ffff");
}

TEST(CopyFormat, ReadsChosenColumnsPageByPage) {
  const model::Table table = every_type();
  const std::string file = model::encode_copy_file(table.data);
  const std::array<std::size_t, 2> wanted{2, 0};
  model::CopyReader reader(file, table.schema, wanted);
  EXPECT_EQ(reader.next_page(1)->row(0), (model::Row{"hi", std::int64_t{-2}}));
  const model::Page rest = reader.next_page(100).value();
  EXPECT_EQ(rest.row(rest.rows - 1), (model::Row{{}, std::int64_t{7}}));
  EXPECT_TRUE(reader.at_end());
  EXPECT_EQ(model::decode_copy_file(file, table.schema)->row(0), table.data.row(0));
}

TEST(CopyFormat, RefusesAFileCutAnywhereOrOfAnotherShape) {
  const model::Table table = every_type();
  const std::string file = model::encode_copy_file(table.data);
  for (std::size_t size = 0; size < file.size(); ++size) {
    EXPECT_FALSE(model::decode_copy_file(file.substr(0, size), table.schema)) << size;
  }
  EXPECT_FALSE(model::decode_copy_file(file + "x", table.schema));
  EXPECT_FALSE(model::decode_copy_file(file, {table.schema.front()}));
  EXPECT_FALSE(model::decode_copy_file(file, model::Schema(6, {"", model::Type::bigint})));
}

TEST(Splits, OfAnySizeHoldEveryRowOfAFileOnce) {
  const model::Table table = model::read_csv("n,word\n1,a\n2,\n3,a longer one\n4,b\n");
  const std::string file = model::encode_copy_file(table.data);
  const model::Channels first_column{0};
  for (std::size_t size = 1; size <= file.size(); ++size) {
    std::vector<std::int64_t> numbers;
    EXPECT_TRUE(model::SplitRule{}.deal_file(
        "f", file.size(), size, 1, [&](std::uint32_t, const model::Split& split) {
          model::CopyReader reader(file, table.schema, first_column);
          reader.restrict_to(split.offset, split.length);
          const model::Page page = reader.next_page(100).value();
          for (std::size_t row = 0; row < page.rows; ++row)
            numbers.push_back(page.columns[0].integer(row));
        }));
    EXPECT_THAT(numbers, ElementsAre(1, 2, 3, 4)) << size;
  }
}

TEST(Layout, PutsEqualKeysInOneBucketAndSortsWithinIt) {
  const model::Table table =
      model::read_csv("key,order\n0.0,3\n-0.0,1\nNaN,2\n-NaN,1\n,9\n,8\n1.5,1\n2.5,1\n0,2\n");
  const auto files = model::lay_out(
      {"t", "t", table.schema, {.bucketed_by = {0}, .buckets = 64, .sorted_by = {1}}}, table.data,
      1);
  std::multiset<std::vector<std::int64_t>> orders_by_file;
  for (const model::DataFile& file : files) {
    const model::Page page = model::decode_copy_file(file.content, table.schema).value();
    EXPECT_THAT(model::buckets_of(page, {0}, 64),
                ::testing::Each(model::bucket_of_file(file.path)));
    std::map<std::string, std::vector<std::int64_t>> by_key;
    for (std::size_t row = 0; row < page.rows; ++row) {
      const model::Column& key = page.columns[0];
      by_key[key.is_null(row) ? "null" : std::to_string(model::canonical(key.real(row)))].push_back(
          page.columns[1].integer(row));
    }
    for (const auto& entry : by_key) orders_by_file.insert(entry.second);
  }
  EXPECT_EQ(orders_by_file,
            (std::multiset<std::vector<std::int64_t>>{{1, 2, 3}, {1, 2}, {8, 9}, {1}, {1}}));
}

TEST(ReaderRule, HidesWhatStartsWithAnUnderscoreOrADot) {
  for (const char* path : {"t/part-0", "t/day=1/a_b.c"})
    EXPECT_TRUE(model::is_visible("t", path)) << path;
  for (const char* path :
       {"t/_SUCCESS", "t/.tmp", "t/_temporary/part-0", "t/day=1/.crc", "t10/part-0", "t"}) {
    EXPECT_FALSE(model::is_visible("t", path)) << path;
  }
  EXPECT_EQ(model::directory_of("../_a/b%\t"), "warehouse/%2E.%2F_a%2Fb%25%09");
}

TEST(Author, SurvivesPackingIntoAStamp) {
  const model::AttemptId attempt{model::JobId{65'535}, model::JobAttempt{3}, model::Unit{16'383},
                                 model::AttemptNumber{2000}};
  EXPECT_EQ(model::Author::unpack(model::Author{attempt.job, attempt}.pack())
                .value_or(model::Author{})
                .attempt,
            attempt);
  EXPECT_FALSE(model::Author::unpack(0));
  EXPECT_THROW(std::ignore = model::Author{model::JobId{65'536}}.pack(), std::out_of_range);
}

}  // namespace
}  // namespace revenant::testing
