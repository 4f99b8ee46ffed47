#pragma once

#include <filesystem>

#include "scenarios/campaign/loaded_scenario.h"

namespace revenant::scenarios {

/// The command, the scenario and the fingerprint of its system.
[[nodiscard]] reports::SweepIdentity identify(const LoadedScenario& loaded, const char* command);

/// A hash of this program's own file.
[[nodiscard]] const std::string& executable_hash();

/// The file that keeps the progress of one search. Its name stands for all that decides the search.
class Checkpoint {
 public:
  Checkpoint(std::filesystem::path folder, reports::SweepIdentity identity, faults::Shard shard)
      : folder_(std::move(folder)), identity_(std::move(identity)), shard_(shard) {}

  /// None if there is no file, or it is damaged. Adds a line to `remarks` if there is one.
  [[nodiscard]] std::optional<reports::SearchProgress> load(std::string& remarks);

  void save(const reports::SearchProgress& search_progress);
  void remove();

  /// Why the last `save` failed, if it did.
  [[nodiscard]] const std::string& trouble() const { return trouble_; }

 private:
  [[nodiscard]] const std::filesystem::path& path();

  std::filesystem::path folder_;
  reports::SweepIdentity identity_;
  faults::Shard shard_;
  std::optional<std::filesystem::path> path_;  ///< Hashing the executable takes a moment.
  std::string trouble_;
};

}  // namespace revenant::scenarios
