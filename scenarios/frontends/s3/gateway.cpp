#include "scenarios/frontends/s3/gateway.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "model/data/percent_encoding.h"
#include "model/data/schema.h"
#include "scenarios/frontends/s3/bucket_request.h"

namespace revenant::scenarios {
namespace {

using Handler = ServedResponse (*)(const BucketRequest&);

enum class Target : std::uint8_t { bucket, object, copy };

struct Route {
  std::string_view method;
  Target target;
  std::string_view selector;    ///< The parameter that it needs, if any.
  std::string_view parameters;  ///< The others that it understands, each between spaces.
  Handler handler;
};

ServedResponse confirm_bucket(const BucketRequest& /*request*/) {
  return {200, {{"x-amz-bucket-region", std::string(kRegion)}}};
}

ServedResponse locate_bucket(const BucketRequest& /*request*/) {
  return xml_response({"LocationConstraint"});
}

// A bucket that was never versioned has no status.
ServedResponse get_bucket_versioning(const BucketRequest& /*request*/) {
  return xml_response({"VersioningConfiguration"});
}

ServedResponse list_buckets(const Calendar& calendar) {
  const XmlElement bucket{
      "Bucket",
      "",
      {{"Name", std::string(kBucket)}, {"CreationDate", iso_date(calendar.unix_time({}))}}};
  return xml_response({"ListAllMyBucketsResult", "", {{"Buckets", "", {bucket}}}});
}

constexpr std::string_view kReadParameters =
    " partNumber response-cache-control response-content-disposition response-content-encoding "
    "response-content-language response-content-type response-expires ";

/// The first that fits counts.
constexpr auto kRoutes = std::to_array<Route>({
    {"GET", Target::object, "uploadId", " max-parts part-number-marker encoding-type ",
     operations::list_parts},
    {"GET", Target::object, "tagging", "", operations::get_object_tagging},
    {"GET", Target::object, "attributes", "", operations::get_object_attributes},
    {"GET", Target::object, "", kReadParameters, operations::get_object},
    {"HEAD", Target::object, "", kReadParameters, operations::head_object},
    {"PUT", Target::object, "uploadId", " partNumber ", operations::upload_part},
    {"PUT", Target::object, "", "", operations::put_object},
    {"PUT", Target::copy, "uploadId", " partNumber ", operations::upload_part_copy},
    {"PUT", Target::copy, "", "", operations::copy_object},
    {"POST", Target::object, "uploads", "", operations::create_multipart_upload},
    {"POST", Target::object, "uploadId", "", operations::complete_multipart_upload},
    {"DELETE", Target::object, "uploadId", "", operations::abort_multipart_upload},
    {"DELETE", Target::object, "", "", operations::delete_object},
    {"GET", Target::bucket, "uploads",
     " prefix delimiter key-marker upload-id-marker max-uploads encoding-type ",
     operations::list_multipart_uploads},
    {"GET", Target::bucket, "location", "", locate_bucket},
    {"GET", Target::bucket, "versioning", "", get_bucket_versioning},
    {"GET", Target::bucket, "",
     " list-type prefix delimiter marker start-after continuation-token max-keys encoding-type "
     "fetch-owner ",
     operations::list_objects},
    {"POST", Target::bucket, "delete", "", operations::delete_objects},
    {"HEAD", Target::bucket, "", "", confirm_bucket},
    {"PUT", Target::bucket, "", "", confirm_bucket},
});

/// How the headers start that would change what a request does, and that nothing here heeds.
constexpr auto kUnheededHeaders = std::to_array<std::string_view>(
    {"x-amz-copy-source-if-modified", "x-amz-copy-source-if-none-match",
     "x-amz-copy-source-if-unmodified", "x-amz-if-match", "x-amz-object-lock", "x-amz-rename",
     "x-amz-server-side-encryption-customer", "x-amz-write-offset-bytes"});

/// The bucket and the key.
std::pair<std::string, std::string> split_path(const std::string& path) {
  const std::size_t slash = std::min(path.find('/', 1), path.size());
  return {path.substr(std::min<std::size_t>(1, slash), slash - 1),
          path.substr(std::min(slash + 1, path.size()))};
}

bool is_about_signing(std::string_view parameter) {
  return parameter == "x-id" || model::lower_case(parameter).starts_with("x-amz-") ||
         parameter == "AWSAccessKeyId" || parameter == "Signature" || parameter == "Expires";
}

Handler handler_for(const ReceivedRequest& request, bool has_key) {
  Target target = has_key ? Target::object : Target::bucket;
  if (has_key && request.header("x-amz-copy-source")) target = Target::copy;
  std::vector<std::string_view> parameters;
  for (const auto& entry : request.query) {
    if (!is_about_signing(entry.first)) parameters.emplace_back(entry.first);
  }
  for (const Route& route : kRoutes) {
    const auto is_understood = [&](std::string_view name) {
      return name == route.selector ||
             route.parameters.find(fmt::format(" {} ", name)) != std::string_view::npos;
    };
    if (route.method == request.method && route.target == target &&
        (route.selector.empty() || request.parameter(route.selector)) &&
        std::ranges::all_of(parameters, is_understood))
      return route.handler;
  }
  const std::string name = fmt::format("{} /BUCKET{}{}{}", request.method, has_key ? "/KEY" : "",
                                       parameters.empty() ? "" : "?", fmt::join(parameters, "&"));
  throw S3Refusal::unimplemented(model::percent_encoded(name.substr(0, 100), " /?&"));
}

void refuse_unheeded_headers(const ReceivedRequest& request) {
  for (const auto& entry : request.headers) {
    for (const std::string_view start : kUnheededHeaders) {
      if (entry.first.starts_with(start))
        throw S3Refusal::unimplemented(fmt::format("the header {}*", start));
    }
  }
  if (!request.header("x-amz-tagging").value_or("").empty())
    throw S3Refusal::unimplemented("the header x-amz-tagging");
}

ServedResponse dispatch_request(const StoreAccess& access, ReceivedRequest& request) {
  const auto [bucket, key] = split_path(request.path);
  if (bucket.empty() && request.method == "GET") return list_buckets(access.calendar);
  if (bucket != kBucket && key.empty() && request.method == "PUT")
    throw S3Refusal::unimplemented("a second bucket");
  if (bucket != kBucket)
    throw S3Refusal{
        404, "NoSuchBucket",
        fmt::format("The only bucket is \"{}\", and requests are path-style.", kBucket)};
  if (key.size() > sim::s3::kLongestKey)
    throw S3Refusal{400, "KeyTooLongError", "A key has at most 1024 bytes."};
  if (key.find('\0') != std::string::npos)
    throw S3Refusal{400, "InvalidURI", "The key has a null byte."};
  if (request.is_too_large) throw S3Refusal::unimplemented("bodies over 256 MiB");
  const Handler handler = handler_for(request, !key.empty());
  unframe_body(request);
  refuse_unheeded_headers(request);
  verify_body(request);
  return handler({access, request, key});
}

class S3FrontEnd final : public FrontEnd {
  [[nodiscard]] std::vector<std::string> environment(const Login& login) const override {
    const std::string region(kRegion);
    return {"AWS_ENDPOINT_URL=" + login.endpoint,
            "AWS_ALLOW_HTTP=true",
            "AWS_ACCESS_KEY_ID=" + login.access_key,
            "AWS_SECRET_ACCESS_KEY=" + login.secret_key,
            "AWS_REGION=" + region,
            "AWS_DEFAULT_REGION=" + region,
            "AWS_EC2_METADATA_DISABLED=true",
            "AWS_CONFIG_FILE=/dev/null",
            "AWS_SHARED_CREDENTIALS_FILE=/dev/null",
            "BOTO_CONFIG=/dev/null"};
  }

  [[nodiscard]] faults::Json connection(const Login& login) const override {
    return {{"endpoint", login.endpoint},
            {"region", kRegion},
            {"bucket", kBucket},
            {"access_key_id", login.access_key},
            {"secret_access_key", login.secret_key}};
  }

  [[nodiscard]] std::optional<ServedResponse> admit(const ReceivedRequest& request,
                                                    const Login& login) const override {
    const std::string& key = login.access_key;
    const std::string header = request.header("authorization").value_or("");
    if (header.find("Credential=" + key + '/') != std::string::npos ||
        header.starts_with("AWS " + key + ':') || request.parameter("AWSAccessKeyId") == key ||
        request.parameter("X-Amz-Credential").value_or("").starts_with(key + '/'))
      return std::nullopt;
    return S3Refusal{403, "InvalidAccessKeyId",
                     "Use the access key that Revenant gave this process."}
        .response();
  }

  [[nodiscard]] RequestName name(const ReceivedRequest& request) const override {
    const std::string key = split_path(request.path).second;
    return {key.empty() ? request.parameter("prefix").value_or("") : key,
            fmt::format("{:0>5} {:0>30}", request.parameter("partNumber").value_or(""),
                        request.header("range").value_or(""))};
  }

  [[nodiscard]] ServedResponse serve(const StoreAccess& access,
                                     ReceivedRequest request) const override {
    try {
      return dispatch_request(access, request);
    } catch (const S3Refusal& refusal) {
      if (refusal.status == 501) access.process.note_unimplemented(refusal.message);
      return refusal.response();
    }
  }
};

}  // namespace

const FrontEnd& s3_front_end() {
  static const S3FrontEnd front_end;
  return front_end;
}

}  // namespace revenant::scenarios
