#include <algorithm>
#include <utility>

#include "sim/storage/s3_store.h"

namespace revenant::sim::s3 {
namespace {

StoreChange upload_change(StoreChange::Kind kind, const UploadName& name, Stamp owner) {
  return {kind, name.key, owner, {}, std::to_string(raw(name.upload))};
}

}  // namespace

Result<UploadId> Store::apply(const CreateUpload& request, Effect& effect) {
  if (const auto admitted = admits(request.key, {}); !admitted) return fail(admitted.error());
  const UploadName name{request.key, UploadId{++uploads_begun_}};
  uploads_[name].starter = effect.actor;
  effect.changed(upload_change(StoreChange::Kind::upload_begun, name, effect.actor));
  return name.upload;
}

Result<ETag> Store::apply(const UploadPart& request, Effect& effect) {
  if (request.number < 1 || request.number > kMostParts) return fail(Error::invalid_request);
  const auto upload = uploads_.find({request.key, request.upload});
  if (upload == uploads_.end()) return fail(Error::no_such_upload);
  StoreChange change = upload_change(StoreChange::Kind::part_uploaded, upload->first, effect.actor);
  change.content = request.body;
  effect.changed(std::move(change));
  return (upload->second.parts[request.number] = object_of(request.body, effect.actor)).etag;
}

Result<ETag> Store::apply(const CompleteUpload& request, Effect& effect) {
  const UploadName name{request.key, request.upload};
  const auto upload = uploads_.find(name);
  if (upload == uploads_.end()) {
    const auto ended = ended_uploads_.find(name);
    const auto etag = ended == ended_uploads_.end() ? std::nullopt : ended->second;
    if (!etag) return fail(Error::no_such_upload);
    if (request.condition.if_absent && objects_.contains(request.key)) {
      return fail(Error::precondition_failed);
    }
    if (!repeated_completion_succeeds_) return fail(Error::no_such_upload);
    return *etag;
  }
  auto object = assemble(upload->second, request.parts);
  if (!object) return fail(object.error());
  if (const auto admitted = admits(request.key, request.condition); !admitted) {
    return fail(admitted.error());
  }
  end_upload(name, object->etag, effect);
  return write(request.key, std::move(*object), {}, effect);
}

Result<Done> Store::apply(const AbortUpload& request, Effect& effect) {
  const UploadName name{request.key, request.upload};
  if (uploads_.contains(name)) {
    end_upload(name, std::nullopt, effect);
  } else if (!repeated_abort_succeeds_ || !ended_uploads_.contains(name)) {
    return fail(Error::no_such_upload);
  }
  return Done{};
}

Result<UploadListing> Store::apply(const ListUploads& request, Effect& /*effect*/) const {
  UploadListing listing;
  for (auto next = uploads_.upper_bound(std::max(request.after, UploadName{request.prefix}));
       next != uploads_.end() && next->first.key.starts_with(request.prefix); ++next) {
    listing.truncated = listing.uploads.size() == list_page_;
    if (listing.truncated) break;
    listing.uploads.push_back(next->first);
  }
  return listing;
}

Result<Store::Object> Store::assemble(const Upload& upload, const std::vector<Part>& parts) const {
  if (parts.empty()) return fail(Error::invalid_request);
  const auto out_of_order = [](const Part& left, const Part& right) {
    return left.number >= right.number;
  };
  if (std::adjacent_find(parts.begin(), parts.end(), out_of_order) != parts.end()) {
    return fail(Error::invalid_part_order);
  }
  std::vector<Bytes> contents;
  std::string digests;
  Stamp owner = Stamp::none;
  for (const Part& part : parts) {
    const auto found = upload.parts.find(part.number);
    if (found == upload.parts.end() || found->second.etag != part.etag)
      return fail(Error::invalid_part);
    const Object& stored = found->second;
    if (&part != &parts.back() && stored.content.size() < min_part_size_) {
      return fail(Error::entity_too_small);
    }
    owner = contents.empty() ? stored.owner : combined(owner, stored.owner);
    contents.push_back(stored.content);
    const Md5 digest = stored.content.md5();
    digests.append(digest.begin(), digest.end());
  }
  Object object = object_of(Bytes(std::move(digests)), owner);
  object.etag.text += '-' + std::to_string(parts.size());
  object.content = Bytes::join(contents);
  return object;
}

void Store::end_upload(const UploadName& name, std::optional<ETag> completed_as, Effect& effect) {
  effect.changed(upload_change(StoreChange::Kind::upload_ended, name, uploads_.at(name).starter));
  uploads_.erase(name);
  ended_uploads_.emplace(name, std::move(completed_as));
}

}  // namespace revenant::sim::s3
