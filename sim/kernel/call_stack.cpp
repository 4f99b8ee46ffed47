#include "sim/kernel/call_stack.h"

#include <vector>

#include <cxxabi.h>
#include <sys/mman.h>

#include "sim/kernel/check.h"

namespace revenant::sim {
namespace {

constexpr std::size_t kStackBytes = std::size_t{kAddressSanitizer ? 1536 : 512} * 1024;
constexpr std::size_t kGuardBytes = std::size_t{64} * 1024;

std::vector<std::span<std::byte>>& idle_stacks() {
  thread_local std::vector<std::span<std::byte>> stacks;
  return stacks;
}

// A guard costs two of the 65,530 mappings that Linux allows by default, and stacks without one
// merge into a single mapping. The later fibers of so large a run have the same code as the first.
constexpr std::size_t kMostGuardedStacks = 24'000;

std::span<std::byte> map_stack() {
  thread_local std::size_t mapped = 0;
  void* const start = mmap(nullptr, kGuardBytes + kStackBytes, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED ||
      (mapped < kMostGuardedStacks && mprotect(start, kGuardBytes, PROT_NONE) != 0))
    throw LimitReached(
        "out of memory, or too many fibers at once: the system refused another stack (see "
        "vm.max_map_count)");
  // Stacks that all began at a page's end would compete for the same few sets of the cache.
  const std::size_t stagger = mapped++ % 12 * 256;
  return {static_cast<std::byte*>(start) + kGuardBytes, kStackBytes - stagger};
}

/// Stacks are kept between runs, because mapping one costs as much as a thousand switches.
std::span<std::byte> borrow_stack() {
  auto& idle = idle_stacks();
  if (idle.empty()) return map_stack();
  const auto stack = idle.back();
  idle.pop_back();
  sanitizer::unpoison(stack);
  return stack;
}

/// Lends Boost a stack that the `CallStack` owns.
struct LentStack {
  std::span<std::byte> memory;

  [[nodiscard]] boost::context::stack_context allocate() const {
    boost::context::stack_context context;
    context.size = memory.size();
    context.sp = memory.data() + memory.size();
    return context;
  }
  static void deallocate(boost::context::stack_context& /*context*/) {}
};

}  // namespace

CallStack::CallStack(std::function<void()> task)
    : task_(std::move(task)),
      memory_(borrow_stack()),
      thread_exceptions_(reinterpret_cast<ExceptionState*>(abi::__cxa_get_globals())),
      inside_(std::allocator_arg, LentStack{memory_},
              [this](boost::context::fiber&& caller) { return serve(std::move(caller)); }) {}

// The fiber is let run to its end: Boost's own forced unwinding misleads AddressSanitizer.
CallStack::~CallStack() {
  closing_ = true;
  enter();
  idle_stacks().push_back(memory_);
}

boost::context::fiber CallStack::serve(boost::context::fiber&& caller) {
  sanitizer::finish_switch(nullptr, caller_bounds_);
  caller_ = std::move(caller);
  while (!closing_) {
    task_();
    leave();
  }
  sanitizer::start_switch(nullptr, caller_bounds_);
  return std::move(caller_);
}

}  // namespace revenant::sim
