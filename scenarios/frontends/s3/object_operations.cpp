// The operations that write or delete whole objects.

#include <algorithm>

#include "scenarios/frontends/s3/bucket_request.h"

namespace revenant::scenarios::operations {
namespace {

sim::s3::DeleteObjects batch_in(const XmlElement& asked) {
  sim::s3::DeleteObjects batch;
  for (const XmlElement& object : asked.children) {
    if (object.name != "Object") continue;
    const std::string& key = batch.keys.emplace_back(object["Key"]);
    if (key.empty()) throw S3Refusal::malformed_xml();
    for (const XmlElement& field : object.children) {
      if (field.name == "ETag") {
        batch.if_match[key] = bare_tag(field.text);
      } else if (field.name != "Key") {
        throw S3Refusal::unimplemented("DeleteObjects with versions, sizes or dates");
      }
    }
  }
  if (batch.keys.empty()) throw S3Refusal::malformed_xml();
  return batch;
}

}  // namespace

ServedResponse put_object(const BucketRequest& request) {
  const sim::s3::ETag etag = request.call(sim::s3::PutObject{
      {request.key}, sim::Bytes(request.http.body), request.condition(), request.metadata()});
  ServedResponse response{200, stated_checksums(request.http)};
  response.headers.emplace_back("ETag", quoted_tag(etag));
  return response;
}

ServedResponse copy_object(const BucketRequest& request) {
  sim::s3::CopyObject copy{{request.key},
                           request.copy_source(),
                           request.condition(),
                           request.tag_in("x-amz-copy-source-if-match")};
  if (request.http.header("x-amz-metadata-directive") == "REPLACE")
    copy.metadata = request.metadata();
  return copy_response("CopyObjectResult", request.call(copy), request.calendar);
}

ServedResponse delete_object(const BucketRequest& request) {
  std::ignore = request.call(sim::s3::DeleteObject{{request.key}, request.tag_in("if-match")});
  return {204};
}

ServedResponse delete_objects(const BucketRequest& request) {
  const XmlElement asked = XmlElement::parse(request.http.body);
  const sim::s3::DeleteObjects batch = batch_in(asked);
  const std::vector<sim::s3::Undeleted> failed = request.call(batch);
  XmlElement result{"DeleteResult"};
  for (const std::string& key : batch.keys) {
    if (const auto kept = std::ranges::find(failed, key, &sim::s3::Undeleted::key);
        kept != failed.end()) {
      const S3Refusal why = S3Refusal::of(kept->why);
      result.children.push_back(
          {"Error", "", {{"Key", key}, {"Code", why.code}, {"Message", why.message}}});
    } else if (asked["Quiet"] != "true") {
      result.children.push_back({"Deleted", "", {{"Key", key}}});
    }
  }
  return xml_response(result);
}

}  // namespace revenant::scenarios::operations
