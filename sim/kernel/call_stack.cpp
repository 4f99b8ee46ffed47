#include "sim/kernel/call_stack.h"

#include <memory>
#include <utility>

#include <cxxabi.h>

#include "sim/kernel/stack_pool.h"

namespace revenant::sim {
namespace {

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
  return_stack(memory_);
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
