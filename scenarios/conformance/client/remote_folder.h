#pragma once

#include <set>
#include <string>
#include <vector>

#include "scenarios/conformance/client/server_reply.h"

namespace revenant::scenarios::conformance {

/// The keys under one prefix of a real bucket, which take the simulator's requests as if they were
/// a whole bucket. No request and no answer names anything outside the prefix.
///
/// Uploads are numbered from 1 as they begin. Any other number is sent as an invented id.
class RemoteFolder {
 public:
  static constexpr std::size_t kFullPage = 1000;

  /// `prefix` ends in "/". Listings ask for `page_size` entries at a time.
  RemoteFolder(SignedHttp& http, std::string prefix, std::size_t page_size = kFullPage);

  /// Blocks for the answer. Throws as `ask_server` does, and for a key with a "." or ".." segment,
  /// which a server might resolve.
  [[nodiscard]] Answer send(const AnyRequest& request);

  /// Every pending upload, also on a server that lists them only by whole key. Throws `BadInput`
  /// if they cannot be listed.
  [[nodiscard]] std::set<s3::UploadName> pending_uploads();

  /// Every object. Throws `BadInput` if they cannot be listed.
  [[nodiscard]] std::vector<sim::DirectoryEntry> objects();

  /// Removes every object and pending upload. Throws `BadInput` if any is left.
  void clear();

 private:
  Answer apply(const s3::PutObject& request);
  Answer apply(const s3::GetObject& request);
  Answer apply(const s3::HeadObject& request);
  Answer apply(const s3::DeleteObject& request);
  Answer apply(const s3::DeleteObjects& request);
  Answer apply(const s3::CopyObject& request);
  Answer apply(const s3::ListObjects& request);
  Answer apply(const s3::CreateUpload& request);
  Answer apply(const s3::UploadPart& request);
  Answer apply(const s3::CompleteUpload& request);
  Answer apply(const s3::AbortUpload& request);
  Answer apply(const s3::ListUploads& request);

  void add_page(const XmlElement& page, Answer& all) const;
  [[nodiscard]] std::string full_key(const std::string& key) const;
  /// Nothing for a key that lies outside the prefix, or that could lead out of it.
  [[nodiscard]] std::optional<std::string> inner_key(const std::string& key) const;
  [[nodiscard]] std::string server_id(s3::UploadId upload) const;
  [[nodiscard]] s3::UploadId number_of(const std::string& id);
  [[nodiscard]] Answer listing_or_throw(const AnyRequest& request);

  SignedHttp& http_;
  std::string prefix_;
  std::size_t page_size_;
  std::vector<std::string> upload_ids_;
  std::set<std::string> written_keys_;  ///< Where a write may have landed.
  std::set<std::string> upload_keys_;   ///< Where an upload may have begun.
};

}  // namespace revenant::scenarios::conformance
