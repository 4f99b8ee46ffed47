#include "scenarios/runner/isolation.h"

#include "faults/input/bad_input.h"
#include "scenarios/runner/child_process.h"
#include "scenarios/runner/wire.h"

namespace revenant::scenarios {
namespace {

faults::Verdict probe_here(const faults::Specimen& specimen) {
  try {
    const auto workload = specimen.input->build();
    return faults::Verdict::on(workload->run(specimen.run, sim::Recording::full), *workload);
  } catch (const faults::BadInput&) {
    return {};
  } catch (const std::exception& error) {
    return {{{faults::Symptom::of(error).kind, error.what()}}};
  }
}

}  // namespace

faults::Verdict probe(const faults::Specimen& specimen, std::chrono::microseconds patience) {
  const auto [reply, death] =
      run_in_child([&] { return pack({.verdict = probe_here(specimen)}); }, patience);
  return death ? faults::Verdict{{{death->kind, death->message}}} : unpack(reply).verdict;
}

faults::Case recover_case(const faults::Input& input, sim::Seed seed,
                          std::chrono::microseconds patience) {
  Testament testament;
  const faults::Watch watch{
      [&](const faults::Case& run) { testament.write(pack({.last_case = run})); }};
  watch.on_case({.seed = seed, .calm = faults::default_calm({}), .plan = faults::Plan{}});
  std::ignore = run_in_child(
      [&] {
        try {
          const auto workload = input.build();
          std::ignore = workload->run(workload->choose(seed, watch), sim::Recording::brief, watch);
          return std::string();
        } catch (const std::exception& error) {
          return std::string(error.what());
        }
      },
      patience);
  return unpack(testament.read()).last_case.value();
}

}  // namespace revenant::scenarios
