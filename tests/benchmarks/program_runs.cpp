// The CPU time of a run with a real program, beside that of the released commit, and of one unread.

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
                            const std::string& python, int seeds, const char* option) {
  const std::string root = REVENANT_SOURCE_DIR;
  const double before = cpu_seconds_of_children();
  // A violation is no failure of the benchmark, but a broken run is.
  std::ignore = output_of(
      {"env", fmt::format("PATH={}/build/{}/bin:{}", root, python, std::getenv("PATH")),
       "PYTHONPATH=" + root + "/scenarios/programs/python", "sh", "-c", R"("$@" || [ $? = 1 ])",
       "sh", revenant, "run", root + "/scenarios/library/programs/" + scenario, "--jobs=1",
       "--no-shrink", option, fmt::format("--seeds={}", seeds),
       "--out=" + root + "/build/released/cases"});
  return cpu_seconds_of_children() - before;
}

// The difference of two sweeps leaves out what is done once.
double cpu_seconds_of_run(const std::string& revenant, const char* scenario, const char* python,
                          const char* option = "--json") {
  constexpr int kFewSeeds = 12;
  constexpr int kMoreSeeds = 32;
  return (cpu_seconds_of_sweep(revenant, scenario, python, kMoreSeeds, option) -
          cpu_seconds_of_sweep(revenant, scenario, python, kFewSeeds, option)) /
         (kMoreSeeds - kFewSeeds);
}

}  // namespace

void program_run(benchmark::State& state, const char* scenario, const char* python) {
  while (state.KeepRunning()) {
    const double released = cpu_seconds_of_run(
        REVENANT_SOURCE_DIR "/build/released/build/release/revenant", scenario, python);
    const double now = cpu_seconds_of_run(REVENANT_PROGRAM, scenario, python);
    state.counters = {{"released_seconds", released}, {"seconds", now}, {"ratio", now / released}};
  }
}

// Its peer is the model of the same committer, in the same scenario.
void real_class_run(benchmark::State& state, const char* scenario, const char* model) {
  constexpr int kFewSeeds = 100;
  constexpr int kMoreSeeds = 300;
  const auto cpu_of_run = [&](const std::string& option) {
    return (cpu_seconds_of_sweep(REVENANT_PROGRAM, scenario, "spark", kMoreSeeds, option.c_str()) -
            cpu_seconds_of_sweep(REVENANT_PROGRAM, scenario, "spark", kFewSeeds, option.c_str())) /
           (kMoreSeeds - kFewSeeds);
  };
  while (state.KeepRunning()) {
    const double modelled = cpu_of_run(fmt::format("--set=committer={}", model));
    const double real = cpu_of_run("--json");
    state.counters = {{"model_seconds", modelled}, {"seconds", real}, {"ratio", real / modelled}};
  }
}

// No state is read if only `live` is judged.
void state_reads(benchmark::State& state, const char* scenario, const char* python) {
  while (state.KeepRunning()) {
    const double unread =
        cpu_seconds_of_run(REVENANT_PROGRAM, scenario, python, "--set=check=live");
    const double read = cpu_seconds_of_run(REVENANT_PROGRAM, scenario, python);
    state.counters = {{"unread_seconds", unread}, {"seconds", read}, {"ratio", read / unread}};
  }
}

}  // namespace revenant::benchmarks
