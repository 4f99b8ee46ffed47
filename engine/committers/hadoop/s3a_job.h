#pragma once

#include <vector>

#include "engine/committers/hadoop/pending_sets.h"

namespace revenant::engine {

/// What a committer that writes by multipart uploads says of a filesystem.
inline constexpr std::string_view kNeedsUploads = "it needs multipart uploads, which only S3 has";

/// `fs.s3a.committer.abort.pending.uploads`: whether clean-up aborts every upload under the
/// destination, whoever began it.
[[nodiscard]] inline CommitterOption upload_sweep_option() {
  return {"upload_sweep", {"all", "none"}};
}

/// The job commit that the S3A committers share: it completes the uploads that tasks have listed.
class S3aJob : public HadoopJob {
 public:
  using HadoopJob::HadoopJob;

 protected:
  /// The uploads of the tasks that have committed.
  [[nodiscard]] virtual sim::Result<std::vector<PendingFile>> load_uploads() = 0;
  [[nodiscard]] virtual sim::Status resolve_conflicts(const std::vector<PendingFile>& /*files*/) {
    return {};
  }

  /// Sweeps the uploads, and removes the job's directories.
  [[nodiscard]] sim::Status clean_up();

 private:
  sim::Status commit_job() final;
  [[nodiscard]] sim::Status complete_or_revert(const std::vector<PendingFile>& files);
};

}  // namespace revenant::engine
