#include "scenarios/runner/isolation.h"

#include "faults/input/bad_input.h"
#include "scenarios/runner/child_process.h"
#include "scenarios/runner/wire.h"

namespace revenant::scenarios {
namespace {

faults::Verdict probe_here(const faults::Reproducer& reproducer) {
  try {
    const auto workload = reproducer.input->build();
    return faults::Verdict::on(workload->run(reproducer.run, sim::Recording::full), *workload);
  } catch (const faults::BadInput&) {
    return {};
  } catch (const std::exception& error) {
    return {{{faults::Symptom::of(error).kind, error.what()}}};
  }
}

}  // namespace

faults::Verdict probe(const faults::Reproducer& reproducer, std::chrono::microseconds hang_after) {
  const auto [reply, death] =
      run_in_child([&] { return pack(probe_here(reproducer)); }, hang_after);
  return death ? faults::Verdict{{{death->kind, death->message}}} : unpack<faults::Verdict>(reply);
}

faults::Case recover_case(const faults::Input& input, sim::Seed seed,
                          std::chrono::microseconds hang_after) {
  SharedMessage shared_message;
  const faults::RunHooks hooks{[&](const faults::Case& run) { shared_message.write(pack(run)); }};
  hooks.on_case({.seed = seed, .calm = faults::default_calm({}), .plan = faults::Plan{}});
  std::ignore = run_in_child(
      [&] {
        try {
          const auto workload = input.build();
          std::ignore = workload->run(workload->choose(seed, hooks), sim::Recording::brief, hooks);
          return std::string();
        } catch (const std::exception& error) {
          return std::string(error.what());
        }
      },
      hang_after);
  return unpack<faults::Case>(shared_message.read());
}

}  // namespace revenant::scenarios
