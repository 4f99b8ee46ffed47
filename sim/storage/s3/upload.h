#pragma once

#include <string>
#include <vector>

#include "sim/storage/core/store_client.h"
#include "sim/storage/s3/requests.h"

namespace revenant::sim::s3 {

/// The client's side of a multipart upload. It begins the upload once it has a full part.
class UploadStream {
 public:
  UploadStream(StoreClient client, std::string key);

  [[nodiscard]] Status write(const Bytes& bytes);

  /// Uploads the last part, and returns the request that would make the object visible.
  [[nodiscard]] Result<CompleteUpload> finish();

  /// Makes the object visible now; a small one takes a single PUT.
  [[nodiscard]] Status publish();

  /// The same for a key that nobody else writes, so that no late try can write it a second time.
  [[nodiscard]] Status publish_once();

 private:
  Status upload_part();

  StoreClient client_;
  CompleteUpload completion_;
  bool begun_ = false;
  std::vector<Bytes> unsent_;
  std::size_t unsent_size_ = 0;
};

/// Sends a conditional PUT, and again after each `conflict`, as AWS asks of an SDK's user.
[[nodiscard]] Status put_conditionally(const StoreClient& client, const PutObject& put);

/// Completes an upload. If the upload is gone and the key exists, an earlier try has done it.
[[nodiscard]] Status complete_upload(const StoreClient& client, const CompleteUpload& completion);

/// Aborts every pending upload whose key starts with `prefix`, and its last component with
/// `name_prefix`.
[[nodiscard]] Status abort_uploads(const StoreClient& client, const std::string& prefix,
                                   std::string_view name_prefix = {});

}  // namespace revenant::sim::s3
