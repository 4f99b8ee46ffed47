#include "sim/storage/hdfs_files.h"

#include <utility>

#include "sim/storage/knobs.h"

namespace revenant::sim::hdfs {
namespace {

/// Holds bytes back until they double the file, which keeps the store's copying linear.
class LeasedWriter final : public FileWriter {
 public:
  LeasedWriter(StoreClient client, std::string path, Lease lease)
      : client_(client), path_(std::move(path)), lease_(lease) {}

  Status write(const Bytes& bytes) override {
    unsent_.push_back(bytes);
    unsent_size_ += bytes.size();
    return unsent_size_ >= sent_size_ ? flush() : Status{};
  }

  Status close() override {
    if (auto flushed = flush(); !flushed) return flushed;
    return status_of(client_.send(Close{{path_}, lease_}));
  }

 private:
  Status flush() {
    if (unsent_size_ == 0) return {};
    const Write request{{path_}, lease_, sent_size_, Bytes::join(std::exchange(unsent_, {}))};
    sent_size_ += std::exchange(unsent_size_, 0);
    return status_of(client_.send(request));
  }

  StoreClient client_;
  std::string path_;
  Lease lease_;
  std::vector<Bytes> unsent_;
  std::size_t unsent_size_ = 0;
  std::size_t sent_size_ = 0;
};

class Files final : public FileStore {
 public:
  using FileStore::FileStore;

  Result<Listing> list_page(const std::string& directory, const std::string& after) override {
    auto page = client().send(List{{directory}, after});
    return !page && page.error() == Error::not_found ? Listing{} : std::move(page);
  }

  Result<Bytes> read(const std::string& path) override {
    Read request{{path}, 0, client().knobs().size(store_knobs::read_size)};
    std::vector<Bytes> pieces;
    for (Lease file{};;) {
      const auto chunk = client().send(request);
      if (!chunk) return fail(chunk.error());
      if (!pieces.empty() && chunk->file != file) return fail(Error::precondition_failed);
      file = chunk->file;
      pieces.push_back(chunk->body);
      request.offset += chunk->body.size();
      if (request.offset == chunk->file_size) return Bytes::join(pieces);
    }
  }

  Result<bool> exists(const std::string& path) override {
    return found(client().send(Stat{{path}}));
  }

  Result<std::unique_ptr<FileWriter>> create(const std::string& path) override {
    return open_writer(client(), Create{{path}, true});
  }

  Status make_directories(const std::string& path) override {
    return status_of(client().send(MakeDirectories{{path}}));
  }

  Result<bool> rename(const std::string& source, const std::string& target) override {
    return client().send(Rename{{target}, source});
  }

  Status remove(std::vector<std::string> paths) override {
    for (std::string& path : paths) {
      if (const auto removed = client().send(Delete{{std::move(path)}}); !removed) {
        return fail(removed.error());
      }
    }
    return {};
  }

  Status remove_tree(const std::string& directory) override {
    return status_of(client().send(Delete{{directory}, true}));
  }
};

}  // namespace

std::unique_ptr<FileStore> files_on(StoreClient client) { return std::make_unique<Files>(client); }

Result<std::unique_ptr<FileWriter>> open_writer(StoreClient client, const Create& request) {
  const auto lease = client.send(request);
  if (!lease) return fail(lease.error());
  return std::make_unique<LeasedWriter>(client, request.path, *lease);
}

}  // namespace revenant::sim::hdfs
