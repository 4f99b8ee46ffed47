#include "scenarios/programs/workloads/creation.h"

#include <fstream>

#include <cereal/types/set.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "faults/workload/trial.h"
#include "faults/workload/verdict.h"
#include "scenarios/runner/child_process.h"
#include "scenarios/runner/wire.h"
#include "sim/storage/stores.h"

namespace revenant::reports {

REVENANT_FIELDS(scenarios::ReceivedRequest, method, path, query, headers, body, is_too_large)
REVENANT_FIELDS(scenarios::SentRequest, time, request)
REVENANT_FIELDS(scenarios::Creation, writes, unimplemented, caveats)

}  // namespace revenant::reports

namespace revenant::scenarios {
namespace {

Creation record_creation(sim::StoreKind kind, const faults::Json& details,
                         const faults::Json& arguments) {
  faults::Trial trial({.plan = faults::Plan{}}, sim::Recording::brief,
                      {std::chrono::minutes(1), {}, ChildProcess::show_life}, {});
  ProgramRun& outer = ProgramRun::current();
  const ProgramRun run(outer, trial.world());
  const sim::HostId store = sim::add_store(trial.world(), kind).host;
  sim::Host& client = trial.world().add_host({"client", "client"});
  std::vector<SentRequest> requests;
  const properties::Outcome outcome = trial.conduct([&] {
    trial.prologue(client, "creator", [&](sim::Process& process) {
      ProgramActor creator(process, store, details, &requests);
      if (const auto created = creator.step("create", arguments); !created)
        throw faults::ProgramBroke("in the step create, without any fault, the program failed: " +
                                   created.error() + run.caveats_text());
    });
  });
  if (trial.is_stuck())
    throw faults::ProgramBroke("in the step create, without any fault, the program never answered");
  std::erase_if(requests, [](const SentRequest& each) { return each.request.only_reads(); });
  return {std::move(requests), outcome.history.unimplemented, outcome.history.caveats};
}

}  // namespace

Creation creation_of(sim::StoreKind store, const faults::Json& details,
                     const faults::Json& arguments) {
  const ProgramRun& run = ProgramRun::current();
  if (run.is_on_real_clock || run.program.wants_host_network)
    return record_creation(store, details, arguments);
  const std::filesystem::path path =
      run.program.sandbox->folder() / fmt::format("creation-{}", sim::raw(store));
  const Descriptor lock = run.program.sandbox->lock("creation.lock");
  if (std::ifstream file(path, std::ios::binary); file)
    return unpack<Creation>({std::istreambuf_iterator<char>(file), {}});
  Creation creation = record_creation(store, details, arguments);
  const std::string packed = pack(creation);
  const std::string draft = path.string() + ".draft";
  if (run.scratch_files().empty() && packed.find(run.scratch().string()) == std::string::npos &&
      std::ofstream(draft, std::ios::binary) << packed << std::flush)
    std::filesystem::rename(draft, path);
  return creation;
}

void repeat_creation(sim::Process& process, sim::HostId store, const Creation& creation) {
  ProgramRun& run = ProgramRun::current();
  for (const std::string& operation : creation.unimplemented) process.note_unimplemented(operation);
  for (const std::string& caveat : creation.caveats) run.add_caveat(caveat);
  for (const auto& [time, request] : creation.writes) {
    if (!run.is_on_real_clock && time > process.uptime()) process.sleep(time - process.uptime());
    std::ignore = run.program.front_end->serve({process, store, run.calendar}, request);
  }
}

}  // namespace revenant::scenarios
