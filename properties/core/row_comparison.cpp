#include "properties/core/row_comparison.h"

#include <algorithm>
#include <array>

namespace revenant::properties {
namespace {

constexpr double kTolerance = 1e-9;

/// A value that owns nothing.
using ValueView = std::variant<std::monostate, std::int64_t, double, std::string_view>;

ValueView view_of(const model::Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return std::string_view(*text);
  if (const auto* real = std::get_if<double>(&value)) return *real;
  return model::is_null(value) ? ValueView{} : std::get<std::int64_t>(value);
}

/// One row of a page.
struct PageRow {
  const model::Page& page;
  model::RowIndex row;

  [[nodiscard]] std::size_t size() const { return page.columns.size(); }
  ValueView operator[](std::size_t position) const {
    const model::Column& column = page.columns[position];
    if (column.is_null(row)) return {};
    if (column.type() == model::Type::text) return column.text(row);
    if (column.type() == model::Type::float8) return column.real(row);
    return column.integer(row);
  }
};

struct ListedRow {
  const model::Row& values;

  [[nodiscard]] std::size_t size() const { return values.size(); }
  ValueView operator[](std::size_t position) const { return view_of(values[position]); }
};

PageRow row_at(const model::Page& rows, model::RowIndex row) { return {rows, row}; }
ListedRow row_at(const std::vector<model::Row>& rows, model::RowIndex row) { return {rows[row]}; }

/// As `model::compare`.
int order_of(const ValueView& left, const ValueView& right) {
  if (left.index() == 0 || right.index() == 0)
    return model::sign_of(left.index() == 0, right.index() == 0);
  if (const auto* real = std::get_if<double>(&left))
    return model::compare(*real, std::get<double>(right));
  return model::sign_of(left > right, left < right);
}

bool views_agree(const ValueView& left, const ValueView& right) {
  const auto* first = std::get_if<double>(&left);
  const auto* second = std::get_if<double>(&right);
  if (first == nullptr || second == nullptr) return left == right;
  if (!std::isfinite(*first) || !std::isfinite(*second))
    return model::compare(*first, *second) == 0;
  return std::abs(*first - *second) <=
         kTolerance * std::max({1.0, std::abs(*first), std::abs(*second)});
}

/// Holds all doubles equal, so that rounding cannot change the order.
int exact_order(const auto& left, const auto& right) {
  for (std::size_t i = 0; i < left.size(); ++i) {
    const ValueView first = left[i];
    const ValueView second = right[i];
    if (std::holds_alternative<double>(first) && std::holds_alternative<double>(second)) continue;
    if (const int sign = order_of(first, second); sign != 0) return sign;
  }
  return 0;
}

int full_order(const auto& left, const auto& right) {
  int sign = exact_order(left, right);
  for (std::size_t i = 0; sign == 0 && i < left.size(); ++i) sign = order_of(left[i], right[i]);
  return sign;
}

bool rows_agree(const auto& left, const auto& right) {
  if (left.size() != right.size()) return false;
  for (std::size_t i = 0; i < left.size(); ++i) {
    if (!views_agree(left[i], right[i])) return false;
  }
  return true;
}

using Prefix = std::array<std::uint32_t, 4>;

/// The start of a row, as words that compare as `exact_order` does wherever they differ.
Prefix prefix_of(const auto& row) {
  Prefix words{};
  std::size_t bytes = 0;
  const auto add = [&](std::uint64_t byte) {
    if (bytes < sizeof words)
      words[bytes / 4] |= static_cast<std::uint32_t>(byte & 0xffU) << (24 - 8 * (bytes % 4));
    ++bytes;
  };
  for (std::size_t i = 0; i < row.size() && bytes < sizeof words; ++i) {
    const ValueView value = row[i];
    add(value.index() == 0 ? 1 : 0);
    if (const auto* integer = std::get_if<std::int64_t>(&value)) {
      for (int shift = 56; shift >= 0; shift -= 8)
        add((static_cast<std::uint64_t>(*integer) ^ (1ULL << 63U)) >> shift);
    } else if (const auto* text = std::get_if<std::string_view>(&value)) {
      for (const char letter : text->substr(0, sizeof words))
        add(static_cast<unsigned char>(letter));
      break;
    }
  }
  return words;
}

// Most comparisons end in the prefixes, which lie side by side while the rows are all over memory.
std::vector<model::RowIndex> sorted_positions(const auto& rows, std::size_t count) {
  std::vector<std::pair<Prefix, model::RowIndex>> keyed;
  keyed.reserve(count);
  for (model::RowIndex row = 0; row < count; ++row)
    keyed.emplace_back(prefix_of(row_at(rows, row)), row);
  std::sort(keyed.begin(), keyed.end(), [&](const auto& left, const auto& right) {
    if (const auto order = left.first <=> right.first; std::is_neq(order)) return std::is_lt(order);
    const int sign = full_order(row_at(rows, left.second), row_at(rows, right.second));
    return sign == 0 ? left.second < right.second : sign < 0;
  });
  std::vector<model::RowIndex> positions;
  positions.reserve(count);
  for (const auto& entry : keyed) positions.push_back(entry.second);
  return positions;
}

/// Rounding can swap rows whose first double is nearly equal; this pairs those up again.
void pair_up_leftovers(const auto& expected, const auto& actual, RowDifference& difference) {
  auto& extra = difference.extra;
  std::vector<bool> paired(extra.size());
  std::erase_if(difference.missing, [&](model::RowIndex position) {
    const auto wanted = row_at(expected, position);
    const auto order = [&](model::RowIndex found) {
      return exact_order(row_at(actual, found), wanted);
    };
    for (auto candidate = std::ranges::lower_bound(extra, 0, {}, order);
         candidate != extra.end() && order(*candidate) == 0; ++candidate) {
      auto taken = paired[static_cast<std::size_t>(candidate - extra.begin())];
      if (taken || !rows_agree(wanted, row_at(actual, *candidate))) continue;
      taken = true;
      return true;
    }
    return false;
  });
  std::size_t position = 0;
  std::erase_if(extra, [&](model::RowIndex /*row*/) -> bool { return paired[position++]; });
}

RowDifference difference_of(const auto& expected, std::size_t owed, const auto& actual,
                            std::size_t seen) {
  RowDifference difference;
  for (model::RowIndex wanted = 0, found = 0; wanted < owed || found < seen;) {
    const bool has_both = wanted < owed && found < seen;
    if (has_both && rows_agree(row_at(expected, wanted), row_at(actual, found))) {
      ++wanted;
      ++found;
    } else if (has_both ? full_order(row_at(expected, wanted), row_at(actual, found)) < 0
                        : wanted < owed) {
      difference.missing.push_back(wanted++);
    } else {
      difference.extra.push_back(found++);
    }
  }
  pair_up_leftovers(expected, actual, difference);
  return difference;
}

}  // namespace

bool agree(const model::Value& left, const model::Value& right) {
  return views_agree(view_of(left), view_of(right));
}

// A column at a time, so that the page is never held twice.
void sort_rows(model::Page& rows) {
  if (rows.rows < 2) return;
  const std::vector<model::RowIndex> positions = sorted_positions(rows, rows.rows);
  for (model::Column& column : rows.columns) {
    model::Column sorted(column.type());
    sorted.add_rows(column, positions);
    column = std::move(sorted);
  }
}

void sort_rows(std::vector<model::Row>& rows) {
  std::vector<model::Row> sorted;
  sorted.reserve(rows.size());
  for (const model::RowIndex row : sorted_positions(rows, rows.size()))
    sorted.push_back(std::move(rows[row]));
  rows = std::move(sorted);
}

RowDifference compare_rows(const model::Page& expected, const model::Page& actual) {
  return difference_of(expected, expected.rows, actual, actual.rows);
}

RowDifference compare_rows(const std::vector<model::Row>& expected,
                           const std::vector<model::Row>& actual) {
  return difference_of(expected, expected.size(), actual, actual.size());
}

}  // namespace revenant::properties
