#include "scenarios/frontends/s3/s3_replies.h"

namespace revenant::scenarios {
namespace {

constexpr unsigned kNoStatus = 0;

}  // namespace

S3Refusal S3Refusal::of(sim::Error error) {
  using enum sim::Error;
  switch (error) {
    case timed_out: return {kNoStatus, "", ""};
    case throttled: return {503, "SlowDown", "Reduce your request rate."};
    case not_found: return {404, "NoSuchKey", "The key does not exist."};
    case no_such_upload: return {404, "NoSuchUpload", "The upload does not exist, or has ended."};
    case precondition_failed: return {412, "PreconditionFailed", "A precondition does not hold."};
    case conflict:
      return {409, "ConditionalRequestConflict", "Another request to the key came in between."};
    case invalid_part: return {400, "InvalidPart", "A part is missing, or has another ETag."};
    case invalid_part_order:
      return {400, "InvalidPartOrder", "The parts are not in ascending order."};
    case entity_too_small:
      return {400, "EntityTooSmall", "A part other than the last is too small."};
    case invalid_range: return {416, "InvalidRange", "The range lies outside the object."};
    case invalid_request: return {400, "InvalidRequest", "The request is not valid."};
    case not_implemented: return unimplemented("conditional writes on s3-eventual");
    default:
      return {error == error_in_body ? 200U : 500U, "InternalError",
              "An internal error occurred. Try again."};
  }
}

ServedResponse S3Refusal::response() const {
  if (status == kNoStatus) return {.hangs_up = true};
  const std::string text = status == 501 ? "Revenant's endpoint lacks " + message : message;
  ServedResponse served = xml_response({"Error", "", {{"Code", code}, {"Message", text}}}, status);
  served.fails_in_body = status == 200;
  return served;
}

ServedResponse xml_response(const XmlElement& root, unsigned status) {
  return {status, {{"Content-Type", "application/xml"}}, sim::Bytes(root.document())};
}

ServedResponse copy_response(std::string root, const sim::s3::ObjectInfo& copy,
                             const Calendar& calendar) {
  return xml_response({std::move(root),
                       "",
                       {{"LastModified", iso_date(calendar.unix_time(copy.modified))},
                        {"ETag", quoted_tag(copy.etag)}}});
}

}  // namespace revenant::scenarios
