#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/hooks/operation.h"
#include "sim/kernel/result.h"
#include "sim/storage/replies.h"

/// The requests of one general-purpose, unversioned S3 bucket.
namespace revenant::sim::s3 {

inline constexpr unsigned kRead = Operation::kStore;
inline constexpr unsigned kWrite = Operation::kStore | Operation::kWrites;
inline constexpr unsigned kChange = kWrite | Operation::kCanLag;
inline constexpr int kMostParts = 10'000;
inline constexpr std::size_t kLongestKey = 1024;

/// Hex MD5 of the content, or for a multipart object of its parts' digests followed by "-N".
/// Equal bytes give equal ETags, so an ETag cannot identify a writer.
struct ETag {
  std::string text;
  friend bool operator==(const ETag&, const ETag&) = default;
};

enum class UploadId : std::uint64_t {};

/// A failed condition gives `precondition_failed`, or `not_found` for `if_match` on no object.
/// An eventually consistent bucket answers any condition with `not_implemented`.
struct Condition {
  bool if_absent = false;
  std::optional<ETag> if_match{};
};

struct ObjectInfo {
  std::size_t size = 0;
  ETag etag;
};

struct ObjectChunk : Chunk {
  ETag etag;
};

struct Keyed {
  std::string key;
  [[nodiscard]] std::string_view touches() const { return key; }
};

/// Replaces the whole object atomically. After a transient error the object may exist now or
/// appear later, and a conditional retry can get `precondition_failed` from this very write.
struct PutObject : Keyed {
  static constexpr Operation kOperation{"s3.put", kChange};
  using Reply = ETag;
  Bytes body;
  Condition condition{};
  [[nodiscard]] std::size_t payload_bytes() const { return body.size(); }
};

struct Range {
  std::size_t offset = 0;
  std::size_t length = 0;
};

/// A range is clipped to the object; one that starts at or past its end is `invalid_range`.
struct GetObject : Keyed {
  static constexpr Operation kOperation{"s3.get", kRead | Operation::kReadsBody};
  using Reply = ObjectChunk;
  std::optional<Range> range{};
  std::optional<ETag> if_match{};
};

struct HeadObject : Keyed {
  static constexpr Operation kOperation{"s3.head", kRead};
  using Reply = ObjectInfo;
};

/// Succeeds even if the object is absent.
struct DeleteObject : Keyed {
  static constexpr Operation kOperation{"s3.delete", kChange};
  using Reply = Done;
  std::optional<ETag> if_match{};
};

/// Each key succeeds or fails on its own. The reply lists those that failed.
struct DeleteObjects {
  static constexpr Operation kOperation{"s3.delete_batch", kChange | Operation::kBatch};
  using Reply = std::vector<std::string>;
  std::vector<std::string> keys;
  [[nodiscard]] std::string_view touches() const {
    return keys.empty() ? std::string_view{} : keys.front();
  }
  [[nodiscard]] std::vector<std::string> also_touches() const { return keys; }
};

/// Copies `source` to `key` atomically. The reply takes time in proportion to the size.
struct CopyObject : Keyed {
  static constexpr Operation kOperation{"s3.copy", kChange};
  using Reply = ETag;
  std::string source;

  [[nodiscard]] std::vector<std::string> also_touches() const { return {source}; }
  Condition condition{};
};

/// Lists keys in byte order. With `delimited`, keys with a further "/" fold into one entry.
struct ListObjects {
  static constexpr Operation kOperation{"s3.list", kRead};
  using Reply = Listing;
  std::string prefix;
  bool delimited = false;
  std::string after{};
  [[nodiscard]] std::string_view touches() const { return prefix; }
};

/// Begins an upload under a new id. It is invisible, reserves nothing and never expires.
struct CreateUpload : Keyed {
  static constexpr Operation kOperation{"s3.create_upload", kWrite};
  using Reply = UploadId;
};

/// Reusing a number replaces that part.
struct UploadPart : Keyed {
  static constexpr Operation kOperation{"s3.upload_part", kWrite};
  using Reply = ETag;
  UploadId upload{};
  int number = 0;
  Bytes body;
  [[nodiscard]] std::size_t payload_bytes() const { return body.size(); }
};

struct Part {
  int number = 0;
  ETag etag;
};

/// Makes the object from the listed parts. A rejected completion leaves the upload usable.
/// Repeating one changes nothing, and may either succeed or give `no_such_upload`.
struct CompleteUpload : Keyed {
  static constexpr Operation kOperation{"s3.complete_upload", kChange};
  using Reply = ETag;
  UploadId upload{};
  std::vector<Part> parts;
  Condition condition{};
};

/// May also succeed for an upload that has ended, so success does not prove nothing was published.
struct AbortUpload : Keyed {
  static constexpr Operation kOperation{"s3.abort_upload", kWrite};
  using Reply = Done;
  UploadId upload{};
};

struct UploadName {
  std::string key;
  UploadId upload{};
  friend bool operator==(const UploadName&, const UploadName&) = default;
  friend auto operator<=>(const UploadName&, const UploadName&) = default;
};

struct UploadListing {
  std::vector<UploadName> uploads;
  bool truncated = false;
};

/// Lists pending uploads by key, then by start.
struct ListUploads {
  static constexpr Operation kOperation{"s3.list_uploads", kRead};
  using Reply = UploadListing;
  std::string prefix;
  UploadName after{};
  [[nodiscard]] std::string_view touches() const { return prefix; }
};

}  // namespace revenant::sim::s3
