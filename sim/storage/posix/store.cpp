#include "sim/storage/posix/store.h"

#include "sim/storage/core/file_tree.h"
#include "sim/storage/core/knobs.h"
#include "sim/storage/core/paths.h"

namespace revenant::sim::posix {

Store::Store(const KnobValues& knobs, std::size_t capacity)
    : list_page_(knobs.size(store_knobs::list_page)), capacity_(capacity) {}

void Store::preload(const std::string& path, const Bytes& content) {
  for (std::string above = parent_of(path); !find(above); above = parent_of(above))
    names_[above] = kDirectory;
  names_[path] = static_cast<Inode>(files_.size());
  File& loaded = files_.emplace_back();
  loaded.current.content = content;
  loaded.path = path;
  used_ += content.size();
}

Result<Inode> Store::apply(const Open& request, Effect& effect) {
  return open(request, effect.actor, effect);
}

Result<Inode> Store::open(const Open& request, Stamp owner, Effect& effect) {
  if (const auto existing = find(request.path)) {
    if (existing == kDirectory) return fail(Error::is_a_directory);
    if (request.exclusive) return fail(Error::already_exists);
    fill(file(*existing), {{}, owner}, effect);
    return *existing;
  }
  if (const Status parent = check_parent(request.path); !parent) return fail(parent.error());
  const auto made = static_cast<Inode>(files_.size());
  files_.emplace_back().current.owner = owner;
  journal_.emplace_back();
  name(request.path, made, effect);
  return made;
}

Result<Done> Store::apply(const Write& request, Effect& effect) {
  File& written = file(request.file);
  const std::string_view before = written.current.content.view();
  const std::string_view body = request.body.view();
  if (written.path.empty() ||
      before.substr(std::min(request.offset, before.size()), body.size()) == body)
    return Done{};
  std::string content(before);
  content.resize(std::max(before.size(), request.offset + body.size()));
  if (content.size() - before.size() > capacity_ - used_) return fail(Error::no_space);
  content.replace(request.offset, body.size(), body);
  const Stamp owner =
      content.size() == body.size() ? effect.actor : combined(written.current.owner, effect.actor);
  fill(written, {Bytes(std::move(content)), owner}, effect);
  return Done{};
}

Result<FileChunk> Store::apply(const Read& request, Effect& effect) const {
  const auto inode = find(request.path);
  if (!inode) return fail(Error::not_found);
  if (inode == kDirectory) return fail(Error::is_a_directory);
  const Bytes& content = file(*inode).current.content;
  if (request.offset > content.size()) return fail(Error::invalid_range);
  return FileChunk{Chunk::of(content, request.offset, request.length, effect.partial), *inode};
}

Result<DirectoryEntry> Store::apply(const Stat& request, Effect& /*effect*/) const {
  const auto inode = find(request.path);
  if (!inode) return fail(Error::not_found);
  return entry_of(request.path, *inode);
}

Result<Listing> Store::apply(const List& request, Effect& /*effect*/) const {
  const auto inode = find(request.path);
  if (inode != kDirectory) return fail(inode ? Error::not_a_directory : Error::not_found);
  return list_children(
      names_, request.path, request.after, list_page_,
      [this](const std::string& path, Inode each) { return entry_of(path, each); });
}

Result<Done> Store::apply(const MakeDirectory& request, Effect& effect) {
  if (const auto existing = find(request.path))
    return fail(existing == kDirectory ? Error::already_exists : Error::not_a_directory);
  if (const Status parent = check_parent(request.path); !parent) return fail(parent.error());
  journal_.emplace_back();
  name(request.path, kDirectory, effect);
  return Done{};
}

Result<Done> Store::apply(const Rename& request, Effect& effect) {
  const std::string& source = request.source;
  const auto moved = find(source);
  if (!moved || source.empty()) return fail(Error::not_found);
  if (request.path == source && !request.exclusive) return Done{};
  if (const Status free = check_target(request, *moved); !free) return fail(free.error());
  std::vector<std::pair<std::string, Inode>> tree{{source, *moved}};
  for (auto next = names_.lower_bound(source + '/');
       next != names_.end() && next->first.starts_with(source + '/'); ++next)
    tree.emplace_back(*next);
  journal_.emplace_back();
  for (const auto& [path, inode] : tree) {
    name(path, std::nullopt, effect);
    name(request.path + path.substr(source.size()), inode, effect, path);
  }
  return Done{};
}

Result<Done> Store::apply(const Copy& request, Effect& effect) {
  const auto source = find(request.source);
  if (!source) return fail(Error::not_found);
  if (source == kDirectory) return fail(Error::is_a_directory);
  const Version original = file(*source).current;
  const Bytes content = original.content.slice(0, request.length);
  if (content.size() > capacity_ - used_) return fail(Error::no_space);
  return open({{request.path}}, original.owner, effect).map([&](Inode target) {
    if (!content.empty()) fill(file(target), {content, original.owner}, effect);
    return Done{};
  });
}

Result<Done> Store::apply(const Remove& request, Effect& effect) {
  if (request.path.empty() || !find(request.path)) return fail(Error::not_found);
  if (has_children(names_, request.path)) return fail(Error::not_empty);
  journal_.emplace_back();
  name(request.path, std::nullopt, effect);
  return Done{};
}

std::optional<Inode> Store::find(const std::string& path) const {
  const auto found = names_.find(path);
  return found == names_.end() ? std::nullopt : std::optional(found->second);
}

Status Store::check_parent(const std::string& path) const {
  if (!is_valid_path(path)) return fail(Error::invalid_request);
  const auto parent = find(parent_of(path));
  if (parent == kDirectory) return {};
  return fail(parent ? Error::not_a_directory : Error::not_found);
}

Status Store::check_target(const Rename& request, Inode moved) const {
  if (request.path.empty() || request.path.starts_with(request.source + '/'))
    return fail(Error::invalid_request);
  const auto existing = find(request.path);
  if (!existing) return check_parent(request.path);
  if (request.exclusive) return fail(Error::already_exists);
  if ((existing == kDirectory) != (moved == kDirectory))
    return fail(moved == kDirectory ? Error::not_a_directory : Error::is_a_directory);
  return has_children(names_, request.path) ? fail(Error::not_empty) : Status{};
}

DirectoryEntry Store::entry_of(const std::string& path, Inode inode) const {
  return {path, file(inode).current.content.size(), inode == kDirectory};
}

void Store::name(const std::string& path, std::optional<Inode> inode, Effect& effect,
                 const std::string& source) {
  const std::optional<Inode> before = find(path);
  journal_.back().emplace_back(path, before);
  names_.erase(path);
  if (before && before != kDirectory) {
    File& lost = file(*before);
    lost.path.clear();
    used_ -= lost.current.content.size();
    if (!inode) effect.changed({StoreChange::Kind::removed, path, lost.current.owner});
  }
  if (!inode) return;
  names_[path] = *inode;
  if (inode == kDirectory) return;
  File& named = file(*inode);
  named.path = path;
  used_ += named.current.content.size();
  effect.changed(
      {StoreChange::Kind::written, path, named.current.owner, named.current.content, source});
}

void Store::fill(File& filled, Version version, Effect& effect) {
  used_ = used_ - filled.current.content.size() + version.content.size();
  effect.changed({StoreChange::Kind::written, filled.path, version.owner, version.content});
  if (!filled.synced) filled.synced = filled.current;
  filled.current = std::move(version);
}

}  // namespace revenant::sim::posix
