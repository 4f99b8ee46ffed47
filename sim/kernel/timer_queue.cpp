#include "sim/kernel/timer_queue.h"

#include <algorithm>

#include "sim/kernel/check.h"
#include "sim/kernel/prefetch.h"

namespace revenant::sim {

TimerQueue::~TimerQueue() {
  for (Timer* timer : timers_) {
    if (timer != nullptr) timer->queue_ = nullptr;
  }
}

void TimerQueue::prefetch_after(const Timer& fired) {
  constexpr std::size_t kUsualTimerBytes = 256;
  replay(fired.slot_, Timer::kDisarmed);
  if (nodes_[1] == Timer::kDisarmed) return;
  if (const Timer* next = timers_[winning_slot()]) prefetch_memory(next, kUsualTimerBytes);
}

void TimerQueue::admit(Timer& timer) {
  if (free_slots_.empty()) grow();
  timer.queue_ = this;
  timer.slot_ = free_slots_.back();
  free_slots_.pop_back();
  timers_[timer.slot_] = &timer;
}

void TimerQueue::dismiss(const Timer& timer) {
  timers_[timer.slot_] = nullptr;
  free_slots_.push_back(timer.slot_);
}

void TimerQueue::replay(std::uint32_t slot, Key key) {
  Key* const nodes = nodes_.data();
  for (std::size_t node = timers_.size() + slot; node > 1; node /= 2) {
    nodes[node] = key;
    const Key rival = nodes[node ^ 1U];
    key = rival < key ? rival : key;
  }
  nodes[1] = key;
}

void TimerQueue::grow() {
  const std::size_t slots = timers_.size();
  check(slots <= kSlotMask, "at most 16 million timers exist at once");
  nodes_.resize(4 * slots, Timer::kDisarmed);
  std::copy_n(&nodes_[slots], slots, &nodes_[2 * slots]);
  for (std::size_t node = 2 * slots - 1; node >= 1; --node)
    nodes_[node] = std::min(nodes_[2 * node], nodes_[2 * node + 1]);
  timers_.resize(2 * slots);
  for (std::size_t slot = 2 * slots; slot > slots; --slot)
    free_slots_.push_back(static_cast<std::uint32_t>(slot - 1));
}

}  // namespace revenant::sim
