#include "scenarios/query/load/rosters.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace revenant::scenarios {
namespace {

constexpr std::array kChangeKeys{"start", "stop", "join", "leave", "preempt"};
constexpr std::size_t kLongestClusterName = 32;
constexpr std::size_t kMostWorkersEver = 10'000;

// It becomes a part of host names, and so of the scopes that name fault points.
bool is_cluster_name(const std::string& name) {
  return !name.empty() && name.size() <= kLongestClusterName &&
         std::none_of(name.begin(), name.end(), [](char letter) {
           return letter == '/' || static_cast<unsigned char>(letter) <= ' ';
         });
}

}  // namespace

ClusterSize ClusterSize::read(const faults::JsonValue& object) {
  ClusterSize size;
  if (const auto count = object.find("workers"))
    size.workers = static_cast<std::size_t>(count->integer(1, kMostWorkers));
  if (const auto count = object.find("workers_per_node"))
    size.workers_per_node = static_cast<std::size_t>(count->integer(1, kMostWorkers));
  return size;
}

std::vector<NodeSpec> ClusterSize::nodes(const std::string& prefix) const {
  std::vector<NodeSpec> all;
  for (std::size_t placed = 0; placed < workers; placed += workers_per_node)
    all.push_back(
        {prefix + std::to_string(all.size()), std::min(workers_per_node, workers - placed)});
  return all;
}

Rosters::Rosters(const ClusterSize& first) : workers_ever_(first.workers) {
  add("main", "node-", first);
}

bool Rosters::is_change(const faults::JsonValue& step) {
  return step.is_object() && std::any_of(kChangeKeys.begin(), kChangeKeys.end(),
                                         [&](const char* key) { return step.find(key); });
}

NodeChange Rosters::read_change(const faults::JsonValue& step) {
  if (step.find("start")) return read_start(step);
  NodeChange change;
  if (step.find("join")) {
    change = read_join(step);
  } else if (const auto name = step.find("stop")) {
    step.allow_only({"stop", "after"});
    change = {NodeChange::Kind::stop, running(*name)};
    rosters_[sim::raw(change.cluster)].state =
        step.find("after") ? Roster::State::stopping : Roster::State::stopped;
  } else {
    const bool leaves = step.find("leave").has_value();
    const char* key = leaves ? "leave" : "preempt";
    step.allow_only({key, "after"});
    change =
        read_departure(step.at(key), leaves ? NodeChange::Kind::leave : NodeChange::Kind::preempt);
  }
  if (const auto after = step.find("after")) change.after = after->duration();
  return change;
}

ClusterId Rosters::cluster_of(const faults::JsonValue& step) const {
  if (const auto name = step.is_object() ? step.find("on") : std::nullopt) return running(*name);
  if (rosters_.front().state == Roster::State::stopped)
    step.refuse(
        R"(the cluster "main" has stopped; name another, as in {"query": "…", "on": "NAME"})");
  return {};
}

void Rosters::end_step() {
  for (Roster& roster : rosters_) {
    if (roster.state == Roster::State::stopping) roster.state = Roster::State::stopped;
  }
}

ClusterSize Rosters::size_of(ClusterId cluster) const {
  const Roster& roster = rosters_[sim::raw(cluster)];
  ClusterSize size{0, roster.workers_per_node};
  for (const NodeSpec& node : roster.nodes) size.workers += node.workers;
  return size;
}

ClusterId Rosters::add(std::string name, std::string prefix, const ClusterSize& size) {
  const std::vector<NodeSpec> nodes = size.nodes(prefix);
  rosters_.push_back(
      {std::move(name), std::move(prefix), size.workers_per_node, nodes, nodes.size()});
  fewest_nodes_ = std::min(fewest_nodes_, nodes.size());
  return static_cast<ClusterId>(rosters_.size() - 1);
}

ClusterId Rosters::running(const faults::JsonValue& name) const {
  faults::JsonValue::Names names;
  for (const Roster& roster : rosters_) names.push_back(roster.name);
  const std::size_t found = name.one_of("cluster", names);
  if (rosters_[found].state == Roster::State::stopped) name.refuse("this cluster has stopped");
  return static_cast<ClusterId>(found);
}

NodeChange Rosters::read_start(const faults::JsonValue& step) {
  step.allow_only({"start", "workers", "workers_per_node"});
  const faults::JsonValue given = step.at("start");
  const std::string name = given.text();
  if (!is_cluster_name(name))
    given.refuse(fmt::format(R"(a cluster's name has from 1 to {} bytes, and no space or "/")",
                             kLongestClusterName));
  if (std::any_of(rosters_.begin(), rosters_.end(),
                  [&](const Roster& each) { return each.name == name; }))
    given.refuse("there has been a cluster of this name");
  const ClusterSize size = ClusterSize::read(step);
  count_workers(step, size.workers);
  const ClusterId cluster = add(name, name + "-node-", size);
  return {NodeChange::Kind::join, cluster, rosters_.back().nodes};
}

NodeChange Rosters::read_join(const faults::JsonValue& step) {
  step.allow_only({"join", "on", "after"});
  NodeChange change{NodeChange::Kind::join, cluster_of(step)};
  Roster& roster = rosters_[sim::raw(change.cluster)];
  if (roster.state != Roster::State::running) step.refuse("its cluster is about to stop");
  for (std::int64_t count = step.at("join").integer(1, kMostWorkers); count > 0; --count) {
    roster.nodes.push_back(
        {roster.prefix + std::to_string(roster.nodes_named++), roster.workers_per_node});
    change.nodes.push_back(roster.nodes.back());
  }
  if (std::cmp_greater(size_of(change.cluster).workers, kMostWorkers))
    step.refuse(fmt::format("a cluster has at most {} workers", kMostWorkers));
  count_workers(step, change.nodes.size() * roster.workers_per_node);
  return change;
}

NodeChange Rosters::read_departure(const faults::JsonValue& names, NodeChange::Kind kind) {
  NodeChange change{kind};
  for (const faults::JsonValue& name : names.one_or_many()) {
    faults::JsonValue::Names present;
    std::vector<ClusterId> clusters;
    for (std::uint32_t i = 0; i < rosters_.size(); ++i) {
      if (rosters_[i].state != Roster::State::running ||
          (!change.nodes.empty() && ClusterId{i} != change.cluster))
        continue;
      for (const NodeSpec& node : rosters_[i].nodes) present.push_back(node.name);
      clusters.resize(present.size(), ClusterId{i});
    }
    change.cluster = clusters[name.one_of("node", present)];
    std::vector<NodeSpec>& nodes = rosters_[sim::raw(change.cluster)].nodes;
    if (nodes.size() == 1) name.refuse(R"(this is its cluster's last node; use "stop")");
    std::erase_if(nodes, [&](const NodeSpec& node) { return node.name == name.text(); });
    fewest_nodes_ = std::min(fewest_nodes_, nodes.size());
    change.nodes.push_back({name.text()});
  }
  if (change.nodes.empty()) names.refuse("name at least one node");
  return change;
}

void Rosters::count_workers(const faults::JsonValue& cause, std::size_t more) {
  workers_ever_ += more;
  if (workers_ever_ > kMostWorkersEver)
    cause.refuse(fmt::format("a scenario starts at most {} workers in all", kMostWorkersEver));
}

}  // namespace revenant::scenarios
