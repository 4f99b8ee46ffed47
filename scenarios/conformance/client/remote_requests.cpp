// How a RemoteFolder puts each request on the wire.

#include <algorithm>

#include <fmt/core.h>

#include "model/data/percent_encoding.h"
#include "scenarios/conformance/client/remote_folder.h"
#include "scenarios/frontends/http/http_messages.h"

namespace revenant::scenarios::conformance {
namespace {

/// More than any listing here needs; it ends one that goes round in circles.
constexpr std::size_t kMostPages = 1000;

std::vector<std::string> headers_of(const s3::Condition& condition) {
  std::vector<std::string> headers;
  if (condition.if_absent) headers.emplace_back("If-None-Match: *");
  if (condition.if_match == s3::kAnyETag) {
    headers.emplace_back("If-Match: *");
  } else if (condition.if_match) {
    headers.push_back(
        fmt::format("If-Match: \"{}\"", model::percent_encoded(condition.if_match->text)));
  }
  return headers;
}

Answer without_etag(Answer answer) {
  answer.etag = {};
  return answer;
}

Answer endless_listing() { return {sim::Error::corrupt, "a listing that never ends"}; }

}  // namespace

Answer RemoteFolder::apply(const s3::PutObject& request) {
  const auto headers = headers_of(request.condition);
  return ask_server(http_, {"PUT", full_key(request.key), {}, headers, request.body.view()}).answer;
}

Answer RemoteFolder::apply(const s3::GetObject& request) {
  HttpRequest get{"GET", full_key(request.key), {}, headers_of({false, request.if_match})};
  if (const auto& range = request.range)
    get.headers.push_back(
        fmt::format("Range: bytes={}-{}", range->offset, range->offset + range->length - 1));
  ServerReply reply = ask_server(http_, get);
  if (reply.answer.error) return reply.answer;
  const std::string& range = reply.http.content_range;
  reply.answer.size =
      range.empty() ? reply.http.body.size() : size_in(range.substr(range.find('/') + 1));
  reply.answer.body = sim::Bytes(std::move(reply.http.body));
  return reply.answer;
}

Answer RemoteFolder::apply(const s3::HeadObject& request) {
  ServerReply reply = ask_server(http_, {"HEAD", full_key(request.key)});
  reply.answer.size = size_in(reply.http.content_length);
  return reply.answer;
}

Answer RemoteFolder::apply(const s3::DeleteObject& request) {
  const auto headers = headers_of({false, request.if_match});
  return without_etag(ask_server(http_, {"DELETE", full_key(request.key), {}, headers}).answer);
}

Answer RemoteFolder::apply(const s3::DeleteObjects& request) {
  for (const std::string& key : request.keys) std::ignore = full_key(key);
  const std::string body = batch_delete_xml(request, prefix_);
  ServerReply reply =
      ask_server(http_, {"POST", "", {{"delete", ""}}, {"Content-MD5: " + content_md5(body)}, body},
                 "DeleteResult");
  for (const XmlElement& item : reply.xml.children) {
    if (item.name == "Error")
      reply.answer.undeleted.push_back(
          {inner_key(item["Key"]).value_or(""), error_of_code(item["Code"])});
  }
  std::ranges::stable_sort(reply.answer.undeleted, {}, [&](const s3::Undeleted& kept) {
    return std::ranges::find(request.keys, kept.key);
  });
  return reply.answer;
}

Answer RemoteFolder::apply(const s3::CopyObject& request) {
  auto headers = headers_of(request.condition);
  headers.push_back(fmt::format("x-amz-copy-source: /{}/{}", http_.endpoint().bucket,
                                model::percent_encoded(full_key(request.source), "/")));
  return ask_server(http_, {"PUT", full_key(request.key), {}, headers}, "CopyObjectResult").answer;
}

Answer RemoteFolder::apply(const s3::ListObjects& request) {
  HttpRequest list{"GET"};
  list.query = {{"list-type", "2"},
                {"max-keys", std::to_string(page_size_)},
                {"prefix", full_key(request.prefix)}};
  if (request.delimited) list.query["delimiter"] = "/";
  if (!request.after.empty()) list.query["start-after"] = prefix_ + request.after;
  for (Answer all{.page_size = page_size_}; ++all.pages <= kMostPages;) {
    const ServerReply reply = ask_server(http_, list, "ListBucketResult");
    if (reply.answer.error) return reply.answer;
    add_page(reply.xml, all);
    if (reply.xml["IsTruncated"] != "true" || all.strayed) return all;
    list.query["continuation-token"] = reply.xml["NextContinuationToken"];
  }
  return endless_listing();
}

void RemoteFolder::add_page(const XmlElement& page, Answer& all) const {
  std::vector<sim::DirectoryEntry> objects;
  std::vector<sim::DirectoryEntry> folders;
  for (const XmlElement& item : page.children) {
    const bool is_folder = item.name == "CommonPrefixes";
    if (!is_folder && item.name != "Contents") continue;
    const auto key = inner_key(item[is_folder ? "Prefix" : "Key"]);
    all.strayed = all.strayed || !key;
    if (key)
      (is_folder ? folders : objects)
          .push_back({*key, size_in(item["Size"]).value_or(0), is_folder});
  }
  all.overfull = all.overfull || objects.size() + folders.size() > page_size_;
  std::ranges::merge(objects, folders, std::back_inserter(all.entries), {},
                     &sim::DirectoryEntry::path, &sim::DirectoryEntry::path);
}

Answer RemoteFolder::apply(const s3::CreateUpload& request) {
  ServerReply reply = ask_server(http_, {"POST", full_key(request.key), {{"uploads", ""}}},
                                 "InitiateMultipartUploadResult");
  if (!reply.answer.error) reply.answer.upload = number_of(reply.xml["UploadId"]);
  return reply.answer;
}

Answer RemoteFolder::apply(const s3::UploadPart& request) {
  HttpRequest put{"PUT", full_key(request.key)};
  put.query = {{"partNumber", std::to_string(request.number)},
               {"uploadId", server_id(request.upload)}};
  put.body = request.body.view();
  return ask_server(http_, put).answer;
}

Answer RemoteFolder::apply(const s3::CompleteUpload& request) {
  const std::string body = completion_xml(request.parts);
  HttpRequest post{"POST", full_key(request.key), {}, headers_of(request.condition), body};
  post.query["uploadId"] = server_id(request.upload);
  return ask_server(http_, post, "CompleteMultipartUploadResult").answer;
}

Answer RemoteFolder::apply(const s3::AbortUpload& request) {
  HttpRequest abort{"DELETE", full_key(request.key)};
  abort.query["uploadId"] = server_id(request.upload);
  return without_etag(ask_server(http_, abort).answer);
}

Answer RemoteFolder::apply(const s3::ListUploads& request) {
  HttpRequest list{"GET"};
  list.query = {{"uploads", ""},
                {"max-uploads", std::to_string(page_size_)},
                {"prefix", full_key(request.prefix)}};
  if (!request.after.key.empty()) {
    list.query["key-marker"] = full_key(request.after.key);
    list.query["upload-id-marker"] = server_id(request.after.upload);
  }
  for (Answer all{.page_size = page_size_}; ++all.pages <= kMostPages;) {
    const ServerReply reply = ask_server(http_, list, "ListMultipartUploadsResult");
    if (reply.answer.error) return reply.answer;
    const std::size_t before = all.uploads.size();
    for (const XmlElement& item : reply.xml.children) {
      if (item.name != "Upload") continue;
      const auto key = inner_key(item["Key"]);
      all.strayed = all.strayed || !key;
      if (key) all.uploads.push_back({*key, number_of(item["UploadId"])});
    }
    all.overfull = all.overfull || all.uploads.size() - before > page_size_;
    if (reply.xml["IsTruncated"] != "true" || all.strayed) return all;
    list.query["key-marker"] = reply.xml["NextKeyMarker"];
    list.query["upload-id-marker"] = reply.xml["NextUploadIdMarker"];
  }
  return endless_listing();
}

}  // namespace revenant::scenarios::conformance
