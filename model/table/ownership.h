#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "model/table/layout.h"

namespace revenant::model {

/// Rendezvous hashing: a partition belongs to the node that scores highest with it. A node that
/// joins takes its share from all the others, and nothing moves between those.

/// The hash of a node's name.
enum class NodeKey : std::uint64_t {};

[[nodiscard]] NodeKey node_key(std::string_view name);

/// The position of the owner in `nodes`, which must not be empty. It is the same for all versions.
[[nodiscard]] std::size_t owner_of(std::string_view relation, Bucket partition,
                                   std::span<const NodeKey> nodes);

}  // namespace revenant::model
