#include "sim/storage/posix/files.h"

#include "sim/storage/core/file_pieces.h"
#include "sim/storage/core/paths.h"
#include "sim/storage/posix/requests.h"

namespace revenant::sim::posix {
namespace {

template <class Message>
Result<typename Message::Reply> perform(const StoreClient& client, Message request) {
  return capabilities(client.kind()).is_local ? client.send(OnDisk<Message>{std::move(request)})
                                              : client.send(request);
}

class InodeWriter final : public PieceWriter {
 public:
  InodeWriter(StoreClient client, std::string path, Inode file)
      : client_(client), path_(std::move(path)), file_(file) {}

  Status close() override { return flush(); }

 private:
  Status send(std::size_t offset, Bytes piece) override {
    return status_of(perform(client_, Write{{path_}, file_, offset, std::move(piece)}));
  }

  StoreClient client_;
  std::string path_;
  Inode file_;
};

class Files final : public FileStore {
 public:
  using FileStore::FileStore;

  Result<Listing> list_existing(const std::string& directory, const std::string& after) override {
    return perform(client(), List{{directory}, after});
  }

  Result<Bytes> read(const std::string& path) override {
    const std::size_t length = client().knobs().size(store_knobs::read_size);
    return read_in_pieces([&](std::size_t offset) {
      return perform(client(), Read{{path}, offset, length});
    });
  }

  Result<DirectoryEntry> stat(const std::string& path) override {
    return perform(client(), Stat{{path}});
  }

  Result<std::unique_ptr<FileWriter>> create(const std::string& path) override {
    return open({{path}, false});
  }

  Result<std::unique_ptr<FileWriter>> create_exclusively(const std::string& path) override {
    return open({{path}, true});
  }

  Status sync(const std::string& path) override {
    return status_of(perform(client(), Sync{{path}}));
  }

  Status make_directories(const std::string& path) override {
    const auto made = with_parents(MakeDirectory{{path}});
    return !made && made.error() == Error::already_exists ? Status{} : status_of(made);
  }

  Result<bool> rename(const std::string& source, const std::string& target) override {
    return move({{target}, source, false});
  }

  Result<bool> rename_exclusively(const std::string& source, const std::string& target) override {
    return move({{target}, source, true});
  }

  Status remove(std::vector<std::string> paths) override {
    for (std::string& path : paths) {
      if (const auto removed = found(perform(client(), Remove{{std::move(path)}})); !removed)
        return fail(removed.error());
    }
    return {};
  }

  // What is made under it meanwhile stays, as if it had been made afterwards.
  Status remove_tree(const std::string& directory) override {
    const auto children = list_directory(directory);
    if (!children && children.error() != Error::not_a_directory) return status_of(found(children));
    for (const DirectoryEntry& child : children.value_or(std::vector<DirectoryEntry>{})) {
      Status removed = child.is_directory ? remove_tree(child.path) : remove({child.path});
      if (!removed) return removed;
    }
    const Status removed = remove({directory});
    return !removed && removed.error() == Error::not_empty ? Status{} : removed;
  }

 private:
  template <class Message>
  Result<typename Message::Reply> with_parents(const Message& request) {
    auto reply = perform(client(), request);
    if (reply || reply.error() != Error::not_found) return reply;
    return make_directories(parent_of(request.path)).and_then([&] {
      return perform(client(), request);
    });
  }

  Result<std::unique_ptr<FileWriter>> open(const Open& request) {
    const auto file = with_parents(request);
    if (!file) return fail(file.error());
    return std::make_unique<InodeWriter>(client(), request.path, *file);
  }

  Result<bool> move(const Rename& request) {
    const auto moved = perform(client(), request);
    if (!moved && is_transient(moved.error())) return fail(moved.error());
    return moved.has_value();
  }
};

}  // namespace

std::unique_ptr<FileStore> files_on(StoreClient client) { return std::make_unique<Files>(client); }

}  // namespace revenant::sim::posix
