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
  uploads_[name] = {effect.actor, {}, effect.now, request.metadata};
  effect.changed(upload_change(StoreChange::Kind::upload_begun, name, effect.actor));
  return name.upload;
}

Result<ETag> Store::apply(const UploadPart& request, Effect& effect) {
  return add_part({request.key, request.upload}, request.number,
                  object_of(request.body, effect.actor), effect);
}

Result<ETag> Store::apply(const CopyPart& request, Effect& effect) {
  const Object* source = find_as_read(request.source, effect);
  if (source == nullptr) return fail(Error::not_found);
  if (request.source_if_match && *request.source_if_match != source->etag)
    return fail(Error::precondition_failed);
  const std::size_t size = source->content.size();
  const Range range = request.range.value_or(Range{0, size});
  if (range.is_tail || range.offset > size || range.length > size - range.offset)
    return fail(Error::invalid_request);
  auto added =
      add_part({request.key, request.upload}, request.number,
               object_of(source->content.slice(range.offset, range.length), source->owner), effect);
  if (added) effect.bytes_copied = range.length;
  return added;
}

Result<ListParts::Reply> Store::apply(const ListParts& request, Effect& /*effect*/) const {
  const auto upload = uploads_.find({request.key, request.upload});
  if (upload == uploads_.end()) return fail(Error::no_such_upload);
  ListParts::Reply parts;
  for (const auto& [number, part] : upload->second.parts) parts.emplace_back(number, part.info());
  return parts;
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
    listing.begun.push_back(next->second.begun);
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
  Object object = object_of(Bytes(std::move(digests)), owner, upload.metadata);
  object.etag.text += '-' + std::to_string(parts.size());
  object.content = Bytes::join(contents);
  return object;
}

Result<ETag> Store::add_part(const UploadName& name, int number, Object part, Effect& effect) {
  if (number < 1 || number > kMostParts) return fail(Error::invalid_request);
  const auto upload = uploads_.find(name);
  if (upload == uploads_.end()) return fail(Error::no_such_upload);
  StoreChange change = upload_change(StoreChange::Kind::part_uploaded, name, part.owner);
  change.content = part.content;
  effect.changed(std::move(change));
  part.modified = effect.now;
  return (upload->second.parts[number] = std::move(part)).etag;
}

void Store::end_upload(const UploadName& name, std::optional<ETag> completed_as, Effect& effect) {
  effect.changed(upload_change(StoreChange::Kind::upload_ended, name, uploads_.at(name).starter));
  uploads_.erase(name);
  ended_uploads_.emplace(name, std::move(completed_as));
}

}  // namespace revenant::sim::s3
