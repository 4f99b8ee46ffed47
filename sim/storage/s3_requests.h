#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/hooks/operation.h"
#include "sim/kernel/result.h"
#include "sim/kernel/time.h"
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
  Instant modified{};
  Bytes metadata{};  ///< What its writer gave beside the content. The store does not look into it.
};

struct ObjectChunk : Chunk {
  ETag etag;
  Instant modified{};
  Bytes metadata{};
};

struct ObjectListing : Listing {
  std::vector<ObjectInfo> details{};  ///< If asked for: one for each entry, empty for a prefix.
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
  Bytes metadata{};
  [[nodiscard]] std::size_t payload_bytes() const { return body.size(); }
};

struct Range {
  std::size_t offset = 0;
  std::size_t length = 0;
  bool is_tail = false;  ///< The last `length` bytes, whatever `offset` says.

  [[nodiscard]] std::size_t start_in(std::size_t size) const {
    return is_tail ? size - std::min(size, length) : offset;
  }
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
  std::optional<ETag> source_if_match{};
  std::optional<Bytes> metadata{};  ///< In place of the source's. Only then may `key` be `source`.
};

/// Lists keys in byte order. With `delimited`, keys with a further "/" fold into one entry.
struct ListObjects {
  static constexpr Operation kOperation{"s3.list", kRead};
  using Reply = ObjectListing;
  std::string prefix;
  bool delimited = false;
  std::string after{};
  std::size_t most = SIZE_MAX;  ///< At least 1. A page may be shorter.
  bool with_details = false;
  [[nodiscard]] std::string_view touches() const { return prefix; }
};

/// Begins an upload under a new id. It is invisible, reserves nothing and never expires.
struct CreateUpload : Keyed {
  static constexpr Operation kOperation{"s3.create_upload", kWrite};
  using Reply = UploadId;
  Bytes metadata{};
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

/// The same with bytes of the object `source`, which stay their writer's.
struct CopyPart : Keyed {
  static constexpr Operation kOperation{"s3.copy_part", kWrite};
  using Reply = ETag;
  UploadId upload{};
  int number = 0;
  std::string source;
  std::optional<Range> range{};
  std::optional<ETag> source_if_match{};
  [[nodiscard]] std::vector<std::string> also_touches() const { return {source}; }
};

struct Part {
  int number = 0;
  ETag etag;
};

/// Every part of a pending upload, by number.
struct ListParts : Keyed {
  static constexpr Operation kOperation{"s3.list_parts", kRead};
  using Reply = std::vector<std::pair<int, ObjectInfo>>;
  UploadId upload{};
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
  std::vector<Instant> begun{};  ///< One for each upload.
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
