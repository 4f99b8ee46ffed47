#include <numeric>
#include <utility>

#include "sim/storage/core/knobs.h"
#include "sim/storage/s3/store.h"

namespace revenant::sim::s3 {

std::optional<Range> ObjectInfo::range_of_part(std::size_t number) const {
  if (part_sizes.empty()) return number == 1 ? std::optional(Range{0, size}) : std::nullopt;
  if (number < 1 || number > part_sizes.size()) return std::nullopt;
  const auto part = part_sizes.begin() + static_cast<std::ptrdiff_t>(number - 1);
  return Range{std::accumulate(part_sizes.begin(), part, std::size_t{0}), *part};
}

Store::Store(const KnobValues& knobs, bool is_eventual)
    : min_part_size_(knobs.size(store_knobs::part_size)),
      list_page_(knobs.size(store_knobs::list_page)),
      delete_batch_(knobs.size(store_knobs::delete_batch)),
      repeated_completion_succeeds_(knobs.is_on(store_knobs::repeated_completion_succeeds)),
      repeated_abort_succeeds_(knobs.is_on(store_knobs::repeated_abort_succeeds)),
      pending_upload_loses_(knobs.is_on(store_knobs::pending_upload_loses)),
      is_eventual_(is_eventual) {}

void Store::preload(const std::string& key, const Bytes& content) {
  objects_[key] = object_of(content, Stamp::none);
}

void Store::restore(const std::string& key, const Bytes& content,
                    const FileAttributes& attributes) {
  objects_[key] = {content,
                   ETag{attributes.etag},
                   Stamp::none,
                   attributes.modified,
                   attributes.metadata,
                   attributes.part_sizes};
}

Result<ETag> Store::apply(const PutObject& request, Effect& effect) {
  if (const auto admitted = admits(request.key, request.condition, effect); !admitted)
    return fail(admitted.error());
  return write(request.key, object_of(request.body, effect.actor, request.metadata), {}, effect)
      .etag;
}

Result<ObjectChunk> Store::apply(const GetObject& request, Effect& effect) {
  const Object* found = find_as_read(request.key, effect);
  if (found == nullptr) return fail(Error::not_found);
  const Object& object = *found;
  if (request.if_match && *request.if_match != object.etag) return fail(Error::precondition_failed);
  if (request.range && request.range->start_in(object.content.size()) >= object.content.size())
    return fail(Error::invalid_range);
  const auto range = request.part ? object.info().range_of_part(*request.part)
                                  : request.range.value_or(Range{0, object.content.size()});
  if (!range) return fail(Error::invalid_range);
  return ObjectChunk{Chunk::of(object.content, range->start_in(object.content.size()),
                               range->length, effect.partial),
                     object.etag, object.modified, object.metadata, object.part_sizes};
}

Result<ObjectInfo> Store::apply(const HeadObject& request, Effect& effect) {
  const Object* found = find_as_read(request.key, effect);
  if (found == nullptr) return fail(Error::not_found);
  return found->info();
}

Result<Done> Store::apply(const DeleteObject& request, Effect& effect) {
  return remove(request.key, request.if_match ? &*request.if_match : nullptr, effect).map([] {
    return Done{};
  });
}

Result<DeleteObjects::Reply> Store::apply(const DeleteObjects& request, Effect& effect) {
  if (request.keys.empty() || request.keys.size() > delete_batch_)
    return fail(Error::invalid_request);
  if (is_eventual_ && request.is_conditional()) return fail(Error::not_implemented);
  DeleteObjects::Reply failed;
  for (std::size_t i = 0; i < request.keys.size(); ++i) {
    const std::string& key = request.keys[i];
    const auto wanted = request.if_match.find(key);
    const ETag* if_match = wanted == request.if_match.end() ? nullptr : &wanted->second;
    const Status removed =
        effect.partial && i % 2 == 0 ? fail(Error::unavailable) : remove(key, if_match, effect);
    if (!removed) failed.push_back({key, removed.error()});
  }
  return failed;
}

Result<ObjectInfo> Store::apply(const CopyObject& request, Effect& effect) {
  const Object* source = find_as_read(request.source, effect);
  if (source == nullptr) return fail(Error::not_found);
  if (request.source == request.key && !request.metadata) return fail(Error::invalid_request);
  if (request.source_if_match && *request.source_if_match != source->etag)
    return fail(Error::precondition_failed);
  if (const auto admitted = admits(request.key, request.condition, effect); !admitted)
    return fail(admitted.error());
  const Object& original = *source;
  effect.bytes_copied = original.content.size();
  effect.busy = copy_time(effect.bytes_copied);
  return write(request.key,
               object_of(original.content, original.owner,
                         request.metadata.value_or(original.metadata)),
               request.source, effect)
      .info();
}

Result<ObjectListing> Store::apply(const ListObjects& request, Effect& effect) const {
  if (effect.may_be_stale && !as_listed_.empty())
    return list(objects_as_listed(request.prefix), request);
  return list(objects_, request);
}

ObjectListing Store::list(const Objects& objects, const ListObjects& request) const {
  ObjectListing listing;
  auto next = request.after < request.prefix ? objects.lower_bound(request.prefix)
                                             : objects.upper_bound(request.after);
  while (next != objects.end() && next->first.starts_with(request.prefix)) {
    const std::string& key = next->first;
    const auto slash = request.delimited ? key.find('/', request.prefix.size()) : std::string::npos;
    const Object& object = next->second;
    DirectoryEntry entry{key, object.content.size()};
    if (slash == std::string::npos) {
      ++next;
    } else {
      entry = {key.substr(0, slash + 1), 0, true};
      next = objects.lower_bound(key.substr(0, slash) + static_cast<char>('/' + 1));
      if (entry.path <= request.after) continue;
    }
    if (listing.entries.size() == std::min(list_page_, request.most)) {
      listing.next = listing.entries.back().path;
      break;
    }
    if (request.with_details)
      listing.details.push_back(entry.is_directory ? ObjectInfo{} : object.info());
    listing.entries.push_back(std::move(entry));
  }
  return listing;
}

Store::Object Store::object_of(const Bytes& content, Stamp owner, Bytes metadata) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  ETag etag;
  etag.text.reserve(2 * sizeof(Md5) + 6);  // With room for a number of parts.
  etag.text.resize(2 * sizeof(Md5));
  char* next = etag.text.data();
  for (const unsigned byte : content.md5()) {
    *next++ = kDigits[byte / 16];
    *next++ = kDigits[byte % 16];
  }
  return {content, std::move(etag), owner, {}, std::move(metadata)};
}

Status Store::admits(const std::string& key, const Condition& condition,
                     const Effect& effect) const {
  if (key.empty() || key.size() > kLongestKey) return fail(Error::invalid_request);
  if (!condition.is_stated()) return {};
  if (is_eventual_) return fail(Error::not_implemented);
  const auto found = objects_.find(key);
  if (found == objects_.end()) {
    if (condition.if_match) return fail(Error::not_found);
  } else if (condition.if_absent || condition.if_match != found->second.etag) {
    return fail(Error::precondition_failed);
  }
  return effect.conflicts ? fail(Error::conflict) : Status{};
}

const Store::Object& Store::write(const std::string& key, Object object, std::string source,
                                  Effect& effect) {
  if (is_eventual_) keep_old_version(key, effect);
  overtake_uploads(key, object.upload, false);
  object.modified = effect.now;
  effect.changed(
      {StoreChange::Kind::written, key, object.owner, object.content, std::move(source)});
  if (effect.wants_attributes)
    effect.changes.back().attributes = std::make_shared<FileAttributes>(
        FileAttributes{object.etag.text, object.modified, object.metadata, object.part_sizes});
  return objects_[key] = std::move(object);
}

Status Store::remove(const std::string& key, const ETag* if_match, Effect& effect) {
  const auto found = objects_.find(key);
  const bool exists = found != objects_.end();
  if (if_match != nullptr) {
    const ETag& wanted = exists && *if_match == kAnyETag ? found->second.etag : *if_match;
    if (auto admitted = admits(key, {.if_match = wanted}, effect); !admitted) return admitted;
  }
  overtake_uploads(key, UploadId{}, exists);
  if (!exists) return {};
  if (is_eventual_) keep_old_version(key, effect);
  effect.changed({StoreChange::Kind::removed, key, found->second.owner});
  objects_.erase(found);
  return {};
}

}  // namespace revenant::sim::s3
