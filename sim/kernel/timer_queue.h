#pragma once

#include <cstdint>
#include <vector>

#include "sim/kernel/pinned.h"
#include "sim/kernel/time.h"

namespace revenant::sim {

class TimerQueue;

/// Something that happens at a set time. Destroying a timer disarms it.
class Timer : Pinned {
 public:
  inline virtual ~Timer();

  /// Runs outside any fiber, so it must not block.
  virtual void fire() = 0;

  /// In a large world, is called shortly before `fire` to fetch the memory that this will need.
  virtual void prefetch() const {}

  void disarm() { key_ = kDisarmed; }

 private:
  friend class TimerQueue;

  /// From the top: the time, 40 bits of the tie, and the slot.
  using Key = __uint128_t;
  static constexpr Key kDisarmed = ~Key{0};

  TimerQueue* queue_ = nullptr;
  Key key_ = kDisarmed;
  std::uint32_t slot_ = 0;
};

/// A tournament: each timer has a leaf, and each node holds the earliest key below it. A change
/// replays one path to the root, with no branch to guess and no other timer to touch.
///
/// Nearly every time-out is cancelled or put off. So a leaf may keep a key that is too early, even
/// after its timer is gone, and is corrected only if it wins.
class TimerQueue : Pinned {
 public:
  ~TimerQueue();

  /// Arms or re-arms `timer`, which knows no other queue. Timers due at the same time fire in the
  /// order of `tie`, and with equal ties in an order that only the calls so far decide.
  void arm(Timer& timer, Instant due, std::uint64_t tie) {
    if (timer.queue_ == nullptr) admit(timer);
    const auto time = static_cast<std::uint64_t>(due.time_since_epoch().count());
    timer.key_ = (Key{time} << 64U) | (tie & ~std::uint64_t{kSlotMask}) | timer.slot_;
    if (timer.key_ < leaf(timer)) replay(timer.slot_, timer.key_);
  }

  /// The armed timer that is due first, if there is one.
  [[nodiscard]] Timer* first() {
    while (nodes_[1] != Timer::kDisarmed) {
      Timer* const timer = timers_[winning_slot()];
      const Key key = timer == nullptr ? Timer::kDisarmed : timer->key_;
      if (key == nodes_[1]) return timer;
      replay(winning_slot(), key);
    }
    return nullptr;
  }

  [[nodiscard]] static Instant due(const Timer& timer) {
    return Instant{Duration{static_cast<std::int64_t>(timer.key_ >> 64U)}};
  }

  /// Whether the timers, with all that they touch, have outgrown the processor's cache.
  [[nodiscard]] bool is_large() const { return timers_.size() > 2048; }

  /// Starts to fetch the timer that follows `fired`, which was first and is now disarmed.
  void prefetch_after(const Timer& fired);

 private:
  friend class Timer;
  using Key = Timer::Key;
  static constexpr std::uint32_t kSlotMask = (1U << 24U) - 1;

  [[nodiscard]] Key leaf(const Timer& timer) const { return nodes_[timers_.size() + timer.slot_]; }
  [[nodiscard]] std::uint32_t winning_slot() const {
    return static_cast<std::uint32_t>(nodes_[1]) & kSlotMask;
  }
  void admit(Timer& timer);
  void dismiss(const Timer& timer);
  void replay(std::uint32_t slot, Key key);
  void grow();

  /// The root is 1, the children of n are 2n and 2n + 1, and the second half are the leaves.
  std::vector<Key> nodes_{Timer::kDisarmed, Timer::kDisarmed};
  std::vector<Timer*> timers_{nullptr};  ///< By slot. A timer keeps its slot for life.
  std::vector<std::uint32_t> free_slots_{0};
};

Timer::~Timer() {
  if (queue_ != nullptr) queue_->dismiss(*this);
}

}  // namespace revenant::sim
