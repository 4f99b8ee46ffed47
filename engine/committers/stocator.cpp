// IBM's Stocator, as "A Zero-Rename Committer" describes it, flaws included. Attempts write to the
// destination under names that hold their ids, so an abort can find and delete a loser's files.
// Job commit lists the output into a marker. Readers are ordinary ones, not Stocator's own.

#include <fmt/format.h>

#include "engine/committers/built_in.h"
#include "engine/committers/hadoop/output_committer.h"

namespace revenant::engine {
namespace {

void remove_attempt(CommitContext& context, const model::AttemptId& attempt) {
  std::ignore = remove_files(context.store(), context.table(),
                             fmt::format("{}{}-", data_prefix(context), to_string(attempt)));
}

class StocatorTask final : public HadoopTask {
 public:
  using HadoopTask::HadoopTask;

  sim::Result<std::unique_ptr<sim::FileWriter>> open(const OutputFile& file) override {
    return context.store().create(
        file.path(context.table(), data_prefix(context) + to_string(attempt)));
  }

  sim::Result<bool> needs_commit() override { return true; }
  void abort() override { remove_attempt(context, attempt); }

 private:
  sim::Status commit_task() override { return {}; }
};

class StocatorJob final : public HadoopJob {
 public:
  using HadoopJob::HadoopJob;

  sim::Status set_up() override { return destination.make_directories(context.table()); }
  void abort_task(const model::AttemptId& attempt) override { remove_attempt(context, attempt); }

 private:
  sim::Status commit_job() override {
    return context.store().list_files(context.table()).and_then([&](const auto& paths) {
      return destination.write(success_marker(), fmt::format("{}", fmt::join(paths, "\n")));
    });
  }

  sim::Status abort_job() override {
    return remove_files(context.store(), context.table(), data_prefix(context));
  }
};

}  // namespace

CommitterType stocator_committer() {
  return describe_committer<StocatorTask, StocatorJob>(
      "stocator", {.needs_s3_because = "it is a connector for object stores",
                   .usual_policy = CommitPolicy::spark});
}

}  // namespace revenant::engine
