#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/kernel/ids.h"
#include "sim/kernel/lookup_table.h"

namespace revenant::sim {

/// A path of labels such as "job 1 / unit 3 / attempt 0". Fibers and requests inherit it, and
/// fault points and random draws are counted within it.
class Scope {
 public:
  Scope(ScopeId id, std::string path, std::uint64_t hash)
      : id_(id), path_(std::move(path)), hash_(hash) {}

  [[nodiscard]] ScopeId id() const { return id_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  /// Counts one more use of `name` here, and returns the count.
  std::uint32_t next_ordinal(std::uint64_t name) {
    for (auto& [counted, count] : ordinals_) {
      if (counted == name) return ++count;
    }
    if (ordinals_.empty()) ordinals_.reserve(4);
    return ordinals_.emplace_back(name, 1).second;
  }

 private:
  ScopeId id_;
  std::string path_;
  std::uint64_t hash_;
  std::vector<std::pair<std::uint64_t, std::uint32_t>> ordinals_;
};

/// The scopes of one run. Equal paths give the same scope.
class ScopeTable {
 public:
  ScopeTable() { at(""); }

  [[nodiscard]] Scope& root() { return scopes_.front(); }
  Scope& at(std::string path);
  Scope& child(const Scope& parent, std::string_view label);

  /// Every path, indexed by `ScopeId`.
  [[nodiscard]] std::vector<std::string> paths() const;

 private:
  std::deque<Scope> scopes_;
  LookupTable<std::uint64_t, Scope*> by_hash_;
};

}  // namespace revenant::sim
