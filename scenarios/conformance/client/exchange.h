#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sim/storage/s3/requests.h"

namespace revenant::scenarios::conformance {

namespace s3 = sim::s3;

using AnyRequest =
    std::variant<s3::PutObject, s3::GetObject, s3::HeadObject, s3::DeleteObject, s3::DeleteObjects,
                 s3::CopyObject, s3::ListObjects, s3::CreateUpload, s3::UploadPart,
                 s3::CompleteUpload, s3::AbortUpload, s3::ListUploads>;

/// What the model or a server said to any request. A listing is followed through all its pages,
/// since a server is free to make them short.
struct Answer {
  std::optional<sim::Error> error{};  ///< `corrupt` for one that the model has no name for.
  std::string refusal{};              ///< A server's own words for it, such as "404 NoSuchKey".
  s3::ETag etag{};
  std::optional<std::size_t> size{};  ///< Of the whole object.
  sim::Bytes body{};
  s3::UploadId upload{};
  std::vector<s3::Undeleted> undeleted{};
  std::vector<sim::DirectoryEntry> entries{};  ///< In each page, common prefixes are merged in.
  std::vector<s3::UploadName> uploads{};
  std::size_t pages = 0;
  std::size_t page_size = 1;  ///< What the server was asked for.
  bool overfull = false;      ///< A page had more entries than were asked for.
  bool strayed = false;       ///< It listed something outside the fresh prefix, which is left out.
  bool retried = false;       ///< A try before this one failed, and may have had its effect.

  /// Whether the two say the same, in whatever words and however many pages.
  [[nodiscard]] bool agrees_with(const Answer& other) const;
};

/// One request, put to both.
struct Exchange {
  AnyRequest request;
  Answer model;
  Answer server{};
};

[[nodiscard]] const sim::Operation& operation_of(const AnyRequest& request);

/// The key that `request` is addressed to. Empty for a batch or a listing.
[[nodiscard]] std::string key_of(const AnyRequest& request);

/// The condition of a put, copy, completion or single delete, and otherwise none.
[[nodiscard]] s3::Condition condition_of(const AnyRequest& request);

}  // namespace revenant::scenarios::conformance
