#include "sim/kernel/scope.h"

#include "sim/kernel/hash.h"

namespace revenant::sim {

Scope& ScopeTable::at(std::string path) {
  const std::uint64_t hash = hash_bytes(path);
  Scope*& known = by_hash_[hash];
  if (known == nullptr)
    known = &scopes_.emplace_back(static_cast<ScopeId>(scopes_.size()), std::move(path), hash);
  return *known;
}

Scope& ScopeTable::child(const Scope& parent, std::string_view label) {
  constexpr std::string_view kSeparator = " / ";
  std::string path;
  path.reserve(parent.path().size() + kSeparator.size() + label.size());
  if (!parent.path().empty()) path.append(parent.path()).append(kSeparator);
  path.append(label);
  return at(std::move(path));
}

std::vector<std::string> ScopeTable::paths() const {
  std::vector<std::string> paths;
  paths.reserve(scopes_.size());
  for (const Scope& scope : scopes_) paths.push_back(scope.path());
  return paths;
}

}  // namespace revenant::sim
