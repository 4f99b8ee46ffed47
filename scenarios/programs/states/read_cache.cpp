// Reads that the workers of a command share, as files in its sandbox.

#include <cereal/types/set.hpp>
#include <cereal/types/utility.hpp>
#include <fmt/core.h>

#include "scenarios/programs/actor/program_run.h"
#include "scenarios/programs/states/frozen_store.h"
#include "scenarios/runner/wire.h"

namespace revenant::reports {

REVENANT_FIELDS(properties::Reading, kind, rows, history, error)
REVENANT_FIELDS(scenarios::FrozenRead, reading, footprint, is_provisional, unimplemented, caveats)

}  // namespace revenant::reports

namespace revenant::scenarios {

// The guess only picks the slot. What is there counts if all that it has seen is still the same.
FrozenRead read_or_recall(FrozenStore& store, const Footprint& likely) {
  constexpr std::uint64_t kSlots = 4096;
  constexpr std::size_t kLargestEntry = 64 * std::size_t{1024};
  using Entry = std::pair<std::uint64_t, FrozenRead>;
  const ProgramRun& run = ProgramRun::current();
  if (run.is_on_real_clock || !run.scratch_files().empty())
    return store.read(FrozenStore::Patience::little);
  const Sandbox& sandbox = *run.program.sandbox;
  const std::string slot = fmt::format("read-{}", store.hash_within(likely) % kSlots);
  if (const auto packed = sandbox.recall(slot)) {
    auto [hash, earlier] = unpack<Entry>(*packed);
    if (hash == store.hash_within(earlier.footprint)) return earlier;
  }
  FrozenRead read = store.read(FrozenStore::Patience::little);
  if (const std::string packed = pack(Entry{store.hash_within(read.footprint), read});
      packed.size() <= kLargestEntry)
    sandbox.remember(slot, packed);
  return read;
}

}  // namespace revenant::scenarios
