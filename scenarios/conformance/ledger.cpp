#include "scenarios/conformance/ledger.h"

#include <algorithm>

namespace revenant::scenarios::conformance {

void Ledger::note(const Exchange& exchange) {
  const auto& [request, model, server] = exchange;
  if (model.error) return;
  const std::string key = key_of(request);
  if (std::holds_alternative<s3::PutObject>(request) ||
      std::holds_alternative<s3::CopyObject>(request)) {
    replace(key, model.etag);
  } else if (std::holds_alternative<s3::DeleteObject>(request)) {
    replace(key, std::nullopt);
  } else if (const auto* batch = std::get_if<s3::DeleteObjects>(&request)) {
    for (const std::string& each : batch->keys) {
      if (std::ranges::count(model.undeleted, each, &s3::Undeleted::key) == 0)
        replace(each, std::nullopt);
    }
  } else if (std::holds_alternative<s3::CreateUpload>(request)) {
    uploads[model.upload] = {key};
  } else if (const auto* part = std::get_if<s3::UploadPart>(&request)) {
    Upload& upload = uploads.at(part->upload);
    if (const auto old = upload.parts.find(part->number);
        old != upload.parts.end() && old->second != model.etag)
      upload.replaced_parts.push_back({part->number, old->second});
    upload.parts[part->number] = model.etag;
    upload.sizes[part->number] = part->body.size();
  } else if (const auto* completion = std::get_if<s3::CompleteUpload>(&request)) {
    Upload& upload = uploads.at(completion->upload);
    if (!upload.is_pending) return;
    replace(key, model.etag);
    upload.is_pending = false;
    upload.completion = *completion;
  } else if (const auto* abort = std::get_if<s3::AbortUpload>(&request)) {
    uploads.at(abort->upload).is_pending = false;
  }
}

const Ledger::Upload* Ledger::upload(const std::string& key, s3::UploadId id) const {
  const auto found = uploads.find(id);
  return found != uploads.end() && found->second.key == key ? &found->second : nullptr;
}

bool Ledger::holds_under(const std::string& prefix) const {
  const auto first = objects.lower_bound(prefix);
  return first != objects.end() && first->first.starts_with(prefix);
}

bool Ledger::ever_held_under(const std::string& prefix) const {
  const auto first = ever_written.lower_bound(prefix);
  return first != ever_written.end() && first->starts_with(prefix);
}

void Ledger::replace(const std::string& key, const std::optional<s3::ETag>& etag) {
  for (auto& [id, upload] : uploads) {
    if (upload.key == key && upload.completion) upload.is_superseded = true;
  }
  if (etag) {
    objects[key] = *etag;
    ever_written.insert(key);
  } else {
    objects.erase(key);
  }
}

}  // namespace revenant::scenarios::conformance
