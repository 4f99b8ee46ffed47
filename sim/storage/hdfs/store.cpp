#include "sim/storage/hdfs/store.h"

#include <utility>

#include "sim/kernel/check.h"
#include "sim/storage/core/file_tree.h"
#include "sim/storage/core/knobs.h"
#include "sim/storage/core/paths.h"

namespace revenant::sim::hdfs {

Store::Store(const KnobValues& knobs) : list_page_(knobs.size(store_knobs::list_page)) {}

void Store::preload(const std::string& path, const Bytes& content) {
  check(make_directories(parent_of(path), {}).has_value(),
        "no file lies on a preloaded file's path");
  nodes_[path] = {.is_directory = false, .lease = Lease{++files_made_}, .content = content};
}

Result<Lease> Store::apply(const Create& request, Effect& effect) {
  return retries_.answer<Lease>(request.call, effect.now, [&] { return create(request, effect); });
}

Result<Lease> Store::create(const Create& request, Effect& effect) {
  if (!is_valid_path(request.path)) return fail(Error::invalid_request);
  if (request.needs_parent && find(parent_of(request.path)) == nullptr)
    return fail(Error::not_found);
  if (const Node* existing = find(request.path)) {
    if (existing->is_directory) return fail(Error::is_a_directory);
    if (!request.overwrite) return fail(Error::already_exists);
    leased_paths_.erase(existing->lease);
  }
  if (const auto made = make_directories(parent_of(request.path), effect.now); !made)
    return fail(made.error());
  const Lease lease{++files_made_};
  nodes_[request.path] = {false, true, lease, effect.actor, {}, effect.now};
  touch_parent_of(request.path, effect.now);
  leased_paths_[lease] = request.path;
  effect.changed({StoreChange::Kind::written, request.path, effect.actor});
  return lease;
}

Result<Done> Store::apply(const Write& request, Effect& effect) {
  const auto leased = leased_paths_.find(request.lease);
  if (leased == leased_paths_.end()) return fail(Error::lease_lost);
  Node& file = nodes_.at(leased->second);
  if (request.offset + request.body.size() <= file.content.size()) return Done{};
  if (!file.open) return fail(Error::lease_lost);
  if (request.offset != file.content.size()) return fail(Error::invalid_request);
  file.owner = file.content.empty() ? effect.actor : combined(file.owner, effect.actor);
  file.content = file.content.empty() ? request.body : Bytes::join({file.content, request.body});
  effect.changed({StoreChange::Kind::written, leased->second, file.owner, file.content});
  return Done{};
}

Result<Done> Store::apply(const Close& request, Effect& effect) {
  const auto leased = leased_paths_.find(request.lease);
  if (leased == leased_paths_.end()) return fail(Error::lease_lost);
  if (Node& file = nodes_.at(leased->second); std::exchange(file.open, false))
    file.modified = effect.now;
  return Done{};
}

Result<FileChunk> Store::apply(const Read& request, Effect& effect) const {
  const Node* file = find(request.path);
  if (file == nullptr) return fail(Error::not_found);
  if (file->is_directory) return fail(Error::is_a_directory);
  if (request.offset > file->content.size()) return fail(Error::invalid_range);
  return FileChunk{Chunk::of(file->content, request.offset, request.length, effect.partial),
                   file->lease};
}

Result<DirectoryEntry> Store::apply(const Stat& request, Effect& /*effect*/) const {
  const Node* node = find(request.path);
  if (node == nullptr) return fail(Error::not_found);
  return entry_of(request.path, *node);
}

Result<Listing> Store::apply(const List& request, Effect& /*effect*/) const {
  const Node* node = find(request.path);
  if (node == nullptr) return fail(Error::not_found);
  if (!node->is_directory) return Listing{{entry_of(request.path, *node)}, {}};
  return list_children(nodes_, request.path, request.after, list_page_, entry_of);
}

Result<Done> Store::apply(const MakeDirectories& request, Effect& effect) {
  if (!is_valid_path(request.path)) return fail(Error::invalid_request);
  if (const Node* existing = find(request.path); existing != nullptr && !existing->is_directory)
    return fail(Error::already_exists);
  if (const auto made = make_directories(request.path, effect.now); !made)
    return fail(made.error());
  return Done{};
}

Result<bool> Store::apply(const Rename& request, Effect& effect) {
  return retries_.answer<bool>(request.call, effect.now, [&] { return rename(request, effect); });
}

Result<bool> Store::rename(const Rename& request, Effect& effect) {
  const std::string& source = request.source;
  if (!is_valid_path(request.path)) return fail(Error::invalid_request);
  if (lies_below_a_file(request.path)) return fail(Error::not_a_directory);
  if (source.empty() || find(source) == nullptr) return false;
  std::string target = request.path;
  if (const Node* existing = find(target); existing != nullptr && existing->is_directory)
    target = child_of(target, name_of(source));
  if (target == source) return true;
  if (find(parent_of(target)) == nullptr || find(target) != nullptr ||
      target.starts_with(source + '/'))
    return false;
  for (auto& moved : detach(source, effect)) {
    std::string old_path = std::exchange(moved.key(), target + moved.key().substr(source.size()));
    if (const Node& node = moved.mapped(); !node.is_directory) {
      leased_paths_[node.lease] = moved.key();
      effect.changed(
          {StoreChange::Kind::written, moved.key(), node.owner, node.content, std::move(old_path)});
    }
    nodes_.insert(std::move(moved));
  }
  touch_parent_of(target, effect.now);
  return true;
}

Result<bool> Store::apply(const Delete& request, Effect& effect) {
  return retries_.answer<bool>(request.call, effect.now, [&] { return remove(request, effect); });
}

Result<bool> Store::remove(const Delete& request, Effect& effect) {
  if (request.path.empty() || find(request.path) == nullptr) return false;
  if (!request.recursive && has_children(nodes_, request.path)) return fail(Error::not_empty);
  detach(request.path, effect);
  return true;
}

const Store::Node* Store::find(const std::string& path) const {
  const auto found = nodes_.find(path);
  return found == nodes_.end() ? nullptr : &found->second;
}

DirectoryEntry Store::entry_of(const std::string& path, const Node& node) {
  return {path, node.open ? 0 : node.content.size(), node.is_directory, node.modified};
}

Status Store::make_directories(const std::string& path, Instant now) {
  if (const Node* node = find(path))
    return node->is_directory ? Status{} : fail(Error::not_a_directory);
  if (auto made = make_directories(parent_of(path), now); !made) return made;
  nodes_[path] = {.modified = now};
  touch_parent_of(path, now);
  return {};
}

bool Store::lies_below_a_file(const std::string& path) const {
  const std::string parent = parent_of(path);
  const Node* node = find(parent);
  return node == nullptr ? lies_below_a_file(parent) : !node->is_directory;
}

void Store::touch_parent_of(const std::string& path, Instant now) {
  nodes_.at(parent_of(path)).modified = now;
}

std::vector<Store::Nodes::node_type> Store::detach(const std::string& path, Effect& effect) {
  std::vector<Nodes::node_type> detached;
  detached.push_back(nodes_.extract(path));
  touch_parent_of(path, effect.now);
  const std::string prefix = path + '/';
  for (auto next = nodes_.lower_bound(prefix);
       next != nodes_.end() && next->first.starts_with(prefix);)
    detached.push_back(nodes_.extract(next++));
  for (const auto& entry : detached) {
    if (entry.mapped().is_directory) continue;
    leased_paths_.erase(entry.mapped().lease);
    effect.changed({StoreChange::Kind::removed, entry.key(), entry.mapped().owner});
  }
  return detached;
}

}  // namespace revenant::sim::hdfs
