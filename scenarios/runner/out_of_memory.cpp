#include "scenarios/runner/out_of_memory.h"

#include <cerrno>
#include <fstream>
#include <new>
#include <tuple>
#include <utility>

#include <unistd.h>

#include "reports/results/report.h"

// Null unless the program links mimalloc, which tells this hook and not the new-handler.
extern "C" [[gnu::weak]] void mi_register_error(void (*handler)(int error, void* argument),
                                                void* argument);

namespace revenant::scenarios {

void exit_when_out_of_memory(std::string output) {
  static std::string last_output;
  static const std::string last_words = "revenant: " + std::string(kOutOfMemory) + '\n';
  last_output = std::move(output);
  std::set_new_handler([] {
    std::ignore = write(STDOUT_FILENO, last_output.data(), last_output.size());
    std::ignore = write(STDERR_FILENO, last_words.data(), last_words.size());
    _exit(static_cast<int>(reports::ExitStatus::broken));
  });
  if (mi_register_error == nullptr) return;
  mi_register_error(
      [](int error, void* /*argument*/) {
        if (error == ENOMEM) std::get_new_handler()();
      },
      nullptr);
}

std::uint64_t oom_kills() {
  std::ifstream counters("/proc/vmstat");
  std::string name;
  std::uint64_t kills = 0;
  while (counters >> name >> kills && name != "oom_kill") kills = 0;
  return kills;
}

}  // namespace revenant::scenarios
