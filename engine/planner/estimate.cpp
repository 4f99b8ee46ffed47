#include "engine/planner/estimate.h"

#include <algorithm>
#include <numeric>

namespace revenant::engine {
namespace {

constexpr double kSlotWidth = model::Column::kBytesPerSlot;
constexpr double kUnknownTextWidth = kSlotWidth + 24;
constexpr double kStateWidth = 32;
/// A hash, a share of the slots, and the links between rows with equal keys.
constexpr double kHashEntryBytes = 40;

}  // namespace

Estimate Estimate::of(const model::Page& table) {
  Estimate size{static_cast<double>(table.rows)};
  for (const model::Column& column : table.columns)
    size.widths.push_back(table.rows == 0 ? kSlotWidth
                                          : static_cast<double>(column.bytes()) / size.rows);
  return size;
}

double Estimate::bytes() const { return rows * std::accumulate(widths.begin(), widths.end(), 0.0); }

Estimate Estimate::columns(const model::Channels& positions) const {
  Estimate size{rows};
  for (const std::size_t position : positions)
    size.widths.push_back(position < widths.size() ? widths[position] : kUnknownTextWidth);
  return size;
}

Estimate Estimate::projected(const model::Project& step) const {
  Estimate size{rows};
  for (const model::Expression& output : step.outputs) {
    const double computed = output.type == model::Type::text ? kUnknownTextWidth : kSlotWidth;
    size.widths.push_back(output.is_column() ? widths[output.column] : computed);
  }
  return size;
}

Estimate Estimate::aggregated(const model::Aggregate& step) const {
  Estimate size = columns(step.keys);
  if (step.keys.empty()) size.rows = 1;
  size.widths.insert(size.widths.end(), step.calls.size(), kStateWidth);
  return size;
}

Estimate Estimate::joined(const Estimate& right) const {
  Estimate size{std::max(rows, right.rows), widths};
  size.widths.insert(size.widths.end(), right.widths.begin(), right.widths.end());
  return size;
}

Estimate Estimate::united(const Estimate& other) const {
  Estimate size{rows + other.rows, widths};
  for (std::size_t i = 0; i < widths.size(); ++i)
    size.widths[i] = std::max(widths[i], other.widths[i]);
  return size;
}

double Estimate::hash_table_bytes(const model::Channels& keys) const {
  return bytes() + columns(keys).bytes() + rows * kHashEntryBytes;
}

}  // namespace revenant::engine
