// The CPU time of a run with a real program, beside that of the released commit.

#include <cstdlib>

#include <fmt/core.h>
#include <sys/resource.h>

#include "tests/benchmarks/benchmarks.h"
#include "tests/benchmarks/child_output.h"

namespace revenant::benchmarks {
namespace {

double cpu_seconds_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/// The released commit does not give a program the Python package, so both sides get it from here.
double cpu_seconds_of_sweep(const std::string& revenant, const std::string& scenario,
                            const std::string& python, int seeds) {
  const std::string root = REVENANT_SOURCE_DIR;
  const double before = cpu_seconds_of_children();
  // A violation is no failure of the benchmark, but a broken run is.
  std::ignore = output_of(
      {"env", fmt::format("PATH={}/build/{}/bin:{}", root, python, std::getenv("PATH")),
       "PYTHONPATH=" + root + "/scenarios/programs/python", "sh", "-c", R"("$@" || [ $? = 1 ])",
       "sh", revenant, "run", root + "/scenarios/library/programs/" + scenario, "--jobs=1",
       "--no-shrink", fmt::format("--seeds={}", seeds), "--out=" + root + "/build/released/cases"});
  return cpu_seconds_of_children() - before;
}

}  // namespace

// The difference of two sweeps leaves out what is done once.
void program_run(benchmark::State& state, const char* scenario, const char* python) {
  constexpr int kFewSeeds = 12;
  constexpr int kMoreSeeds = 32;
  const auto cpu_of_a_run = [&](const std::string& revenant) {
    return (cpu_seconds_of_sweep(revenant, scenario, python, kMoreSeeds) -
            cpu_seconds_of_sweep(revenant, scenario, python, kFewSeeds)) /
           (kMoreSeeds - kFewSeeds);
  };
  while (state.KeepRunning()) {
    const double released =
        cpu_of_a_run(REVENANT_SOURCE_DIR "/build/released/build/release/revenant");
    const double now = cpu_of_a_run(REVENANT_PROGRAM);
    state.counters = {{"released_seconds", released}, {"seconds", now}, {"ratio", now / released}};
  }
}

}  // namespace revenant::benchmarks
