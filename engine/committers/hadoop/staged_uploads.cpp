#include "engine/committers/hadoop/staged_uploads.h"

#include "sim/storage/s3/upload.h"

namespace revenant::engine {
namespace {

FileOutputPaths staging_paths(const CommitContext& context) {
  return {context, "tmp/staging/" + context.job_name()};
}

}  // namespace

CommitterTraits staging_traits(Replaces replaces) {
  return {.needs_s3_because = std::string(kNeedsUploads),
          .usual_policy = CommitPolicy::spark,
          .replaces = replaces,
          .uses_local_disk = true};
}

std::vector<CommitterOption> staging_options() {
  return {names_option(), {"conflict", {"append", "fail", "replace"}}, upload_sweep_option()};
}

StagingTask::StagingTask(CommitContext& task_context, const model::AttemptId& id)
    : HadoopTask(task_context, id),
      disk_(task_context.local_disk()),
      cluster_(task_context.cluster_filesystem()),
      paths_(staging_paths(task_context)),
      scratch_("tmp/_buffer/" + attempt_name(task_context, id)) {}

sim::Result<bool> StagingTask::needs_commit() {
  return disk_.list(scratch_).map([](const auto& entries) { return !entries.empty(); });
}

void StagingTask::abort() {
  std::ignore = disk_.remove(scratch_);
  std::ignore = cluster_.remove(paths_.of_attempt(attempt));
}

sim::Status StagingTask::commit_task() {
  const auto written = disk_.list_files(scratch_);
  if (!written) return sim::fail(written.error());
  std::vector<PendingFile> files;
  files.reserve(written->size());
  for (const std::string& path : *written)
    files.push_back({context.table() + path.substr(scratch_.size()), path});
  const sim::Status listed =
      check_conflicts(files)
          .and_then([&] {
            return context.in_parallel(labels_of(files),
                                       [&](std::size_t i) { return upload(files[i]); });
          })
          .and_then([&] {
            return cluster_.write(paths_.of_attempt(attempt), encode_pending_set(files));
          });
  if (!listed) {
    std::erase_if(files, [](const PendingFile& file) { return file.parts.empty(); });
    discard(context.store(), files);
  }
  std::ignore = disk_.remove(scratch_);
  return listed.and_then([&] { return promote_attempt(cluster_, paths_, attempt); });
}

sim::Status StagingTask::upload(PendingFile& file) {
  const auto content = disk_.read(file.hidden_path);
  if (!content) return sim::fail(content.error());
  const sim::StoreClient& client = context.store().client();
  const std::size_t part_size = client.knobs().size(sim::store_knobs::part_size);
  sim::s3::UploadStream stream(client, file.path);
  for (std::size_t offset = 0; offset < content->size(); offset += part_size) {
    if (auto sent = stream.write(content->slice(offset, part_size)); !sent) return sent;
  }
  return stream.finish().map([&](const sim::s3::CompleteUpload& completion) {
    file = {completion.key, {}, completion.upload, completion.parts};
  });
}

StagingJob::StagingJob(CommitContext& job_context, model::JobAttempt id)
    : S3aJob(job_context, id),
      cluster_(job_context.cluster_filesystem()),
      paths_(staging_paths(job_context)) {}

sim::Status StagingJob::set_up() {
  return destination.remove(success_marker())
      .and_then([&] { return destination.make_directories(context.table()); })
      .and_then([&] { return cluster_.make_directories(paths_.of_job(job_attempt)); });
}

void StagingJob::abort_task(const model::AttemptId& attempt) {
  std::ignore = cluster_.remove(paths_.of_attempt(attempt));
}

sim::Result<std::vector<PendingFile>> StagingJob::load_uploads() {
  return committed_tasks(cluster_, paths_, job_attempt).and_then([&](const auto& tasks) {
    return load_pending_sets(context, cluster_, paths_ending_in("", tasks));
  });
}

// An upload that is unknown may have been completed, so its key is deleted.
sim::Status StagingJob::abort_job() {
  const sim::StoreClient& client = context.store().client();
  std::ignore = for_each_file(
      context, load_uploads().value_or(std::vector<PendingFile>{}), [&](const PendingFile& file) {
        const auto aborted = client.send(sim::s3::AbortUpload{{file.path}, file.upload});
        if (!aborted && aborted.error() == sim::Error::no_such_upload)
          std::ignore = destination.remove(file.path);
        return sim::Status{};
      });
  return clean_up();
}

}  // namespace revenant::engine
