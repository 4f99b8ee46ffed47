#include "sim/cluster/fiber_group.h"

#include <utility>

namespace revenant::sim {

void FiberGroup::spawn(std::string_view label, std::function<void()> body) {
  Fiber& fiber = process_.start_fiber(label, std::move(body));
  fiber.child_fibers = &child_fibers_;
  child_fibers_.members.push_back(fiber);
}

void FiberGroup::join() {
  struct Joining {
    ChildFibers& child_fibers;
    ~Joining() { child_fibers.joiner = nullptr; }
  } const joining{child_fibers_};
  child_fibers_.joiner = &process_.scheduler_.current();
  while (!child_fibers_.members.empty()) {
    const Fiber* const oldest = &child_fibers_.members.front();
    if (!process_.scheduler_.block({.what = "the end of a fiber", .holder = &oldest})) return;
  }
}

void FiberGroup::cancel() {
  while (!child_fibers_.members.empty()) process_.scheduler_.cancel(child_fibers_.members.back());
}

Status in_parallel(Process& process, const std::vector<std::string>& labels, std::size_t width,
                   const std::function<Status(std::size_t)>& work) {
  std::size_t free_slots = width;
  Status outcome;
  Signal slot_freed;
  FiberGroup fibers(process);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    process.wait(slot_freed, "a free connection", [&] { return free_slots > 0; });
    if (!outcome) break;
    --free_slots;
    fibers.spawn(labels[i], [&, i] {
      if (const Status done = work(i); !done && outcome) outcome = done;
      ++free_slots;
      slot_freed.notify();
    });
  }
  fibers.join();
  return outcome;
}

}  // namespace revenant::sim
