// A sequence's requests on multipart uploads.

#include <algorithm>
#include <array>

#include "scenarios/conformance/request_source.h"
#include "sim/storage/core/knobs.h"

namespace revenant::scenarios::conformance {
namespace {

/// The upload's parts in order. `sound` stops at the first that is too small to be followed.
std::vector<s3::Part> parts_of(const Ledger::Upload& upload, bool sound) {
  std::vector<s3::Part> parts;
  for (const auto& [number, etag] : upload.parts) {
    parts.push_back({number, etag});
    if (sound && std::cmp_less(upload.sizes.at(number), sim::store_knobs::part_size.standard))
      break;
  }
  return parts;
}

}  // namespace

AnyRequest RequestSource::create_upload() { return s3::CreateUpload{{random_.pick(upload_keys_)}}; }

AnyRequest RequestSource::upload_part() {
  const auto name = some_upload(92);
  if (!name) return create_upload();
  s3::UploadPart request{{name->key}, name->upload, 0, {}};
  const Ledger::Upload* upload = ledger_.upload(name->key, name->upload);
  const bool is_pending = upload != nullptr && upload->is_pending;
  if (is_pending && random_.percent(3)) {
    request.number = random_.pick(std::array{0, s3::kMostParts + 1});
    return request;
  }
  request.number = random_.pick(std::array{1, 1, 1, 2, 2, 3, 7, s3::kMostParts});
  const bool is_large = is_pending && !large_bodies_.empty() && upload->parts.empty();
  if (is_large) request.number = 1;
  request.body = is_large ? random_.pick(large_bodies_) : small_body();
  return request;
}

AnyRequest RequestSource::complete_upload() {
  const auto name = some_upload(80);
  if (!name) return create_upload();
  s3::CompleteUpload request{{name->key}, name->upload, {{1, {std::string(32, '0')}}}};
  const Ledger::Upload* upload = ledger_.upload(name->key, name->upload);
  if (upload == nullptr) return request;
  if (upload->completion) {
    request.parts = upload->completion->parts;
    request.condition.if_absent = upload->completion->condition.if_absent;
    if (!request.condition.if_absent && random_.percent(20)) request.parts.back().number = 9;
    return request;
  }
  if (upload->is_pending && upload->parts.size() < (large_bodies_.empty() ? 1 : 2))
    return upload_part();
  if (upload->parts.empty()) return request;
  request.parts = parts_of(*upload, true);
  if (!upload->is_pending) return request;
  if (random_.percent(35)) {
    spoil(request, *upload);
  } else {
    request.condition = condition_for(request.key);
  }
  return request;
}

void RequestSource::spoil(s3::CompleteUpload& completion, const Ledger::Upload& upload) {
  std::vector<s3::Part>& parts = completion.parts;
  if (parts.size() > 1 && random_.percent(50)) {
    parts.insert(parts.begin(), s3::Part(parts.front()));
    return;
  }
  switch (random_.below(12)) {
    case 0: parts.clear(); break;
    case 1: parts.back().etag = {std::string(32, '0')}; break;
    case 2: parts = {{9, parts.back().etag}}; break;
    case 3:
    case 4:
      if (!upload.replaced_parts.empty()) parts = {upload.replaced_parts.back()};
      break;
    case 5:
    case 6:
    case 7:
      // A small part that comes too early is then a second flaw, but order is checked first.
      parts = parts_of(upload, false);
      std::ranges::reverse(parts);
      break;
    default: parts = parts_of(upload, false);
  }
}

AnyRequest RequestSource::abort_upload() {
  const auto name = some_upload(60);
  if (!name) return create_upload();
  return s3::AbortUpload{{name->key}, name->upload};
}

AnyRequest RequestSource::list_uploads() {
  return s3::ListUploads{random_.percent(50) ? random_.pick(upload_keys_) : prefix()};
}

std::optional<s3::UploadName> RequestSource::some_upload(std::uint64_t percent_pending) {
  const bool wants_pending = random_.percent(percent_pending);
  if (!wants_pending && random_.percent(25))
    return s3::UploadName{random_.pick(upload_keys_), s3::UploadId{}};
  std::vector<s3::UploadName> candidates;
  for (const auto& [id, upload] : ledger_.uploads) {
    if (upload.is_pending == wants_pending) candidates.push_back({upload.key, id});
  }
  if (candidates.empty()) return std::nullopt;
  return random_.pick(candidates);
}

}  // namespace revenant::scenarios::conformance
