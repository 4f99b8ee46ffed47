#include "scenarios/conformance/call_translator.h"

#include <algorithm>

namespace revenant::scenarios::conformance {

std::optional<AnyRequest> CallTranslator::translate(const Exchange& call) const {
  if (call.model.error == sim::Error::entity_too_small || call.model.error == sim::Error::conflict)
    return std::nullopt;
  AnyRequest request = call.request;
  if (auto* batch = std::get_if<s3::DeleteObjects>(&request)) {
    std::erase_if(batch->keys, [&](const std::string& key) {
      return std::ranges::count(call.model.undeleted, key, &s3::Undeleted::key) >=
             std::ranges::count(std::get<s3::DeleteObjects>(call.request).keys, key);
    });
    if (call.model.error || batch->keys.empty()) return std::nullopt;
    batch->if_match.clear();
  } else if (auto* part = std::get_if<s3::UploadPart>(&request)) {
    part->body = padding_.padded(*part);
  } else if (auto* completion = std::get_if<s3::CompleteUpload>(&request)) {
    for (auto& [number, etag] : completion->parts)
      etag = on_server({completion->key, completion->upload, number, etag.text});
  } else if (auto* list = std::get_if<s3::ListUploads>(&request)) {
    list->after.upload = on_server(list->after.upload);
  }
  const auto retag = [&](std::optional<s3::ETag>& etag) {
    if (etag) etag = on_server({key_of(call.request), {}, 0, etag->text});
  };
  std::visit(
      [&, this](auto& each) {
        if constexpr (requires { each.upload; }) each.upload = this->on_server(each.upload);
        if constexpr (requires { retag(each.if_match); }) retag(each.if_match);
        if constexpr (requires { each.condition; }) retag(each.condition.if_match);
      },
      request);
  return request;
}

void CallTranslator::learn(const Exchange& call) {
  const auto& [request, model, server] = call;
  if (model.error || server.error) return;
  if (std::holds_alternative<s3::CreateUpload>(request)) {
    uploads_[model.upload] = server.upload;
  } else if (const auto* part = std::get_if<s3::UploadPart>(&request)) {
    etags_[{part->key, part->upload, part->number, model.etag.text}] = server.etag;
  } else if (!model.etag.text.empty()) {
    etags_[{key_of(request), {}, 0, model.etag.text}] = server.etag;
  }
}

s3::UploadId CallTranslator::on_server(s3::UploadId upload) const {
  const auto found = uploads_.find(upload);
  return found == uploads_.end() ? s3::UploadId{} : found->second;
}

s3::ETag CallTranslator::on_server(const Tagged& tagged) const {
  const auto found = etags_.find(tagged);
  return found == etags_.end() ? s3::ETag{std::get<3>(tagged)} : found->second;
}

}  // namespace revenant::scenarios::conformance
