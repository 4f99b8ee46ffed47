// The operations that read an object, or what is known of it.

#include <algorithm>
#include <sstream>

#include <curl/curl.h>
#include <fmt/core.h>

#include "scenarios/frontends/s3/bucket_request.h"

namespace revenant::scenarios::operations {
namespace {

std::optional<std::time_t> time_in(const BucketRequest& request, std::string_view header) {
  const std::time_t time = curl_getdate(request.http.header(header).value_or("").c_str(), nullptr);
  return time < 0 ? std::nullopt : std::optional(time);
}

S3Refusal no_such_part() { return {416, "InvalidPartNumber", "The object has no such part."}; }

std::optional<std::size_t> part_to_read(const BucketRequest& request) {
  const auto part = request.part();
  if (!part) return std::nullopt;
  if (request.http.header("range"))
    throw S3Refusal{400, "InvalidRequest", "A read cannot have both a range and a part."};
  return static_cast<std::size_t>(*part);
}

/// Those that were stored with the object, unless a parameter such as response-expires gives
/// another.
ReceivedRequest::Fields headers_of_object(const BucketRequest& request,
                                          const sim::s3::ObjectInfo& object) {
  constexpr std::string_view kOverride = "response-";
  ReceivedRequest::Fields headers{{"content-type", "binary/octet-stream"}};
  std::istringstream lines{std::string(object.metadata.view())};
  for (std::string name, value; std::getline(lines, name, ':') && std::getline(lines, value);)
    headers[name] = value;
  for (const auto& [name, value] : request.http.query) {
    if (name.starts_with(kOverride)) headers[name.substr(kOverride.size())] = value;
  }
  return headers;
}

/// Says in `response` which bytes of `object` were asked for.
void describe_extent(const BucketRequest& request, const sim::s3::ObjectInfo& object,
                     ServedResponse& response) {
  const auto part = part_to_read(request);
  const auto range = part ? object.range_of_part(*part) : request.range_in("range");
  if (part && !range) throw no_such_part();
  if (part && !object.part_sizes.empty())
    response.headers.emplace_back("x-amz-mp-parts-count", std::to_string(object.part_sizes.size()));
  const std::size_t first = range ? range->start_in(object.size) : 0;
  if (range && !part && first >= object.size) throw S3Refusal::of(sim::Error::invalid_range);
  const std::size_t length = range ? std::min(range->length, object.size - first) : object.size;
  response.promised = length;
  if (!range || length == 0) return;
  response.status = 206;
  response.headers.emplace_back(
      "Content-Range", fmt::format("bytes {}-{}/{}", first, first + length - 1, object.size));
}

/// The status and headers of a read of `object`. An ETag's condition overrides a date's.
ServedResponse describe_object(const BucketRequest& request, const sim::s3::ObjectInfo& object) {
  const std::time_t modified = request.calendar.unix_time(object.modified);
  const auto wanted = request.tag_in("if-match");
  if (wanted ? *wanted != object.etag
             : modified > time_in(request, "if-unmodified-since").value_or(modified))
    throw S3Refusal::of(sim::Error::precondition_failed);
  ServedResponse response{
      200, {{"ETag", quoted_tag(object.etag)}, {"Last-Modified", http_date(modified)}}};
  if (request.http.header("if-none-match")
          ? request.tag_in("if-none-match").value_or(object.etag) == object.etag
          : modified <= time_in(request, "if-modified-since")) {
    response.status = 304;
    return response;
  }
  response.headers.emplace_back("Accept-Ranges", "bytes");
  const ReceivedRequest::Fields own = headers_of_object(request, object);
  response.headers.insert(response.headers.end(), own.begin(), own.end());
  describe_extent(request, object, response);
  return response;
}

}  // namespace

ServedResponse get_object(const BucketRequest& request) {
  const sim::s3::GetObject get{
      {request.key}, request.range_in("range"), request.tag_in("if-match"), part_to_read(request)};
  const auto chunk = request.send(get);
  if (!chunk && get.part && chunk.error() == sim::Error::invalid_range) throw no_such_part();
  if (!chunk) throw S3Refusal::of(chunk.error());
  ServedResponse response = describe_object(request, chunk->info());
  if (response.promised) response.body = chunk->body;
  return response;
}

ServedResponse head_object(const BucketRequest& request) {
  return describe_object(request, request.call(sim::s3::HeadObject{{request.key}}));
}

// No checksum is stored, and without those S3 counts an object's parts but does not list them.
ServedResponse get_object_attributes(const BucketRequest& request) {
  const std::string wanted = request.http.header("x-amz-object-attributes").value_or("");
  if (wanted.empty()) throw S3Refusal{400, "InvalidRequest", "No attribute is asked for."};
  const sim::s3::ObjectInfo object = request.call(sim::s3::HeadObject{{request.key}});
  XmlElement result{"GetObjectAttributesResponse",
                    "",
                    {{"ETag", object.etag.text},
                     {"StorageClass", "STANDARD"},
                     {"ObjectSize", std::to_string(object.size)}}};
  if (!object.part_sizes.empty())
    result.children.push_back(
        {"ObjectParts", "", {{"PartsCount", std::to_string(object.part_sizes.size())}}});
  std::erase_if(result.children, [&](const XmlElement& each) {
    return wanted.find(each.name) == std::string::npos;
  });
  ServedResponse response = xml_response(result);
  response.headers.emplace_back("Last-Modified",
                                http_date(request.calendar.unix_time(object.modified)));
  return response;
}

// No object has tags, since a write with some is refused. The AWS command line asks before a copy.
ServedResponse get_object_tagging(const BucketRequest& request) {
  std::ignore = request.call(sim::s3::HeadObject{{request.key}});
  return xml_response({"Tagging", "", {{"TagSet"}}});
}

}  // namespace revenant::scenarios::operations
