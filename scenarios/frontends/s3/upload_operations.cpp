// The operations of a multipart upload.

#include "scenarios/frontends/s3/bucket_request.h"

namespace revenant::scenarios::operations {
namespace {

sim::s3::UploadId upload_in(const BucketRequest& request) {
  return upload_named(request.http.parameter("uploadId"));
}

int part_in(const BucketRequest& request) {
  return part_number(request.http.parameter("partNumber").value_or(""));
}

}  // namespace

ServedResponse create_multipart_upload(const BucketRequest& request) {
  const auto upload = request.call(sim::s3::CreateUpload{{request.key}, request.metadata()});
  return xml_response({"InitiateMultipartUploadResult",
                       "",
                       {{"Bucket", std::string(kBucket)},
                        {"Key", request.key},
                        {"UploadId", upload_text(upload)}}});
}

ServedResponse upload_part(const BucketRequest& request) {
  const sim::s3::ETag etag = request.call(sim::s3::UploadPart{
      {request.key}, upload_in(request), part_in(request), sim::Bytes(request.http.body)});
  ServedResponse response{200, stated_checksums(request.http)};
  response.headers.emplace_back("ETag", quoted_tag(etag));
  return response;
}

ServedResponse upload_part_copy(const BucketRequest& request) {
  constexpr std::string_view kRangeHeader = "x-amz-copy-source-range";
  const auto range = request.range_in(kRangeHeader);
  if (!range && request.http.header(kRangeHeader))
    throw S3Refusal::invalid("The source's range is not of the form bytes=FIRST-LAST.");
  const sim::s3::ObjectInfo part =
      request.call(sim::s3::CopyPart{{request.key},
                                     upload_in(request),
                                     part_in(request),
                                     request.copy_source(),
                                     range,
                                     request.tag_in("x-amz-copy-source-if-match")});
  return copy_response("CopyPartResult", part, request.calendar);
}

ServedResponse complete_multipart_upload(const BucketRequest& request) {
  sim::s3::CompleteUpload completion{{request.key}, upload_in(request), {}, request.condition()};
  for (const XmlElement& part : XmlElement::parse(request.http.body).children) {
    if (part.name == "Part")
      completion.parts.push_back({part_number(part["PartNumber"]), bare_tag(part["ETag"])});
  }
  if (completion.parts.empty()) throw S3Refusal::malformed_xml();
  if (const auto size = request.http.header("x-amz-mp-object-size")) {
    completion.size = size_in(*size);
    if (!completion.size) throw S3Refusal::of(sim::Error::invalid_request);
  }
  const sim::s3::ETag etag = request.call(completion);
  return xml_response(
      {"CompleteMultipartUploadResult",
       "",
       {{"Bucket", std::string(kBucket)}, {"Key", request.key}, {"ETag", quoted_tag(etag)}}});
}

ServedResponse abort_multipart_upload(const BucketRequest& request) {
  std::ignore = request.call(sim::s3::AbortUpload{{request.key}, upload_in(request)});
  return {204};
}

}  // namespace revenant::scenarios::operations
