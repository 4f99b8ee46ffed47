#pragma once

#include <string>

namespace revenant::scenarios {

/// Moves this process into a network of its own, which has only a loopback interface. If the system
/// forbids that, nothing changes and it returns why. The process must have one thread.
[[nodiscard]] std::string isolate_network();

}  // namespace revenant::scenarios
