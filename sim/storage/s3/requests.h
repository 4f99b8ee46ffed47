#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/hooks/operation.h"
#include "sim/kernel/result.h"
#include "sim/kernel/time.h"
#include "sim/storage/core/replies.h"

/// The requests of one general-purpose, unversioned S3 bucket.
namespace revenant::sim::s3 {

inline constexpr unsigned kRead = Operation::kStore;
inline constexpr unsigned kWrite = Operation::kStore | Operation::kWrites;
inline constexpr unsigned kChange = kWrite | Operation::kCanLag;
inline constexpr unsigned kLongChange = kChange | Operation::kAnswersEarly;
inline constexpr int kMostParts = 10'000;
inline constexpr std::size_t kLongestKey = 1024;

/// Hex MD5 of the content, or for a multipart object of its parts' digests followed by "-N".
/// Equal bytes give equal ETags, so an ETag cannot identify a writer.
struct ETag {
  std::string text;
  friend bool operator==(const ETag&, const ETag&) = default;
};

/// As the condition of a delete, it matches any object.
inline const ETag kAnyETag{"*"};

enum class UploadId : std::uint64_t {};

/// A failed condition gives `precondition_failed`, or `not_found` for `if_match` on no object.
/// One that holds can give `conflict`, which no SDK retries: that is left to its caller.
/// An eventually consistent bucket answers any condition with `not_implemented`.
struct Condition {
  bool if_absent = false;
  std::optional<ETag> if_match{};

  [[nodiscard]] bool is_stated() const { return if_absent || if_match; }
};

[[nodiscard]] constexpr Operation conditional(const Operation& plain) {
  return {plain.name, plain.traits | Operation::kConditional};
}

struct Range {
  std::size_t offset = 0;
  std::size_t length = 0;
  bool is_tail = false;  ///< The last `length` bytes, whatever `offset` says.

  [[nodiscard]] std::size_t start_in(std::size_t size) const {
    return is_tail ? size - std::min(size, length) : offset;
  }
};

struct ObjectInfo {
  std::size_t size = 0;
  ETag etag;
  Instant modified{};
  Bytes metadata{};  ///< What its writer gave beside the content. The store does not look into it.
  std::vector<std::size_t> part_sizes{};  ///< Empty unless an upload made it.

  /// Where the part `number` lies, counted from 1. An object that was put whole has one.
  [[nodiscard]] std::optional<Range> range_of_part(std::size_t number) const;
};

struct ObjectChunk : Chunk {
  ETag etag;
  Instant modified{};
  Bytes metadata{};
  std::vector<std::size_t> part_sizes{};

  [[nodiscard]] ObjectInfo info() const {
    return {file_size, etag, modified, metadata, part_sizes};
  }
};

struct ObjectListing : Listing {
  std::vector<ObjectInfo> details{};  ///< If asked for: one for each entry, empty for a prefix.
};

struct Keyed {
  std::string key;
  [[nodiscard]] std::string_view touches() const { return key; }
  [[nodiscard]] bool has_overlong_key() const { return key.size() > kLongestKey; }
};

/// Replaces the whole object atomically. After a transient error the object may exist now or
/// appear later, and a conditional retry can get `precondition_failed` from this very write.
struct PutObject : Keyed {
  static constexpr Operation kOperation{"s3.put", kChange};
  static constexpr Operation kConditionalOperation = conditional(kOperation);
  using Reply = ETag;
  Bytes body;
  Condition condition{};
  Bytes metadata{};
  [[nodiscard]] std::size_t payload_bytes() const { return body.size(); }
  [[nodiscard]] bool is_conditional() const { return condition.is_stated(); }
};

/// A range is clipped to the object; one that starts at or past its end is `invalid_range`.
struct GetObject : Keyed {
  static constexpr Operation kOperation{"s3.get", kRead | Operation::kReadsBody};
  using Reply = ObjectChunk;
  std::optional<Range> range{};
  std::optional<ETag> if_match{};
  std::optional<std::size_t> part{};  ///< In place of a range. A missing one is `invalid_range`.
};

struct HeadObject : Keyed {
  static constexpr Operation kOperation{"s3.head", kRead};
  using Reply = ObjectInfo;
};

/// Without a condition it succeeds even if the object is absent. See `Condition` for the rest.
struct DeleteObject : Keyed {
  static constexpr Operation kOperation{"s3.delete", kChange};
  static constexpr Operation kConditionalOperation = conditional(kOperation);
  using Reply = Done;
  std::optional<ETag> if_match{};
  [[nodiscard]] bool is_conditional() const { return if_match.has_value(); }
};

struct Undeleted {
  std::string key;
  Error why = Error::unavailable;
  friend bool operator==(const Undeleted&, const Undeleted&) = default;
};

/// Each key succeeds or fails on its own, as in a `DeleteObject`. The reply lists those that
/// failed.
struct DeleteObjects {
  static constexpr Operation kOperation{"s3.delete_batch", kChange | Operation::kBatch};
  static constexpr Operation kConditionalOperation = conditional(kOperation);
  using Reply = std::vector<Undeleted>;
  std::vector<std::string> keys;
  std::map<std::string, ETag> if_match{};  ///< By key.
  [[nodiscard]] std::string_view touches() const {
    return keys.empty() ? std::string_view{} : keys.front();
  }
  [[nodiscard]] std::vector<std::string> also_touches() const { return keys; }
  [[nodiscard]] bool is_conditional() const { return !if_match.empty(); }
};

/// Copies `source` to `key` atomically. The reply takes time in proportion to the size.
struct CopyObject : Keyed {
  static constexpr Operation kOperation{"s3.copy", kLongChange};
  static constexpr Operation kConditionalOperation = conditional(kOperation);
  using Reply = ObjectInfo;
  std::string source;

  [[nodiscard]] std::vector<std::string> also_touches() const { return {source}; }
  Condition condition{};
  std::optional<ETag> source_if_match{};
  std::optional<Bytes> metadata{};  ///< In place of the source's. Only then may `key` be `source`.
  [[nodiscard]] bool is_conditional() const { return condition.is_stated(); }
};

/// Lists keys in byte order. With `delimited`, keys with a further "/" fold into one entry.
/// Only entries that sort after `after` are listed, so not a prefix within which that lies.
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
  static constexpr Operation kOperation{"s3.copy_part", kWrite | Operation::kAnswersEarly};
  using Reply = ObjectInfo;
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
  friend bool operator==(const Part&, const Part&) = default;
};

/// Every part of a pending upload, by number.
struct ListParts : Keyed {
  static constexpr Operation kOperation{"s3.list_parts", kRead};
  using Reply = std::vector<std::pair<int, ObjectInfo>>;
  UploadId upload{};
};

/// Makes the object from the listed parts. A rejected completion leaves the upload usable, but
/// after a `conflict` every condition gives that again. So does one after a delete of the object.
///
/// If the key was written or deleted since the upload began, it may succeed and make no object.
/// Repeating one changes nothing. That gives `no_such_upload`, or may succeed if the parts are the
/// same and its object is still there.
struct CompleteUpload : Keyed {
  static constexpr Operation kOperation{"s3.complete_upload", kLongChange};
  static constexpr Operation kConditionalOperation = conditional(kOperation);
  using Reply = ETag;
  UploadId upload{};
  std::vector<Part> parts;
  Condition condition{};
  std::optional<std::size_t> size{};  ///< If the object has another, it is an `invalid_request`.
  [[nodiscard]] bool is_conditional() const { return condition.is_stated(); }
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
