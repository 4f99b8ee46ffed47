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

  /// Keeps the first `kMostCases` that differ, of these and then the file's. Throws `BadInput`.
  void add(std::vector<faults::Specimen> specimens) const;

  /// Where a shard leaves its new cases. No search reads it.
  [[nodiscard]] CorpusFile additions_of(faults::Shard shard) const;

  /// Moves what shards have left in `folder` into its corpora. Throws `BadInput`.
  static void absorb_additions(const std::filesystem::path& folder, std::string& remarks);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  explicit CorpusFile(std::filesystem::path path) : path_(std::move(path)) {}

  std::filesystem::path path_;
};

}  // namespace revenant::scenarios
