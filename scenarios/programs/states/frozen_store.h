#pragma once

#include <map>
#include <set>

#include "model/data/schema.h"
#include "properties/history/table_history.h"
#include "scenarios/programs/process/live_program.h"
#include "sim/storage/stores.h"

namespace revenant::scenarios {

/// A table that only the current `ProgramRun`'s program can read.
struct ProgramTable {
  std::string name;
  std::string directory;
  model::Schema schema;
  sim::StoreAddress store;
  std::span<const sim::StoredFile> initial_files{};
};

/// The keys that a read has fetched and the prefixes that it has listed, all taken as prefixes. No
/// change elsewhere can alter what it gets.
using Footprint = std::set<std::string>;

[[nodiscard]] bool lies_within(const std::string& path, const Footprint& footprint);

struct FrozenRead {
  properties::Reading reading{};
  Footprint footprint{};
  bool is_provisional = false;            ///< The reader has exited, or was given up.
  std::set<std::string> unimplemented{};  ///< These two are as in `sim::History`.
  std::set<std::string> caveats{};
};

/// The true state of a store, and of any catalog, at one instant of a run that is over.
class FrozenStore {
 public:
  enum class Patience : std::uint8_t {
    little,  ///< A reader that polls in vain counts as waiting for a writer, and one that exits as
             ///< failed.
    much,    ///< One that never answers has failed, and one that exits is broken.
  };

  explicit FrozenStore(const ProgramTable& table);

  /// Moves on to `time`, at which `change` came.
  void apply(const sim::StoreChange& change, sim::Instant time);
  void move_to(sim::Instant time) { time_ = time; }

  /// Of all that a read with `footprint` can see, its clock included.
  [[nodiscard]] std::uint64_t hash_within(const Footprint& footprint) const;

  /// Has the program read a copy, in a world of its own without faults. The process is a new one,
  /// unless it has declared `stateless_read`. Throws `faults::ProgramBroke` and
  /// `faults::StartOver`.
  [[nodiscard]] FrozenRead read(Patience patience);

 private:
  /// A process that has read an earlier state, and may read the next.
  struct KeptReader {
    std::unique_ptr<LiveProgram> live{};
    sim::Instant ended{};
    Footprint footprint{};
    std::vector<std::string> changed{};  ///< Within that footprint, since.
  };

  [[nodiscard]] FrozenRead read_with(KeptReader kept, Patience patience);

  const ProgramTable& table_;
  std::map<std::string, sim::StoredFile> files_;
  sim::Instant time_;
  KeptReader kept_;
};

/// The same as `store.read`, unless a read of any run of this command has seen the same. `likely`
/// is a guess at its footprint.
[[nodiscard]] FrozenRead read_or_recall(FrozenStore& store, const Footprint& likely);

}  // namespace revenant::scenarios
