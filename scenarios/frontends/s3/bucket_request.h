#pragma once

#include "scenarios/frontends/http/front_end.h"
#include "scenarios/frontends/http/program_knobs.h"
#include "scenarios/frontends/s3/s3_replies.h"
#include "sim/storage/core/store_client.h"

namespace revenant::scenarios {

inline constexpr std::string_view kBucket = "revenant";
inline constexpr std::string_view kRegion = "us-east-1";

/// A request to the bucket, in the hands of the fiber that makes its call. All of it throws
/// `S3Refusal`.
struct BucketRequest : StoreAccess {
  const ReceivedRequest& http;
  std::string key;  ///< Empty if it is about the bucket.

  /// Sends `message` once: trying again is up to the program.
  template <sim::Request Message>
  [[nodiscard]] sim::Result<typename Message::Reply> send(Message message) const {
    return process.call(store, std::move(message),
                        process.knobs().duration(program_knobs::silence));
  }

  /// The same, but an error is thrown.
  template <sim::Request Message>
  [[nodiscard]] typename Message::Reply call(Message message) const {
    auto reply = send(std::move(message));
    if (!reply) throw S3Refusal::of(reply.error());
    return std::move(*reply);
  }

  [[nodiscard]] std::string iso_time(sim::Instant time) const {
    return iso_date(calendar.unix_time(time));
  }

  /// The query's parameter `name`, or `usual` without one.
  [[nodiscard]] std::size_t number(std::string_view name, std::size_t usual) const;

  /// The query's partNumber, if it has one.
  [[nodiscard]] std::optional<int> part() const;

  /// What If-None-Match and If-Match demand of a write.
  [[nodiscard]] sim::s3::Condition condition() const;

  [[nodiscard]] std::optional<sim::s3::ETag> tag_in(std::string_view header) const;

  /// None if the header is absent, or is not one range of bytes.
  [[nodiscard]] std::optional<sim::s3::Range> range_in(std::string_view header) const;

  /// The key that x-amz-copy-source names.
  [[nodiscard]] std::string copy_source() const;

  /// The headers that S3 keeps with an object, a line for each.
  [[nodiscard]] sim::Bytes metadata() const;
};

/// The operations, under S3's names.
namespace operations {

ServedResponse put_object(const BucketRequest& request);
ServedResponse copy_object(const BucketRequest& request);
ServedResponse get_object(const BucketRequest& request);
ServedResponse head_object(const BucketRequest& request);
ServedResponse get_object_attributes(const BucketRequest& request);
ServedResponse get_object_tagging(const BucketRequest& request);
ServedResponse delete_object(const BucketRequest& request);
ServedResponse delete_objects(const BucketRequest& request);

ServedResponse create_multipart_upload(const BucketRequest& request);
ServedResponse upload_part(const BucketRequest& request);
ServedResponse upload_part_copy(const BucketRequest& request);
ServedResponse complete_multipart_upload(const BucketRequest& request);
ServedResponse abort_multipart_upload(const BucketRequest& request);

ServedResponse list_objects(const BucketRequest& request);
ServedResponse list_multipart_uploads(const BucketRequest& request);
ServedResponse list_parts(const BucketRequest& request);

}  // namespace operations

/// Throws `S3Refusal` unless `text` is the number of a part.
[[nodiscard]] int part_number(std::string_view text);

/// Upload ids as programs see them. Text that we did not give out names no upload.
[[nodiscard]] std::string upload_text(sim::s3::UploadId upload);
[[nodiscard]] sim::s3::UploadId upload_named(const std::optional<std::string>& text);

/// Takes the body out of its aws-chunked framing, if it has that, and adds the trailers to the
/// headers. Throws `S3Refusal` if the framing is broken.
void unframe_body(ReceivedRequest& request);

/// Throws `S3Refusal` if a digest or checksum in the headers is not the body's.
void verify_body(const ReceivedRequest& request);

/// The checksums that the request states, for the response to repeat.
[[nodiscard]] std::vector<std::pair<std::string, std::string>> stated_checksums(
    const ReceivedRequest& request);

}  // namespace revenant::scenarios
