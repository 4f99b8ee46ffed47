#pragma once

#include <revenant/registry.h>

namespace revenant {

/// The `revenant` program, with every command. Returns its exit status.
[[nodiscard]] int main(int argc, const char* const* argv, const Registry& registry = {});

}  // namespace revenant
