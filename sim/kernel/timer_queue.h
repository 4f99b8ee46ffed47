#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/kernel/pinned.h"
#include "sim/kernel/time.h"

namespace revenant::sim {

class TimerQueue;

/// Something that happens at a set time. Destroying a timer disarms it.
class Timer : Pinned {
 public:
  virtual ~Timer() { disarm(); }

  /// Runs outside any fiber, so it must not block.
  virtual void fire() = 0;

  [[nodiscard]] bool armed() const { return queue_ != nullptr; }
  inline void disarm();

 private:
  friend class TimerQueue;
  TimerQueue* queue_ = nullptr;
  std::size_t slot_ = 0;
};

/// A binary heap from which a timer can be removed, since nearly every time-out is cancelled.
/// It must outlive its timers.
class TimerQueue : Pinned {
 public:
  /// Arms or re-arms `timer`. Timers due at the same time fire in order of `tie`.
  void arm(Timer& timer, Instant due, std::uint64_t tie);
  void remove(Timer& timer);

  [[nodiscard]] bool empty() const { return heap_.empty(); }
  [[nodiscard]] Instant earliest() const { return heap_.front().due; }

  /// Disarms and returns the earliest timer.
  Timer& pop();

 private:
  struct Entry {
    Instant due;
    std::uint64_t tie;
    Timer* timer;

    [[nodiscard]] __uint128_t order() const {
      return (static_cast<__uint128_t>(due.time_since_epoch().count()) << 64U) | tie;
    }
  };

  void place(std::size_t slot, const Entry& entry);
  void sift_up(std::size_t slot, const Entry& entry);

  std::vector<Entry> heap_;
};

void Timer::disarm() {
  if (queue_ != nullptr) queue_->remove(*this);
}

}  // namespace revenant::sim
