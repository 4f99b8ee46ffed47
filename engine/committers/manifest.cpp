// Hadoop's manifest committer, flaws included. An attempt's files stay where it wrote them, and its
// commit is the rename of a list of them, after deleting its task's earlier one. Job commit reads
// those manifests and renames the files in parallel.

#include <set>

#include <fmt/format.h>

#include "engine/committers/built_in.h"
#include "engine/committers/hadoop/pending_sets.h"
#include "sim/storage/core/paths.h"
#include "sim/storage/hdfs/requests.h"

namespace revenant::engine {
namespace {

constexpr int kSaveTries = 5;
constexpr sim::Duration kSaveBackOff = std::chrono::milliseconds(500);
constexpr std::string_view kManifestSuffix = "-manifest.json";

struct ManifestPaths {
  ManifestPaths(const CommitContext& context, model::JobAttempt attempt)
      : temporary(context.table() + "/_temporary"),
        job(fmt::format("{}/{}/{:02}", temporary, context.job_name(), number(attempt))),
        manifests(job + "/manifests"),
        tasks(job + "/tasks") {}

  std::string temporary;
  std::string job;
  std::string manifests;
  std::string tasks;
};

sim::Status make_new_directory(HadoopFilesystem& filesystem, const std::string& path) {
  return filesystem.exists(path).and_then([&](bool is_there) {
    return is_there ? sim::fail(sim::Error::already_exists) : filesystem.make_directories(path);
  });
}

/// After a refusal it looks at both ends, for its message.
sim::Status rename_file(HadoopFilesystem& filesystem, const std::string& source,
                        const std::string& target) {
  const sim::Status renamed = filesystem.rename(source, target);
  if (renamed || renamed.error() != sim::Error::precondition_failed) return renamed;
  return filesystem.exists(source)
      .and_then([&](bool is_there) {
        return is_there ? filesystem.exists(target) : sim::fail(sim::Error::not_found);
      })
      .and_then([&](bool /*is_taken*/) { return renamed; });
}

/// Writes `content` aside, and puts it in the place of what is at `path`.
sim::Status save(CommitContext& context, HadoopFilesystem& filesystem, const std::string& aside,
                 const std::string& path, const std::string& content) {
  sim::Status saved;
  for (int tries = 0; tries < kSaveTries; ++tries) {
    if (tries > 0) context.sleep((tries + 1) * kSaveBackOff);
    saved = filesystem.remove(aside)
                .and_then([&] { return filesystem.write(aside, content); })
                .and_then([&] { return filesystem.stat(aside); })
                .and_then([&](const auto& written) {
                  return written && written->size > 0 ? filesystem.remove_if_there(path)
                                                      : sim::fail(sim::Error::not_found);
                })
                .and_then([&] { return rename_file(filesystem, aside, path); });
    if (saved) break;
  }
  return saved;
}

class ManifestTask final : public HadoopTask {
 public:
  using HadoopTask::HadoopTask;

  sim::Status set_up() override { return make_new_directory(destination, directory_); }

  sim::Result<std::unique_ptr<sim::FileWriter>> open(const OutputFile& file) override {
    return destination.create(path_of(file, directory_));
  }

  sim::Result<bool> needs_commit() override { return true; }
  void abort() override { std::ignore = destination.remove(directory_); }

 private:
  sim::Status commit_task() override {
    const auto written = destination.list_files(directory_);
    if (!written) return sim::fail(written.error());
    std::vector<PendingFile> files;
    files.reserve(written->size());
    for (const std::string& path : *written)
      files.push_back({context.table() + path.substr(directory_.size()), path});
    const auto manifest_of = [&](const std::string& name) {
      return fmt::format("{}/{}{}", paths_.manifests, name, kManifestSuffix);
    };
    return save(context, destination, manifest_of(attempt_name(context, attempt)) + ".tmp",
                manifest_of(task_name(context, attempt.unit)), encode_pending_set(files));
  }

  ManifestPaths paths_{context, attempt.job_attempt};
  std::string directory_ = sim::child_of(paths_.tasks, attempt_name(context, attempt));
};

class ManifestJob final : public HadoopJob {
 public:
  using HadoopJob::HadoopJob;

  sim::Status set_up() override {
    return make_new_directory(destination, paths_.job)
        .and_then([&] { return make_new_directory(destination, paths_.manifests); })
        .and_then([&] { return destination.remove(success_marker()); });
  }

  void abort_task(const model::AttemptId& attempt) override {
    std::ignore = destination.remove(sim::child_of(paths_.tasks, attempt_name(context, attempt)));
  }

 private:
  sim::Status commit_job() override {
    const sim::StoreClient& client = context.store().client();
    if (capabilities(client.kind()).has_standby_reads) {
      if (const auto caught_up = client.send(sim::hdfs::CatchUp{}); !caught_up)
        return sim::fail(caught_up.error());
    }
    const auto files = destination.list(paths_.manifests).and_then([&](const auto& entries) {
      return load_pending_sets(context, destination, paths_ending_in(kManifestSuffix, entries));
    });
    if (!files) return sim::fail(files.error());
    return make_partitions(*files)
        .and_then([&] {
          return for_each_file(context, *files, [&](const PendingFile& file) {
            return rename_file(destination, file.hidden_path, file.path);
          });
        })
        .and_then([&] {
          return save(context, destination, paths_.job + "/_SUCCESS.tmp", success_marker(),
                      summary_of(context, *files));
        })
        .and_then([&] { return abort_job(); });
  }

  sim::Status make_partitions(const std::vector<PendingFile>& files) {
    std::set<std::string> partitions = directories_of(files);
    partitions.erase(context.table());
    return for_each_path(
        context, {partitions.begin(), partitions.end()},
        [&](const std::string& path) { return destination.make_directories(path); });
  }

  /// It removes the work of every job in this destination.
  sim::Status abort_job() override {
    const auto is_there = destination.exists(paths_.temporary);
    if (!is_there || !*is_there) return sim::status_of(is_there);
    if (const auto attempts = destination.list(paths_.tasks)) {
      std::ignore =
          for_each_path(context, paths_ending_in("", *attempts),
                        [&](const std::string& path) { return destination.remove(path); });
    }
    return destination.remove(paths_.temporary);
  }

  sim::Status remove_leftovers() override {
    return context.store().remove_tree(sim::parent_of(paths_.job));
  }

  ManifestPaths paths_{context, job_attempt};
};

}  // namespace

CommitterType manifest_committer() {
  return describe_committer<ManifestTask, ManifestJob>(
      "manifest",
      {.usual_policy = CommitPolicy::spark,
       .refused_on_s3_because =
           "Hadoop refuses the manifest committer on S3A, and these runs show only why"},
      {names_option()});
}

}  // namespace revenant::engine
