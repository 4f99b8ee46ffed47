// How `fenced` overwrites. The record names the files that go, and whoever obeys it removes them
// after publishing. No name is ever used twice, so a late removal finds nothing.

#include "engine/committers/fenced.h"

namespace revenant::engine {

sim::Result<std::vector<std::string>> FencedJob::files_to_replace() {
  if (!context.overwrite()) return {};
  const auto own = decode_pending(accepted);
  if (!own) return sim::fail(own.error());
  const Directories directories = directories_to_replace(context, directories_of(*own));
  auto files = listed_under(context, directories);
  if (!files) return sim::fail(files.error());
  return recorded_files().map([&](const std::vector<RecordedFile>& recorded) {
    files->insert(files->end(), recorded.begin(), recorded.end());
    return old_files_among(context, *files, directories);
  });
}

sim::Status FencedJob::remove_replaced(std::vector<std::string> paths) {
  return paths.empty() ? sim::Status{} : context.store().remove(std::move(paths));
}

// A file that is neither pending nor there is lost, unless a later job has replaced it.
sim::Status FencedJob::publish_unless_replaced(std::vector<PendingFile> files) {
  for (;;) {
    const sim::Status published = publish_all(context, files);
    if (published || is_transient(published.error())) return published;
    const auto recorded = read_records();
    if (!recorded) return sim::fail(recorded.error());
    const auto is_replaced = [&](const PendingFile& file) {
      return std::ranges::any_of(*recorded, [&](const RecordedFile& each) {
        return each.is_replaced && each.path == file.path;
      });
    };
    if (std::erase_if(files, is_replaced) == 0) return published;
  }
}

// The line of a pending file has tabs, so none can pass for the heading.
std::string FencedJob::encode_replaced(const std::vector<std::string>& paths) {
  std::string text(paths.empty() ? "" : kReplaces);
  for (const std::string& path : paths) text += path + '\n';
  return text;
}

std::vector<std::string> FencedJob::replaced_in(std::string_view record) {
  std::vector<std::string> paths;
  const std::size_t heading = record.find('\n' + std::string(kReplaces));
  if (heading == std::string_view::npos) return paths;
  record.remove_prefix(heading + 1 + kReplaces.size());
  for (std::size_t end = 0; (end = record.find('\n')) != std::string_view::npos;
       record.remove_prefix(end + 1))
    paths.emplace_back(record.substr(0, end));
  return paths;
}

}  // namespace revenant::engine
