#include <algorithm>
#include <utility>

#include "sim/storage/s3/store.h"

namespace revenant::sim::s3 {
namespace {

StoreChange upload_change(StoreChange::Kind kind, const UploadName& name, Stamp owner) {
  return {kind, name.key, owner, {}, std::to_string(raw(name.upload))};
}

}  // namespace

Result<UploadId> Store::apply(const CreateUpload& request, Effect& effect) {
  if (const auto admitted = admits(request.key, {}, effect); !admitted)
    return fail(admitted.error());
  const UploadName name{request.key, UploadId{++uploads_begun_}};
  uploads_[name] = {effect.actor, {}, effect.now, request.metadata};
  effect.changed(upload_change(StoreChange::Kind::upload_begun, name, effect.actor));
  return name.upload;
}

Result<ETag> Store::apply(const UploadPart& request, Effect& effect) {
  return add_part({request.key, request.upload}, request.number,
                  object_of(request.body, effect.actor), effect);
}

Result<ObjectInfo> Store::apply(const CopyPart& request, Effect& effect) {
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
  if (!added) return fail(added.error());
  effect.bytes_copied = range.length;
  return ObjectInfo{range.length, std::move(*added), effect.now};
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
  if (upload == uploads_.end()) return complete_again(request);
  Upload& pending = upload->second;
  auto object = assemble(pending, request.parts);
  if (!object) return fail(object.error());
  if (request.size && *request.size != object->content.size()) return fail(Error::invalid_request);
  if (const auto admitted = admits(request.key, request.condition, effect); !admitted) {
    if (admitted.error() == Error::conflict) pending.conflicts = true;
    return fail(admitted.error());
  }
  if (request.is_conditional() && pending.conflicts) return fail(Error::conflict);
  const bool is_overtaken = pending.is_overtaken;
  end_upload(name, request.parts, effect);
  effect.changes.back().overtaken = is_overtaken;
  object->upload = request.upload;
  return is_overtaken ? object->etag : write(request.key, *object, {}, effect).etag;
}

Result<ETag> Store::complete_again(const CompleteUpload& request) const {
  const auto ended = ended_uploads_.find({request.key, request.upload});
  const auto made = objects_.find(request.key);
  if (ended == ended_uploads_.end() || ended->second.empty() || made == objects_.end())
    return fail(Error::no_such_upload);
  if (request.condition.if_absent) return fail(Error::precondition_failed);
  if (!repeated_completion_succeeds_ || made->second.upload != request.upload ||
      ended->second != request.parts)
    return fail(Error::no_such_upload);
  return made->second.etag;
}

Result<Done> Store::apply(const AbortUpload& request, Effect& effect) {
  const UploadName name{request.key, request.upload};
  if (uploads_.contains(name)) {
    end_upload(name, {}, effect);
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
  if (std::adjacent_find(parts.begin(), parts.end(), out_of_order) != parts.end())
    return fail(Error::invalid_part_order);
  std::vector<Bytes> contents;
  std::string digests;
  Stamp owner = Stamp::none;
  for (const Part& part : parts) {
    const auto found = upload.parts.find(part.number);
    if (found == upload.parts.end() || found->second.etag != part.etag)
      return fail(Error::invalid_part);
    const Object& stored = found->second;
    if (&part != &parts.back() && stored.content.size() < min_part_size_)
      return fail(Error::entity_too_small);
    owner = contents.empty() ? stored.owner : combined(owner, stored.owner);
    contents.push_back(stored.content);
    const Md5 digest = stored.content.md5();
    digests.append(digest.begin(), digest.end());
  }
  Object object = object_of(Bytes(std::move(digests)), owner, upload.metadata);
  object.etag.text += '-' + std::to_string(parts.size());
  object.content = Bytes::join(contents);
  for (const Bytes& content : contents) object.part_sizes.push_back(content.size());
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

void Store::end_upload(const UploadName& name, std::vector<Part> completed_with, Effect& effect) {
  auto ended = uploads_.extract(name);
  effect.changed(upload_change(StoreChange::Kind::upload_ended, name, ended.mapped().starter));
  ended_uploads_.emplace(std::move(ended.key()), std::move(completed_with));
}

void Store::overtake_uploads(const std::string& key, UploadId by, bool removed_object) {
  if (uploads_.empty()) return;
  for (auto next = uploads_.lower_bound({key}); next != uploads_.end() && next->first.key == key &&
                                                (by == UploadId{} || next->first.upload < by);
       ++next) {
    Upload& upload = next->second;
    upload.is_overtaken = pending_upload_loses_;
    upload.conflicts = upload.conflicts || upload.is_overtaken || removed_object;
  }
}

}  // namespace revenant::sim::s3
