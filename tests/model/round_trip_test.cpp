#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "model/data/copy_format.h"
#include "scenarios/query/load/table_reader.h"
#include "tests/support/seeded_property.h"

namespace revenant::testing {
namespace {

model::Value generated_value(model::Type type) {
  if (*rc::gen::inRange(0, 6) == 5) return {};
  switch (type) {
    case model::Type::bigint:
      return *rc::gen::oneOf(rc::gen::arbitrary<std::int64_t>(),
                             rc::gen::element<std::int64_t>(INT64_MIN, INT64_MAX));
    case model::Type::float8:
      return *rc::gen::oneOf(rc::gen::arbitrary<double>(),
                             rc::gen::element(-0.0, 5e-324, 1e308, -HUGE_VAL, std::nan("")));
    case model::Type::boolean: return *rc::gen::element<std::int64_t>(0, 1);
    case model::Type::date: return *rc::gen::inRange(model::kFirstDay, model::kLastDay + 1);
    case model::Type::timestamp:
      return *rc::gen::inRange(model::kFirstDay * model::kMicrosPerDay,
                               model::kLastDay * model::kMicrosPerDay);
    case model::Type::text: break;
  }
  std::string text;
  for (int pieces = *rc::gen::inRange(0, 4); pieces > 0; --pieces)
    text += *rc::gen::element("a", " ", "\"", "\\", "\n", "//", ",]", "null", "1", "é", "東");
  return text;
}

model::Table generated_table() {
  model::Schema schema(*rc::gen::inRange<std::size_t>(1, 7));
  for (std::size_t i = 0; i < schema.size(); ++i)
    schema[i] = {"c " + std::to_string(9 - i),
                 static_cast<model::Type>(*rc::gen::resize(100, rc::gen::inRange(0, 6)))};
  model::Table table{schema, model::Page::empty(schema)};
  for (int rows = *rc::gen::inRange(0, 12); rows > 0; --rows) {
    model::Row row;
    for (const model::Field& field : schema) row.push_back(generated_value(field.type));
    table.data.add_row(row);
  }
  return table;
}

TEST(FileProperty, ADataFileReadsBackAsWrittenAndNoPartOfItPassesForAWhole) {
  check_property(200, [] {
    const model::Table table = generated_table();
    const std::string file = model::encode_copy_file(table.data);
    const model::Page read = model::decode_copy_file(file, table.schema).value();
    RC_ASSERT(read.rows == table.data.rows);
    for (std::size_t row = 0; row < read.rows; ++row)
      RC_ASSERT(read.compare(model::first_channels(table.schema.size()), row, table.data, row) ==
                0);
    RC_ASSERT(!model::decode_copy_file(
        file.substr(0, *rc::gen::inRange<std::size_t>(0, file.size())), table.schema));
  });
}

TEST(InlineRows, AWholeNumberMayHaveAPoint) {
  const faults::JsonDocument document("table.json",
                                      R"({"columns": {"n": "bigint"}, "rows": [[10.0]]})");
  EXPECT_EQ(scenarios::read_inline_rows(faults::JsonValue(document)).data.row(0),
            model::Row{std::int64_t{10}});
}

TEST(FileProperty, TheRowsInACaseReadBackBitForBit) {
  check_property(200, [] {
    const model::Table table = generated_table();
    faults::Json entry;
    scenarios::write_inline_rows(table, entry);
    const faults::JsonDocument document("case.json", faults::to_compact_text(entry));
    const model::Table read = scenarios::read_inline_rows(faults::JsonValue(document));
    RC_ASSERT(read.schema == table.schema);
    RC_ASSERT(model::encode_copy_file(read.data) == model::encode_copy_file(table.data));
  });
}

}  // namespace
}  // namespace revenant::testing
