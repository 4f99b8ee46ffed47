#include "engine/operators/hash_join.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "tests/support/seeded_property.h"

namespace revenant::testing {
namespace {

using JoinKeys = std::vector<std::optional<std::int64_t>>;
using RowPairs = std::vector<std::pair<std::int64_t, std::int64_t>>;

struct PairCollector final : engine::PageSink {
  engine::Fallible<> add(const model::Page& page) override {
    for (std::size_t row = 0; row < page.rows; ++row)
      pairs.emplace_back(page.columns[1].integer(row), page.columns[3].integer(row));
    return {};
  }
  engine::Fallible<> finish() override { return {}; }

  RowPairs pairs;
};

/// The positions of the rows that an inner join pairs.
RowPairs pairs_by_hash_join(const JoinKeys& left, const JoinKeys& right) {
  const model::Schema side{{"key", model::Type::bigint}, {"position", model::Type::bigint}};
  const auto pour = [&](const JoinKeys& keys, engine::PageSink& sink) {
    model::Page page = model::Page::empty(side);
    for (const auto& key : keys)
      page.add_row(
          {key ? model::Value{*key} : model::Value{}, static_cast<std::int64_t>(page.rows)});
    RC_ASSERT(sink.add(page).has_value());
    RC_ASSERT(sink.finish().has_value());
  };
  const model::Join step{.left_keys = {0}, .right_keys = {0}};
  const sim::KnobValues knobs;
  engine::MemoryPool memory(SIZE_MAX);
  engine::JoinTable table(step, side, memory);
  pour(right, table);
  PairCollector output;
  engine::JoinProbe probe(step, side, table, {knobs, memory}, output);
  pour(left, probe);
  std::sort(output.pairs.begin(), output.pairs.end());
  return output.pairs;
}

// Keys lie around zero, which a NULL's slot holds, and around the ends of the integers.
TEST(HashJoin, AgreesWithNestedLoopsWhetherKeysAreCloseFarApartRepeatedOrNull) {
  check_property(1000, [] {
    const auto side = [] {
      const auto centre = *rc::gen::element<std::int64_t>(0, 0, INT64_MAX);
      const auto reach = *rc::gen::element(2, 9, 40);
      JoinKeys keys(*rc::gen::inRange<std::size_t>(0, 12));
      for (auto& key : keys) {
        const int offset = *rc::gen::resize(100, rc::gen::inRange(-reach, reach + 1));
        if (offset != reach)
          key = static_cast<std::int64_t>(static_cast<std::uint64_t>(centre) + offset);
      }
      return keys;
    };
    const JoinKeys left = side();
    const JoinKeys right = side();
    RowPairs expected;
    for (std::size_t i = 0; i < left.size(); ++i) {
      for (std::size_t j = 0; j < right.size(); ++j) {
        if (left[i] && left[i] == right[j]) expected.emplace_back(i, j);
      }
    }
    RC_ASSERT(pairs_by_hash_join(left, right) == expected);
  });
}

}  // namespace
}  // namespace revenant::testing
