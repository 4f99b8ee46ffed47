// S3A's directory staging committer, flaws included. A conflict concerns the whole destination:
// `fail` looks for it when the job is set up, and `replace` deletes it before job commit completes
// anything.

#include "engine/committers/built_in.h"
#include "engine/committers/hadoop/staged_uploads.h"

namespace revenant::engine {
namespace {

class DirectoryStagingJob final : public StagingJob {
 public:
  using StagingJob::StagingJob;

  sim::Status set_up() override {
    return destination.exists(context.table()).and_then([&](bool is_there) {
      return is_there && context.option("conflict") == "fail"
                 ? sim::fail(sim::Error::destination_exists)
                 : StagingJob::set_up();
    });
  }

 private:
  sim::Status resolve_conflicts(const std::vector<PendingFile>& /*files*/) override {
    return context.option("conflict") == "replace" ? destination.remove(context.table())
                                                   : sim::Status{};
  }
};

}  // namespace

CommitterType staging_committer() {
  return describe_committer<StagingTask, DirectoryStagingJob>(
      "staging", staging_traits(Replaces::table), staging_options());
}

}  // namespace revenant::engine
