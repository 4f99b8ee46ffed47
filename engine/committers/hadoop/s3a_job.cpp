#include "engine/committers/hadoop/s3a_job.h"

#include "sim/storage/s3/upload.h"

namespace revenant::engine {

sim::Status S3aJob::clean_up() {
  const sim::Status swept =
      context.option("upload_sweep") == "all"
          ? sim::s3::abort_uploads(context.store().client(), context.table() + '/')
          : sim::Status{};
  return swept.and_then([&] { return remove_leftovers(); });
}

sim::Status S3aJob::commit_job() {
  const auto files = load_uploads();
  if (!files) return sim::fail(files.error());
  return resolve_conflicts(*files)
      .and_then([&] { return complete_or_revert(*files); })
      .and_then([&] { return destination.write(success_marker(), summary_of(context, *files)); })
      .and_then([&] { return clean_up(); });
}

// A retry that finds its upload gone fails, although its first try may have completed it.
sim::Status S3aJob::complete_or_revert(const std::vector<PendingFile>& files) {
  const sim::StoreClient& client = context.store().client();
  std::vector<std::string> completed;
  sim::Status outcome = for_each_file(context, files, [&](const PendingFile& file) {
    return client.send(sim::s3::CompleteUpload{{file.path}, file.upload, file.parts})
        .map([&](const sim::s3::ETag& /*etag*/) { completed.push_back(file.path); });
  });
  if (!outcome) std::ignore = context.store().remove(std::move(completed));
  return outcome;
}

}  // namespace revenant::engine
