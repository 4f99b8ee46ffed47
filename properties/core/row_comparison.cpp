#include "properties/core/row_comparison.h"

#include <algorithm>
#include <array>

namespace revenant::properties {
namespace {

constexpr double kTolerance = 1e-9;

/// Holds all doubles equal, so that rounding cannot change the order.
int exact_order(const model::Row& left, const model::Row& right) {
  for (std::size_t i = 0; i < left.size(); ++i) {
    if (std::holds_alternative<double>(left[i]) && std::holds_alternative<double>(right[i]))
      continue;
    if (const int sign = model::compare(left[i], right[i]); sign != 0) return sign;
  }
  return 0;
}

bool precedes(const model::Row& left, const model::Row& right) {
  int sign = exact_order(left, right);
  for (std::size_t i = 0; sign == 0 && i < left.size(); ++i)
    sign = model::compare(left[i], right[i]);
  return sign < 0;
}

using Prefix = std::array<std::uint64_t, 3>;

/// The start of a row, as words that compare as `exact_order` does wherever they differ.
Prefix prefix_of(const model::Row& row) {
  Prefix words{};
  std::size_t bytes = 0;
  const auto add = [&](std::uint64_t byte) {
    if (bytes < sizeof words) words[bytes / 8] |= (byte & 0xffU) << (56 - 8 * (bytes % 8));
    ++bytes;
  };
  for (auto value = row.begin(); value != row.end() && bytes < sizeof words; ++value) {
    add(model::is_null(*value) ? 1 : 0);
    if (const auto* integer = std::get_if<std::int64_t>(&*value)) {
      for (int shift = 56; shift >= 0; shift -= 8)
        add((static_cast<std::uint64_t>(*integer) ^ (1ULL << 63U)) >> shift);
    } else if (const auto* text = std::get_if<std::string>(&*value)) {
      for (const char letter : std::string_view(*text).substr(0, sizeof words))
        add(static_cast<unsigned char>(letter));
      break;
    }
  }
  return words;
}

bool rows_agree(const model::Row& left, const model::Row& right) {
  return std::equal(left.begin(), left.end(), right.begin(), right.end(), agree);
}

/// Rounding can swap rows whose first double is nearly equal; this pairs those up again.
void pair_up_leftovers(RowDifference& difference) {
  auto& extra = difference.extra;
  const auto before = [](const model::Row* left, const model::Row* right) {
    return exact_order(*left, *right) < 0;
  };
  std::vector<bool> paired(extra.size());
  std::erase_if(difference.missing, [&](const model::Row* wanted) {
    const auto [first, last] = std::equal_range(extra.begin(), extra.end(), wanted, before);
    for (auto candidate = first; candidate != last; ++candidate) {
      auto taken = paired[static_cast<std::size_t>(candidate - extra.begin())];
      if (taken || !rows_agree(*wanted, **candidate)) continue;
      taken = true;
      return true;
    }
    return false;
  });
  std::size_t position = 0;
  std::erase_if(extra, [&](const model::Row* /*row*/) -> bool { return paired[position++]; });
}

}  // namespace

bool agree(const model::Value& left, const model::Value& right) {
  const auto* first = std::get_if<double>(&left);
  const auto* second = std::get_if<double>(&right);
  if (first == nullptr || second == nullptr) return left == right;
  if (!std::isfinite(*first) || !std::isfinite(*second))
    return model::compare(*first, *second) == 0;
  return std::abs(*first - *second) <=
         kTolerance * std::max({1.0, std::abs(*first), std::abs(*second)});
}

// Most comparisons end in the prefixes, which lie side by side while the rows are all over memory.
void sort_rows(std::vector<model::Row>& rows) {
  std::vector<std::pair<Prefix, model::Row>> keyed;
  keyed.reserve(rows.size());
  for (model::Row& row : rows) {
    const Prefix prefix = prefix_of(row);
    keyed.emplace_back(prefix, std::move(row));
  }
  std::ranges::stable_sort(keyed, [](const auto& left, const auto& right) {
    const auto order = left.first <=> right.first;
    return std::is_eq(order) ? precedes(left.second, right.second) : std::is_lt(order);
  });
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = std::move(keyed[i].second);
}

RowDifference compare_rows(const std::vector<model::Row>& expected,
                           const std::vector<model::Row>& actual) {
  RowDifference difference;
  auto wanted = expected.begin();
  auto found = actual.begin();
  while (wanted != expected.end() || found != actual.end()) {
    if (wanted != expected.end() && found != actual.end() && rows_agree(*wanted, *found)) {
      ++wanted;
      ++found;
    } else if (found == actual.end() || (wanted != expected.end() && precedes(*wanted, *found))) {
      difference.missing.push_back(&*wanted++);
    } else {
      difference.extra.push_back(&*found++);
    }
  }
  pair_up_leftovers(difference);
  return difference;
}

}  // namespace revenant::properties
