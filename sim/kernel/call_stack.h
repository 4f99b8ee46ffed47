#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <utility>

#include <boost/context/fiber.hpp>

#include "sim/kernel/pinned.h"
#include "sim/kernel/sanitizer.h"

namespace revenant::sim {

/// A second stack on which `task` runs, again and again, and which can be left half way.
/// It has its own exception state, so it may be left inside a `catch`.
class CallStack : Pinned {
 public:
  /// `task` must not throw.
  explicit CallStack(std::function<void()> task);

  /// Must not be half way through `task`.
  ~CallStack();

  /// Starts or continues `task`. Returns when it ends or calls `leave`.
  void enter();

  /// Returns to the caller of `enter`.
  void leave();

 private:
  /// The layout of `__cxa_eh_globals`, which the Itanium C++ ABI fixes.
  struct ExceptionState {
    void* caught = nullptr;
    unsigned int uncaught = 0;
  };

  boost::context::fiber serve(boost::context::fiber&& caller);

  std::function<void()> task_;
  std::span<std::byte> memory_;
  ExceptionState* thread_exceptions_;
  ExceptionState own_exceptions_;
  sanitizer::StackBounds caller_bounds_;
  bool closing_ = false;
  boost::context::fiber caller_;
  boost::context::fiber inside_;
};

// After a switch the processor guesses every return wrong, so the way to one is kept free of calls.
[[gnu::always_inline]] inline void CallStack::enter() {
  std::swap(*thread_exceptions_, own_exceptions_);
  void* saved = nullptr;
  sanitizer::start_switch(&saved, {memory_.data(), memory_.size()});
  inside_ = std::move(inside_).resume();
  sanitizer::StackBounds origin;
  sanitizer::finish_switch(saved, origin);
  std::swap(*thread_exceptions_, own_exceptions_);
}

[[gnu::always_inline]] inline void CallStack::leave() {
  void* saved = nullptr;
  sanitizer::start_switch(&saved, caller_bounds_);
  caller_ = std::move(caller_).resume();
  sanitizer::finish_switch(saved, caller_bounds_);
}

}  // namespace revenant::sim
