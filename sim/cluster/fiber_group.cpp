#include "sim/cluster/fiber_group.h"

#include <utility>

namespace revenant::sim {

void FiberGroup::spawn(std::string_view label, std::function<void()> body) {
  Fiber& fiber = process_.start_fiber(label, std::move(body));
  fiber.brood = &brood_;
  brood_.members.push_back(fiber);
}

void FiberGroup::join() {
  struct Joining {
    Brood& brood;
    ~Joining() { brood.joiner = nullptr; }
  } const joining{brood_};
  brood_.joiner = &process_.scheduler_.current();
  while (!brood_.members.empty()) {
    const Fiber* const oldest = &brood_.members.front();
    if (!process_.scheduler_.block({.what = "the end of a fiber", .holder = &oldest})) return;
  }
}

void FiberGroup::cancel() {
  while (!brood_.members.empty()) process_.scheduler_.cancel(brood_.members.back());
}

}  // namespace revenant::sim
