#include "scenarios/package/store_adapter.h"

#include <charconv>

#include "scenarios/package/errors.h"
#include "sim/storage/core/file_store.h"
#include "sim/storage/core/paths.h"
#include "sim/storage/s3/upload.h"

namespace revenant::scenarios::package {
namespace {

namespace s3 = sim::s3;

/// An id holds all that completing needs: "NUMBER:ETAG".
s3::UploadId number_in(const Upload& upload) {
  std::uint64_t number = 0;
  std::from_chars(upload.id.data(), upload.id.data() + upload.id.size(), number);
  return s3::UploadId{number};
}

class StoreAdapter final : public Store {
 public:
  explicit StoreAdapter(std::unique_ptr<sim::FileStore> files) : files_(std::move(files)) {}

  [[nodiscard]] bool is_s3() const override { return sim::is_s3(files_->client().kind()); }

  Result<std::string> read(const std::string& path) override {
    return to_public(files_->read(path)).map([](const sim::Bytes& bytes) {
      return std::string(bytes.view());
    });
  }
  Result<bool> exists(const std::string& path) override { return to_public(files_->exists(path)); }
  Result<std::vector<std::string>> list(const std::string& directory) override {
    return to_public(files_->list_files(directory));
  }

  Status write(const std::string& path, const std::string& content) override {
    return to_public(files_->write(path, sim::Bytes(content)));
  }

  Status create(const std::string& path, const std::string& content) override {
    if (is_s3()) {
      const Status put = put_if(path, content, {.if_absent = true});
      return !put && put.error() == Error::precondition_failed ? fail(Error::already_exists) : put;
    }
    const auto file = files_->create_exclusively(path);
    if (!file) return fail(to_public(file.error()));
    return to_public(
        (*file)->write(sim::Bytes(content)).and_then([&] { return (*file)->close(); }));
  }

  Status rename(const std::string& source, const std::string& target) override {
    const auto moved = files_->make_directories(sim::parent_of(target)).and_then([&] {
      return files_->rename_exclusively(source, target);
    });
    if (!moved || *moved) return to_public(sim::status_of(moved));
    // HDFS gives no reason.
    const Result<bool> is_left = is_s3() ? false : exists(source);
    if (!is_left) return fail(is_left.error());
    return fail(*is_left ? Error::already_exists : Error::not_found);
  }

  Status remove(const std::string& path) override { return to_public(files_->remove({path})); }
  Status remove_tree(const std::string& directory) override {
    return to_public(files_->remove_tree(directory));
  }
  Status sync(const std::string& path) override { return to_public(files_->sync(path)); }

  Result<Versioned> read_versioned(const std::string& path) override {
    return send(s3::GetObject{{path}}).map([](const s3::ObjectChunk& chunk) {
      return Versioned{std::string(chunk.body.view()), chunk.etag.text};
    });
  }

  Status replace(const std::string& path, const std::string& content,
                 const std::string& etag) override {
    return put_if(path, content, {.if_match = s3::ETag{etag}});
  }

  Result<Upload> upload(const std::string& path, const std::string& content) override {
    const auto id = send(s3::CreateUpload{{path}});
    if (!id) return fail(id.error());
    return send(s3::UploadPart{{path}, *id, 1, sim::Bytes(content)}).map([&](const s3::ETag& etag) {
      return Upload{path, std::to_string(sim::raw(*id)) + ':' + etag.text};
    });
  }

  Status complete(const Upload& upload) override {
    const s3::ETag etag{upload.id.substr(upload.id.find(':') + 1)};
    return attempt(s3::CompleteUpload{{upload.path}, number_in(upload), {{1, etag}}});
  }

  Status abort(const Upload& upload) override {
    return attempt(s3::AbortUpload{{upload.path}, number_in(upload)});
  }

  Result<std::vector<Upload>> list_uploads(const std::string& prefix) override {
    std::vector<Upload> uploads;
    for (s3::ListUploads request{prefix};;) {
      const auto page = send(request);
      if (!page) return fail(page.error());
      for (const auto& [key, id] : page->uploads)
        uploads.push_back({key, std::to_string(sim::raw(id))});
      if (!page->truncated) return uploads;
      request.after = page->uploads.back();
    }
  }

 private:
  template <class Request>
  Result<typename Request::Reply> send(const Request& request) {
    if (!is_s3()) return fail(Error::not_implemented);
    return to_public(files_->client().send(request));
  }

  template <class Request>
  Status attempt(const Request& request) {
    const auto reply = send(request);
    return reply ? Status{} : fail(reply.error());
  }

  Status put_if(const std::string& path, const std::string& content, s3::Condition condition) {
    if (!is_s3()) return fail(Error::not_implemented);
    return to_public(s3::put_conditionally(files_->client(),
                                           {{path}, sim::Bytes(content), std::move(condition)}));
  }

  std::unique_ptr<sim::FileStore> files_;
};

}  // namespace

std::unique_ptr<Store> public_store(sim::Process& process, sim::StoreAddress address) {
  return std::make_unique<StoreAdapter>(sim::FileStore::connect(process, address));
}

}  // namespace revenant::scenarios::package
