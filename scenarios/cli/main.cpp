#include <cstdlib>
#include <iostream>

#include "scenarios/cli/command_line.h"

int main(int argc, char** argv) {
  std::vector<std::string> words(argv, argv + argc);
  // A wrapper such as ./dev gives its own name, so that printed commands go through it too.
  if (const char* wrapper = std::getenv("REVENANT_COMMAND")) words.at(0) = wrapper;
  return revenant::scenarios::run_command_line(
      std::move(words), revenant::scenarios::Registry::built_in(), std::cout, std::cerr);
}
