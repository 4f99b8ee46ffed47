#pragma once

#include <cstddef>
#include <functional>
#include <span>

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

}  // namespace revenant::sim
