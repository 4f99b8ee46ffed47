#include "engine/committers/hadoop/pending_sets.h"

#include <map>

#include <fmt/format.h>

#include "sim/storage/core/paths.h"

namespace revenant::engine {
namespace {

constexpr std::string_view kEndOfSet = "end\n";

}  // namespace

std::string encode_pending_set(const std::vector<PendingFile>& files) {
  return encode_pending(files).append(kEndOfSet);
}

sim::Result<std::vector<PendingFile>> load_pending_sets(CommitContext& context,
                                                        HadoopFilesystem& filesystem,
                                                        const std::vector<std::string>& paths) {
  std::map<std::string, sim::Bytes> sets;
  const sim::Status loaded = for_each_path(context, paths, [&](const std::string& path) {
    return filesystem.read(path).map([&](const sim::Bytes& content) { sets[path] = content; });
  });
  if (!loaded) return sim::fail(loaded.error());
  std::string all;
  for (const auto& [path, content] : sets) {
    if (!content.view().ends_with(kEndOfSet)) return sim::fail(sim::Error::corrupt);
    all += content.view().substr(0, content.size() - kEndOfSet.size());
  }
  return decode_pending(all);
}

std::vector<std::string> paths_ending_in(std::string_view suffix,
                                         const HadoopFilesystem::Entries& entries) {
  std::vector<std::string> paths;
  for (const sim::DirectoryEntry& entry : entries) {
    if (entry.path.ends_with(suffix)) paths.push_back(entry.path);
  }
  return paths;
}

std::string summary_of(const CommitContext& context, const std::vector<PendingFile>& files) {
  return fmt::format("{} committed {} files\n", context.job_name(), files.size());
}

sim::Status for_each_path(CommitContext& context, const std::vector<std::string>& paths,
                          const std::function<sim::Status(const std::string&)>& work) {
  std::vector<std::string> labels;
  labels.reserve(paths.size());
  for (const std::string& path : paths) labels.emplace_back(sim::name_of(path));
  return context.in_parallel(labels, [&](std::size_t i) { return work(paths[i]); });
}

sim::Status for_each_file(CommitContext& context, const std::vector<PendingFile>& files,
                          const std::function<sim::Status(const PendingFile&)>& work) {
  return context.in_parallel(labels_of(files), [&](std::size_t i) { return work(files[i]); });
}

}  // namespace revenant::engine
