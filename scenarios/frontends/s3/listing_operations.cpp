// The listings of objects, uploads and parts.

#include <algorithm>

#include <boost/algorithm/hex.hpp>

#include "model/data/percent_encoding.h"
#include "scenarios/frontends/s3/bucket_request.h"

namespace revenant::scenarios::operations {
namespace {

constexpr std::size_t kLongestPage = 1000;

/// The document of one page.
class ListingPage {
 public:
  ListingPage(const BucketRequest& request, std::string root)
      : is_encoded_(request.http.parameter("encoding-type") == "url"), root_{std::move(root)} {
    if (is_encoded_) add({"EncodingType", "url"});
  }

  void add(XmlElement element) { root_.children.push_back(std::move(element)); }

  /// An element that holds a key, or a part of one.
  [[nodiscard]] XmlElement keyed(std::string name, const std::string& key) const {
    return {std::move(name), is_encoded_ ? model::percent_encoded(key, "/") : key};
  }

  [[nodiscard]] ServedResponse finish(bool is_truncated) {
    add({"IsTruncated", is_truncated ? "true" : "false"});
    return xml_response(root_);
  }

 private:
  bool is_encoded_;
  XmlElement root_;
};

std::string after_token(const std::string& token) {
  try {
    return boost::algorithm::unhex(token);
  } catch (const boost::algorithm::hex_decode_error&) {
    throw S3Refusal::invalid("The continuation token is not one that a listing gave.");
  }
}

void add_entries(const BucketRequest& request, const sim::s3::ObjectListing& listing,
                 ListingPage& page) {
  for (std::size_t i = 0; i < listing.entries.size(); ++i) {
    const sim::s3::ObjectInfo& object = listing.details[i];
    if (listing.entries[i].is_directory) continue;
    page.add({"Contents",
              "",
              {page.keyed("Key", listing.entries[i].path),
               {"LastModified", request.iso_time(object.modified)},
               {"ETag", quoted_tag(object.etag)},
               {"Size", std::to_string(object.size)},
               {"StorageClass", "STANDARD"}}});
  }
  for (const sim::DirectoryEntry& entry : listing.entries) {
    if (entry.is_directory) page.add({"CommonPrefixes", "", {page.keyed("Prefix", entry.path)}});
  }
}

}  // namespace

ServedResponse list_objects(const BucketRequest& request) {
  const ReceivedRequest& http = request.http;
  const bool is_v2 = http.parameter("list-type") == "2";
  const std::string delimiter = http.parameter("delimiter").value_or("");
  if (!delimiter.empty() && delimiter != "/")
    throw S3Refusal::unimplemented("delimiters other than /");
  const std::string token = is_v2 ? http.parameter("continuation-token").value_or("") : "";
  const std::string start = http.parameter(is_v2 ? "start-after" : "marker").value_or("");
  const std::size_t most = std::min(request.number("max-keys", kLongestPage), kLongestPage);
  const sim::s3::ListObjects asked{http.parameter("prefix").value_or(""), !delimiter.empty(),
                                   token.empty() ? start : after_token(token),
                                   std::max<std::size_t>(most, 1), true};
  sim::s3::ObjectListing listing = request.call(asked);
  if (most == 0) listing = {};

  ListingPage page(request, "ListBucketResult");
  page.add({"Name", std::string(kBucket)});
  page.add(page.keyed("Prefix", asked.prefix));
  page.add({"MaxKeys", std::to_string(most)});
  if (asked.delimited) page.add({"Delimiter", delimiter});
  if (!is_v2 || !start.empty()) page.add(page.keyed(is_v2 ? "StartAfter" : "Marker", start));
  if (!token.empty()) page.add({"ContinuationToken", token});
  if (is_v2) page.add({"KeyCount", std::to_string(listing.entries.size())});
  if (!listing.next.empty())
    page.add(is_v2 ? XmlElement{"NextContinuationToken", boost::algorithm::hex(listing.next)}
                   : page.keyed("NextMarker", listing.next));
  add_entries(request, listing, page);
  return page.finish(!listing.next.empty());
}

ServedResponse list_multipart_uploads(const BucketRequest& request) {
  const ReceivedRequest& http = request.http;
  if (!http.parameter("delimiter").value_or("").empty())
    throw S3Refusal::unimplemented("ListMultipartUploads with a delimiter");
  const std::string last_upload = http.parameter("upload-id-marker").value_or("");
  const sim::s3::ListUploads asked{
      http.parameter("prefix").value_or(""),
      {http.parameter("key-marker").value_or(""),
       last_upload.empty() ? sim::s3::UploadId{UINT64_MAX} : upload_named(last_upload)}};
  const std::size_t most =
      std::clamp<std::size_t>(request.number("max-uploads", kLongestPage), 1, kLongestPage);
  const sim::s3::UploadListing listing = request.call(asked);
  const std::size_t count = std::min(most, listing.uploads.size());

  ListingPage page(request, "ListMultipartUploadsResult");
  page.add({"Bucket", std::string(kBucket)});
  page.add(page.keyed("Prefix", asked.prefix));
  page.add({"MaxUploads", std::to_string(most)});
  if (count > 0) {
    page.add(page.keyed("NextKeyMarker", listing.uploads[count - 1].key));
    page.add({"NextUploadIdMarker", upload_text(listing.uploads[count - 1].upload)});
  }
  for (std::size_t i = 0; i < count; ++i)
    page.add({"Upload",
              "",
              {page.keyed("Key", listing.uploads[i].key),
               {"UploadId", upload_text(listing.uploads[i].upload)},
               {"StorageClass", "STANDARD"},
               {"Initiated", request.iso_time(listing.begun[i])}}});
  return page.finish(listing.truncated || count < listing.uploads.size());
}

ServedResponse list_parts(const BucketRequest& request) {
  const sim::s3::UploadId upload = upload_named(request.http.parameter("uploadId"));
  const std::size_t after = request.number("part-number-marker", 0);
  const std::size_t most =
      std::clamp<std::size_t>(request.number("max-parts", kLongestPage), 1, kLongestPage);
  auto parts = request.call(sim::s3::ListParts{{request.key}, upload});
  std::erase_if(parts, [&](const auto& part) { return std::cmp_less_equal(part.first, after); });
  const bool is_truncated = parts.size() > most;
  parts.resize(std::min(parts.size(), most));

  ListingPage page(request, "ListPartsResult");
  page.add({"Bucket", std::string(kBucket)});
  page.add(page.keyed("Key", request.key));
  page.add({"UploadId", upload_text(upload)});
  page.add({"MaxParts", std::to_string(most)});
  if (!parts.empty()) page.add({"NextPartNumberMarker", std::to_string(parts.back().first)});
  for (const auto& [number, part] : parts)
    page.add({"Part",
              "",
              {{"PartNumber", std::to_string(number)},
               {"LastModified", request.iso_time(part.modified)},
               {"ETag", quoted_tag(part.etag)},
               {"Size", std::to_string(part.size)}}});
  return page.finish(is_truncated);
}

}  // namespace revenant::scenarios::operations
