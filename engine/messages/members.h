#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/protocol/cache_facts.h"
#include "model/table/relation.h"
#include "sim/kernel/ids.h"

namespace revenant::engine {

/// A host with workers. They share its memory, its disk and its failures.
struct Node {
  sim::HostId host{};
  std::string name;
  std::size_t workers = 1;
  model::NodeKey key = model::node_key(name);
};

/// The nodes that a cluster's resource manager counts on. Some may be down.
struct Members {
  model::Epoch epoch{};
  std::vector<Node> nodes;

  [[nodiscard]] bool has(sim::HostId host) const {
    return std::ranges::any_of(nodes, [&](const Node& node) { return node.host == host; });
  }
};

using SharedMembers = std::shared_ptr<const Members>;

}  // namespace revenant::engine
