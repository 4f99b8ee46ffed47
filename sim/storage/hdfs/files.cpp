#include "sim/storage/hdfs/files.h"

#include <utility>

#include "sim/storage/core/file_pieces.h"
#include "sim/storage/core/knobs.h"

namespace revenant::sim::hdfs {
namespace {

class LeasedWriter final : public PieceWriter {
 public:
  LeasedWriter(StoreClient client, std::string path, Lease lease)
      : client_(client), path_(std::move(path)), lease_(lease) {}

  Status close() override {
    if (auto flushed = flush(); !flushed) return flushed;
    return status_of(client_.send(Close{{path_}, lease_}));
  }

 private:
  Status send(std::size_t offset, Bytes piece) override {
    return status_of(client_.send(Write{{path_}, lease_, offset, std::move(piece)}));
  }

  StoreClient client_;
  std::string path_;
  Lease lease_;
};

class Files final : public FileStore {
 public:
  using FileStore::FileStore;

  Result<Listing> list_existing(const std::string& directory, const std::string& after) override {
    return client().send(List{{directory}, after});
  }

  Result<Bytes> read(const std::string& path) override {
    const std::size_t length = client().knobs().size(store_knobs::read_size);
    return read_in_pieces([&](std::size_t offset) {
      return client().send(Read{{path}, offset, length});
    });
  }

  Result<DirectoryEntry> stat(const std::string& path) override {
    return client().send(Stat{{path}});
  }

  Result<std::unique_ptr<FileWriter>> create(const std::string& path) override {
    return open({{path}, true, new_call(client().process())});
  }

  Result<std::unique_ptr<FileWriter>> create_exclusively(const std::string& path) override {
    return open({{path}, false, new_call(client().process())});
  }

  Status make_directories(const std::string& path) override {
    return status_of(client().send(MakeDirectories{{path}}));
  }

  Result<bool> rename(const std::string& source, const std::string& target) override {
    return client().send(Rename{{target}, source, new_call(client().process())});
  }

  Status remove(std::vector<std::string> paths) override {
    for (std::string& path : paths) {
      if (const auto removed =
              client().send(Delete{{std::move(path)}, false, new_call(client().process())});
          !removed)
        return fail(removed.error());
    }
    return {};
  }

  Status remove_tree(const std::string& directory) override {
    return status_of(client().send(Delete{{directory}, true, new_call(client().process())}));
  }

 private:
  Result<std::unique_ptr<FileWriter>> open(const Create& request) {
    const auto lease = client().send(request);
    if (!lease) return fail(lease.error());
    return std::make_unique<LeasedWriter>(client(), request.path, *lease);
  }
};

}  // namespace

std::unique_ptr<FileStore> files_on(StoreClient client) { return std::make_unique<Files>(client); }

}  // namespace revenant::sim::hdfs
