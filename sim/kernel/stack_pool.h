#pragma once

#include <cstddef>
#include <span>

namespace revenant::sim {

/// Returns a fiber stack with a guard page below it. Stacks are kept between runs, because mapping
/// one costs as much as a thousand switches. Throws if the system refuses the mapping or the guard.
[[nodiscard]] std::span<std::byte> borrow_stack();

void return_stack(std::span<std::byte> stack);

}  // namespace revenant::sim
