#include "faults/inject/calibration.h"

#include <algorithm>
#include <span>

namespace revenant::faults {
namespace {

std::size_t position_of(const std::vector<const sim::Operation*>& known,
                        const sim::Operation* operation) {
  return static_cast<std::size_t>(std::ranges::find(known, operation) - known.begin());
}

}  // namespace

void Calibration::add(const sim::History& history, sim::Duration duration,
                      std::size_t open_points) {
  ++runs_;
  longest_run_ = std::max(longest_run_, duration);
  for (const sim::Event& event : history.events) {
    if (event.kind != sim::EventKind::sent) continue;
    const std::size_t position = position_of(operations_, event.operation);
    if (position == operations_.size()) {
      operations_.push_back(event.operation);
      calls_.push_back(0);
    }
    ++calls_[position];
  }
  certain_calls_.resize(operations_.size(), runs_ == 1 ? UINT64_MAX : 0);
  for (std::size_t i = 0; i < operations_.size(); ++i) {
    const auto calls = std::ranges::count_if(
        std::span(history.points).first(open_points), [&](const sim::PassedPoint& point) {
          return point.operation == operations_[i] && point.moment == sim::Moment::reply;
        });
    certain_calls_[i] = std::min(certain_calls_[i], static_cast<std::uint64_t>(calls));
  }
}

std::uint64_t Calibration::certain_calls_of(const sim::Operation& operation) const {
  return certain_calls_.at(position_of(operations_, &operation));
}

std::uint64_t Calibration::calls_of(const sim::Operation& operation) const {
  const std::size_t position = position_of(operations_, &operation);
  return position == calls_.size() ? 1 : std::max<std::uint64_t>(1, calls_[position] / runs_);
}

}  // namespace revenant::faults
