#include "sim/kernel/timer_queue.h"

namespace revenant::sim {

void TimerQueue::arm(Timer& timer, Instant due, std::uint64_t tie) {
  timer.disarm();
  timer.queue_ = this;
  heap_.emplace_back();
  sift_up(heap_.size() - 1, {due, tie, &timer});
}

// Moves the hole down to a leaf and refills it from there: one comparison a level, without a
// branch that the processor would have to guess.
void TimerQueue::remove(Timer& timer) {
  timer.queue_ = nullptr;
  std::size_t hole = timer.slot_;
  const Entry last = heap_.back();
  heap_.pop_back();
  const std::size_t size = heap_.size();
  if (hole == size) return;
  for (std::size_t child = 2 * hole + 1; child + 1 < size; child = 2 * hole + 1) {
    child += static_cast<std::size_t>(heap_[child + 1].order() < heap_[child].order());
    place(hole, heap_[child]);
    hole = child;
  }
  if (2 * hole + 1 < size) {
    place(hole, heap_[2 * hole + 1]);
    hole = 2 * hole + 1;
  }
  sift_up(hole, last);
}

Timer& TimerQueue::pop() {
  Timer& timer = *heap_.front().timer;
  remove(timer);
  return timer;
}

void TimerQueue::place(std::size_t slot, const Entry& entry) {
  heap_[slot] = entry;
  entry.timer->slot_ = slot;
}

void TimerQueue::sift_up(std::size_t slot, const Entry& entry) {
  while (slot > 0 && entry.order() < heap_[(slot - 1) / 2].order()) {
    place(slot, heap_[(slot - 1) / 2]);
    slot = (slot - 1) / 2;
  }
  place(slot, entry);
}

}  // namespace revenant::sim
