#include "sim/storage/s3/files.h"

#include <algorithm>
#include <utility>

#include "sim/storage/core/knobs.h"
#include "sim/storage/s3/upload.h"

namespace revenant::sim::s3 {
namespace {

class ObjectWriter final : public FileWriter {
 public:
  ObjectWriter(StoreClient client, std::string key) : upload_(client, std::move(key)) {}
  Status write(const Bytes& bytes) override { return upload_.write(bytes); }
  Status close() override { return upload_.publish(); }

 private:
  UploadStream upload_;
};

class Files final : public FileStore {
 public:
  using FileStore::FileStore;

  Result<Listing> list_existing(const std::string& directory, const std::string& after) override {
    auto page = client().send(ListObjects{directory + '/', true, after});
    if (!page) return page;
    if (page->entries.empty() && after.empty()) return fail(Error::not_found);
    if (!page->entries.empty() && page->entries.front().path == directory + '/')
      page->entries.erase(page->entries.begin());
    for (DirectoryEntry& entry : page->entries) {
      if (entry.is_directory) entry.path.pop_back();
    }
    return page;
  }

  Result<Bytes> read(const std::string& path) override {
    Range range{0, client().knobs().size(store_knobs::read_size)};
    std::optional<ETag> version;
    for (std::vector<Bytes> pieces;;) {
      auto chunk = client().send(GetObject{{path}, range, version});
      if (!chunk && chunk.error() == Error::invalid_range && pieces.empty()) return Bytes{};
      if (!chunk) return fail(chunk.error());
      version = std::move(chunk->etag);
      pieces.push_back(chunk->body);
      range.offset += chunk->body.size();
      if (range.offset == chunk->file_size) return Bytes::join(pieces);
    }
  }

  Result<DirectoryEntry> stat(const std::string& path) override {
    return client().send(HeadObject{{path}}).map([&](const ObjectInfo& object) {
      return DirectoryEntry{path, object.size};
    });
  }

  Result<std::unique_ptr<FileWriter>> create(const std::string& path) override {
    return std::make_unique<ObjectWriter>(client(), path);
  }

  Result<std::unique_ptr<FileWriter>> create_exclusively(const std::string& path) override {
    const auto taken = exists(path);
    if (!taken || *taken) return fail(taken ? Error::already_exists : taken.error());
    return create(path);
  }

  Status make_directories(const std::string& /*path*/) override { return {}; }

  Result<bool> rename(const std::string& source, const std::string& target) override {
    const auto copied =
        found(client().send(CopyObject{{target}, source}, StoreClient::kLongestTimeout));
    if (!copied || !*copied) return copied;
    return found(client().send(DeleteObject{{source}}));
  }

  Status remove(std::vector<std::string> paths) override {
    const std::size_t batch_size = client().knobs().size(store_knobs::delete_batch);
    for (std::size_t first = 0; first < paths.size(); first += batch_size) {
      DeleteObjects batch;
      for (std::size_t i = first; i < std::min(paths.size(), first + batch_size); ++i)
        batch.keys.push_back(std::move(paths[i]));
      for (int tries = 1; !batch.keys.empty(); ++tries) {
        auto failed = client().send(batch);
        if (!failed) return fail(failed.error());
        batch.keys.clear();
        for (Undeleted& each : *failed) batch.keys.push_back(std::move(each.key));
        if (!batch.keys.empty() && !client().back_off(tries)) return fail(Error::unavailable);
      }
    }
    return {};
  }

  Status remove_tree(const std::string& directory) override {
    ListObjects request{directory + '/'};
    do {
      auto page = client().send(request);
      if (!page) return fail(page.error());
      std::vector<std::string> keys;
      keys.reserve(page->entries.size());
      for (DirectoryEntry& entry : page->entries) keys.push_back(std::move(entry.path));
      if (auto removed = remove(std::move(keys)); !removed) return removed;
      request.after = std::move(page->next);
    } while (!request.after.empty());
    return {};
  }
};

}  // namespace

std::unique_ptr<FileStore> files_on(StoreClient client) { return std::make_unique<Files>(client); }

}  // namespace revenant::sim::s3
