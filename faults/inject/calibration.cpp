#include "faults/inject/calibration.h"

#include <algorithm>

namespace revenant::faults {
namespace {

std::size_t position_of(const std::vector<const sim::Operation*>& known,
                        const sim::Operation* operation) {
  return static_cast<std::size_t>(std::ranges::find(known, operation) - known.begin());
}

}  // namespace

void Calibration::add(const sim::History& history, sim::Duration duration) {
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
}

std::uint64_t Calibration::calls_of(const sim::Operation& operation) const {
  const std::size_t position = position_of(operations_, &operation);
  return position == calls_.size() ? 1 : std::max<std::uint64_t>(1, calls_[position] / runs_);
}

}  // namespace revenant::faults
