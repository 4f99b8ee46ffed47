#pragma once

#include <string>
#include <vector>

namespace revenant::benchmarks {

using Words = std::vector<std::string>;

/// Runs a program, which must succeed, and gives its standard output. No shell reads the words, and
/// the program's errors reach the terminal.
[[nodiscard]] std::string output_of(Words command);

}  // namespace revenant::benchmarks
