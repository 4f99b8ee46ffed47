#include "scenarios/query/run/clusters.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "engine/worker/worker.h"
#include "scenarios/query/load/query_scenario.h"
#include "sim/storage/stores.h"

namespace revenant::scenarios {
namespace {

bool names(const NodeChange& change, const engine::Node& node) {
  return std::ranges::count(change.nodes, node.name, &NodeSpec::name) > 0;
}

std::string words_for_change(NodeChange::Kind kind, const std::vector<std::string>& nodes) {
  constexpr std::array kOfOne{"joins", "leaves", "is preempted", "stops"};
  constexpr std::array kOfMany{"join", "leave", "are preempted", "stop"};
  return fmt::format("{} {}", fmt::join(nodes, ", "),
                     (nodes.size() == 1 ? kOfOne : kOfMany).at(sim::raw(kind)));
}

}  // namespace

sim::Host& add_machine(sim::World& world, sim::HostSpec spec) {
  sim::Host& host = world.add_host(std::move(spec));
  sim::add_local_disk(host);
  return host;
}

Clusters::Clusters(sim::World& world, const std::vector<NodeSpec>& first) : world_(world) {
  apply({NodeChange::Kind::join, {}, first});
}

void Clusters::announce_as(sim::HostId manager, std::function<void()> listener) {
  manager_ = manager;
  listener_ = std::move(listener);
  announce(*members({}), "");
}

void Clusters::apply(const NodeChange& change) {
  using enum NodeChange::Kind;
  if (sim::raw(change.cluster) == clusters_.size())
    clusters_.push_back({std::make_shared<engine::Members>()});
  Cluster& cluster = clusters_.at(sim::raw(change.cluster));
  std::vector<engine::Node> nodes = cluster.members->nodes;
  std::vector<std::string> changed;
  if (change.kind == join) {
    for (const auto& [name, workers] : change.nodes)
      nodes.push_back({add_machine(world_, {name, kWorkerRole, engine::boot_worker}).id(),
                       changed.emplace_back(name), workers});
  }
  const auto remove_from = [&](std::vector<engine::Node>& list, std::size_t least) {
    for (auto node = list.begin(); node != list.end();) {
      if (change.kind != stop && (list.size() == least || !names(change, *node))) {
        ++node;
        continue;
      }
      if (change.kind == leave) {
        leavers_.push_back(node->host);
      } else {
        world_.host(node->host).crash();
        ++cluster.preempted;
      }
      changed.push_back(node->name);
      node = list.erase(node);
    }
  };
  if (change.kind != join) {
    remove_from(nodes, 1);
    remove_from(cluster.suspended, 0);
  }
  if (!changed.empty())
    set_members(cluster, std::move(nodes), words_for_change(change.kind, changed));
}

std::vector<engine::Node> Clusters::known_nodes(ClusterId cluster) const {
  std::vector<engine::Node> nodes = members(cluster)->nodes;
  const std::vector<engine::Node>& suspended = clusters_.at(sim::raw(cluster)).suspended;
  nodes.insert(nodes.end(), suspended.begin(), suspended.end());
  return nodes;
}

void Clusters::note_health(ClusterId cluster, const engine::Node& node, bool answers) {
  Cluster& its = clusters_.at(sim::raw(cluster));
  std::vector<engine::Node> nodes = its.members->nodes;
  if (!answers && nodes.size() == 1) return;
  if (std::erase_if(answers ? its.suspended : nodes,
                    [&](const engine::Node& each) { return each.host == node.host; }) == 0)
    return;
  (answers ? nodes : its.suspended).push_back(node);
  set_members(its, std::move(nodes),
              node.name + (answers ? " answers again" : " fails its health check"));
}

void Clusters::set_members(Cluster& cluster, std::vector<engine::Node> nodes, std::string what) {
  epoch_ = model::Epoch{number(epoch_) + 1};
  cluster.members = std::make_shared<engine::Members>(engine::Members{epoch_, std::move(nodes)});
  if (!listener_) return;
  announce(*cluster.members, std::move(what));
  listener_();
}

void Clusters::switch_off_leavers() {
  for (const sim::HostId host : std::exchange(leavers_, {})) world_.host(host).crash();
}

bool Clusters::can_change(faults::FaultKind kind, const sim::FaultPoint& point) const {
  return members(aim_of(point).first)->nodes.size() >
         (kind == faults::FaultKind::node_join ? 0 : 1);
}

void Clusters::change(faults::FaultKind kind, const sim::FaultPoint& point) {
  using enum NodeChange::Kind;
  const auto [cluster, node] = aim_of(point);
  if (kind == faults::FaultKind::node_join)
    return apply({join, cluster, {{fmt::format("spare-{}", spares_++), node->workers}}});
  apply({kind == faults::FaultKind::node_leave ? leave : preempt, cluster, {{node->name}}});
}

std::pair<ClusterId, const engine::Node*> Clusters::aim_of(const sim::FaultPoint& point) const {
  for (const sim::HostId end : {point.caller, point.callee}) {
    for (std::uint32_t i = 0; i < clusters_.size(); ++i) {
      for (const engine::Node& node : clusters_[i].members->nodes) {
        if (node.host == end) return {ClusterId{i}, &node};
      }
    }
  }
  const std::vector<engine::Node>& nodes = members(latest_)->nodes;
  return {latest_, nodes.empty() ? nullptr : &nodes[point.hash() % nodes.size()]};
}

void Clusters::announce(const engine::Members& members, std::string what) {
  model::MembersChanged fact{members.epoch, {}, std::move(what)};
  for (const engine::Node& node : members.nodes) fact.nodes.push_back(node.name);
  const std::uint64_t fingerprint = sim::mix(sim::hash_bytes(fact.what), number(fact.epoch));
  world_.recorder().add_fact(manager_, {.scope = &world_.scopes().root()}, std::move(fact),
                             fingerprint);
}

}  // namespace revenant::scenarios
