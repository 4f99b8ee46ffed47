#include "properties/rows/row_comparison.h"

#include <algorithm>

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

void sort_rows(std::vector<model::Row>& rows) {
  std::stable_sort(rows.begin(), rows.end(), precedes);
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
