#pragma once

#include <filesystem>

#include "faults/search/guided/guided_search.h"
#include "reports/results/shard.h"

namespace revenant::scenarios {

/// The cases that one guided search leaves to the next, as a file in the user's folder. They are
/// only inputs: each is run and judged anew, or left out if it no longer fits.
class CorpusFile {
 public:
  static constexpr std::size_t kMostCases = 20'000;

  /// Searches of another `subject` have another file.
  CorpusFile(const std::filesystem::path& folder, const reports::SweepIdentity& subject);

  /// Leaves out what is damaged, and says so in `remarks`. Throws `BadInput` if the file is there
  /// and cannot be read, or could not be written later.
  [[nodiscard]] std::vector<faults::Specimen> load(std::string& remarks) const;

  /// Replaces the file with the first `kMostCases` that differ. Throws `BadInput`.
  void save(const std::vector<faults::Specimen>& specimens) const;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace revenant::scenarios
