#include "scenarios/frontends/s3/bucket_request.h"

#include <algorithm>
#include <array>

#include <boost/algorithm/string/erase.hpp>
#include <fmt/core.h>

#include "model/data/percent_encoding.h"
#include "model/data/value_text.h"

namespace revenant::scenarios {
namespace {

constexpr std::string_view kUploadPrefix = "upload-";
constexpr std::string_view kUserMetadata = "x-amz-meta-";
constexpr std::size_t kMostUserMetadata = 2048;
constexpr auto kKeptHeaders =
    std::to_array<std::string_view>({"cache-control", "content-disposition", "content-encoding",
                                     "content-language", "content-type", "expires"});

/// That coding describes the request, and not the object.
std::string without_aws_chunked(std::string codings) {
  for (const char* form : {"aws-chunked,", ",aws-chunked", ", aws-chunked", "aws-chunked"})
    boost::erase_first(codings, form);
  return std::string(model::trimmed(codings));
}

}  // namespace

std::size_t BucketRequest::number(std::string_view name, std::size_t usual) const {
  const auto text = http.parameter(name);
  const auto value = text ? size_in(*text) : usual;
  if (!value) throw S3Refusal::invalid(fmt::format("{} is not a whole number.", name));
  return *value;
}

std::optional<int> BucketRequest::part() const {
  const auto text = http.parameter("partNumber");
  return text ? std::optional(part_number(*text)) : std::nullopt;
}

sim::s3::Condition BucketRequest::condition() const {
  const auto none_match = http.header("if-none-match");
  if (none_match && *none_match != "*")
    throw S3Refusal::unimplemented("writes with an ETag in If-None-Match");
  return {none_match.has_value(), tag_in("if-match")};
}

std::optional<sim::s3::ETag> BucketRequest::tag_in(std::string_view header) const {
  const auto text = http.header(header);
  if (text && text->find(',') != std::string::npos)
    throw S3Refusal::unimplemented("conditions with several ETags");
  if (text == "*" && http.method == "DELETE") return sim::s3::kAnyETag;
  if (text == "*" && http.method != "GET" && http.method != "HEAD" && header == "if-match")
    throw S3Refusal::unimplemented("writes with If-Match: *");
  return text && *text != "*" ? std::optional(bare_tag(*text)) : std::nullopt;
}

std::optional<sim::s3::Range> BucketRequest::range_in(std::string_view header) const {
  constexpr std::string_view kUnit = "bytes=";
  const std::string text = http.header(header).value_or("");
  const std::size_t dash = text.find('-');
  if (!text.starts_with(kUnit) || dash == std::string::npos) return std::nullopt;
  const auto first = size_in(std::string_view(text).substr(kUnit.size(), dash - kUnit.size()));
  const auto last =
      dash + 1 == text.size() ? SIZE_MAX : size_in(std::string_view(text).substr(dash + 1));
  if (dash == kUnit.size() && last && dash + 1 < text.size()) return {{0, *last, true}};
  if (!first || !last || *last < *first) return std::nullopt;
  return {{*first, std::min<std::size_t>(*last - *first, SIZE_MAX / 2) + 1}};
}

std::string BucketRequest::copy_source() const {
  const std::string given = http.header("x-amz-copy-source").value_or("");
  if (given.find("?versionId=") != std::string::npos) throw S3Refusal::unimplemented("versions");
  const std::string path = model::percent_decoded(given);
  const std::string bucket = fmt::format("{}{}/", path.starts_with('/') ? "/" : "", kBucket);
  if (!path.starts_with(bucket))
    throw S3Refusal{404, "NoSuchBucket", "The source's bucket does not exist."};
  return path.substr(bucket.size());
}

sim::Bytes BucketRequest::metadata() const {
  std::string lines;
  std::size_t users_bytes = 0;
  for (const auto& [name, given] : http.headers) {
    const std::string value = name == "content-encoding" ? without_aws_chunked(given) : given;
    if (name.starts_with(kUserMetadata)) {
      users_bytes += name.size() - kUserMetadata.size() + value.size();
    } else if (value.empty() || std::ranges::find(kKeptHeaders, name) == kKeptHeaders.end()) {
      continue;
    }
    lines += fmt::format("{}:{}\n", name, value);
  }
  if (users_bytes > kMostUserMetadata)
    throw S3Refusal{400, "MetadataTooLarge", "The metadata exceeds 2 KB."};
  return sim::Bytes(std::move(lines));
}

int part_number(std::string_view text) {
  const std::size_t number = size_in(text).value_or(0);
  if (number < 1 || number > sim::s3::kMostParts)
    throw S3Refusal::invalid("A part's number is a whole number from 1 to 10000.");
  return static_cast<int>(number);
}

std::string upload_text(sim::s3::UploadId upload) {
  return fmt::format("{}{:08}", kUploadPrefix, sim::raw(upload));
}

sim::s3::UploadId upload_named(const std::optional<std::string>& text) {
  if (!text || !text->starts_with(kUploadPrefix)) return {};
  return sim::s3::UploadId{
      size_in(std::string_view(*text).substr(kUploadPrefix.size())).value_or(0)};
}

}  // namespace revenant::scenarios
