#include "engine/commit/pending_file.h"

#include <charconv>
#include <utility>

#include "engine/commit/exclusive_create.h"
#include "engine/config/bugs/dropped_rules.h"
#include "sim/storage/core/paths.h"
#include "sim/storage/s3/upload.h"

namespace revenant::engine {
namespace {

class PendingUpload final : public sim::FileWriter {
 public:
  PendingUpload(const sim::StoreClient& client, std::string path, std::vector<PendingFile>& closed)
      : upload_(client, std::move(path)), closed_(closed) {}

  sim::Status write(const sim::Bytes& bytes) override { return upload_.write(bytes); }

  sim::Status close() override {
    auto completion = upload_.finish();
    if (completion)
      closed_.push_back({completion->key, {}, completion->upload, std::move(completion->parts)});
    return sim::status_of(completion);
  }

 private:
  sim::s3::UploadStream upload_;
  std::vector<PendingFile>& closed_;
};

class HiddenFile final : public sim::FileWriter {
 public:
  HiddenFile(FreshFile file, std::string path, std::vector<PendingFile>& closed)
      : file_(std::move(file)), path_(std::move(path)), closed_(closed) {}

  sim::Status write(const sim::Bytes& bytes) override { return file_.writer->write(bytes); }

  sim::Status close() override {
    sim::Status closed = file_.writer->close();
    if (closed) closed_.push_back({path_, file_.path});
    return closed;
  }

 private:
  FreshFile file_;
  std::string path_;
  std::vector<PendingFile>& closed_;
};

/// Removes and returns what stands before the first `separator`, or all that is left.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), piece.size() + 1));
  return piece;
}

}  // namespace

sim::Result<std::unique_ptr<sim::FileWriter>> open_pending(sim::FileStore& store, std::string path,
                                                           const std::string& hidden_folder,
                                                           std::vector<PendingFile>& closed) {
  if (is_s3(store.client().kind()))
    return std::make_unique<PendingUpload>(store.client(), std::move(path), closed);
  const std::string hidden = sim::child_of(hidden_folder, sim::name_of(path));
  auto file = store.client().knobs().is_on(bugs::fenced_creates_over)
                  ? store.create(hidden).map([&](auto writer) {
                      return FreshFile{hidden, std::move(writer)};
                    })
                  : create_fresh_file(store, hidden);
  if (!file) return sim::fail(file.error());
  return std::make_unique<HiddenFile>(std::move(*file), std::move(path), closed);
}

sim::Status publish(sim::FileStore& store, const PendingFile& file) {
  const bool looks = !store.client().knobs().is_on(bugs::fenced_never_looks);
  if (file.hidden_path.empty()) {
    const sim::s3::CompleteUpload completion{{file.path}, file.upload, file.parts};
    return looks ? sim::s3::complete_upload(store.client(), completion)
                 : sim::status_of(store.client().send(completion));
  }
  // The hidden folder lies in the table, so only a partition's directory can be missing.
  const std::string directory = sim::parent_of(file.path);
  const sim::Status made = file.hidden_path.starts_with(directory + '/')
                               ? sim::Status{}
                               : store.make_directories(directory);
  return made.and_then([&]() -> sim::Status {
    if (looks) return store.rename_or_find(file.hidden_path, file.path);
    if (store.rename_exclusively(file.hidden_path, file.path) == true) return {};
    return sim::fail(sim::Error::not_found);
  });
}

void discard(sim::FileStore& store, const std::vector<PendingFile>& files) {
  for (const PendingFile& file : files) {
    const sim::Status removed =
        file.hidden_path.empty()
            ? sim::status_of(store.client().send(sim::s3::AbortUpload{{file.path}, file.upload}))
            : store.remove({file.hidden_path});
    if (!removed) return;
  }
}

std::vector<std::string> labels_of(const std::vector<PendingFile>& files) {
  std::vector<std::string> labels;
  labels.reserve(files.size());
  for (const PendingFile& file : files) labels.emplace_back(sim::name_of(file.path));
  return labels;
}

// Tabs and line breaks can be separators because table directories escape them.
std::string encode_pending(const std::vector<PendingFile>& files) {
  std::string text;
  for (const PendingFile& file : files) {
    text.append(file.path).append("\t").append(file.hidden_path).append("\t");
    text += std::to_string(sim::raw(file.upload));
    for (const sim::s3::Part& part : file.parts) text.append("\t").append(part.etag.text);
    text += '\n';
  }
  return text;
}

sim::Result<std::vector<PendingFile>> decode_pending(std::string_view text) {
  std::vector<PendingFile> files;
  while (!text.empty()) {
    std::string_view line = take_until(text, '\n');
    PendingFile& file = files.emplace_back();
    file.path = take_until(line, '\t');
    file.hidden_path = take_until(line, '\t');
    const std::string_view digits = take_until(line, '\t');
    std::uint64_t upload = 0;
    if (std::from_chars(digits.begin(), digits.end(), upload).ec != std::errc{})
      return sim::fail(sim::Error::corrupt);
    file.upload = sim::s3::UploadId{upload};
    for (int part = 1; !line.empty(); ++part)
      file.parts.push_back({part, {std::string(take_until(line, '\t'))}});
  }
  return files;
}

sim::Status publish_all(CommitContext& context, const std::vector<PendingFile>& files) {
  return context.in_parallel(labels_of(files),
                             [&](std::size_t i) { return publish(context.store(), files[i]); });
}

}  // namespace revenant::engine
