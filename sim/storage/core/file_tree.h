#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "sim/storage/core/replies.h"

/// What the filesystems share: a map from the path of each file and directory to its node.
namespace revenant::sim {

[[nodiscard]] inline bool is_valid_path(std::string_view path) {
  return !path.starts_with('/') && !path.ends_with('/') &&
         path.find("//") == std::string_view::npos;
}

template <class Nodes>
[[nodiscard]] bool has_children(const Nodes& nodes, const std::string& directory) {
  const auto first = nodes.lower_bound(directory + '/');
  return first != nodes.end() && first->first.starts_with(directory + '/');
}

/// At most `most` children of `directory` that come after `after`, each as `entry_of(path, node)`.
template <class Nodes, class EntryOf>
[[nodiscard]] Listing list_children(const Nodes& nodes, const std::string& directory,
                                    const std::string& after, std::size_t most,
                                    const EntryOf& entry_of) {
  const std::string prefix = directory.empty() ? "" : directory + '/';
  Listing listing;
  for (auto next = nodes.upper_bound(std::max(prefix, after));
       next != nodes.end() && next->first.starts_with(prefix); ++next) {
    if (next->first.find('/', prefix.size()) != std::string::npos) continue;
    if (listing.entries.size() == most) {
      listing.next = listing.entries.back().path;
      break;
    }
    listing.entries.push_back(entry_of(next->first, next->second));
  }
  return listing;
}

}  // namespace revenant::sim
