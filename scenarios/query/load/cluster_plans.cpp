#include "scenarios/query/load/cluster_plans.h"

#include <algorithm>
#include <array>

#include "sim/kernel/ids.h"

namespace revenant::scenarios {
namespace {

constexpr std::array kChangeKeys{"start", "stop", "join", "leave", "preempt"};
constexpr std::size_t kLongestClusterName = 32;
constexpr std::size_t kMostWorkersEver = 10'000;

// It becomes a part of host names, and so of the scopes that name fault points.
bool is_cluster_name(const std::string& name) {
  return !name.empty() && name.size() <= kLongestClusterName &&
         std::ranges::none_of(name, [](char letter) {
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

ClusterPlans::ClusterPlans(const ClusterSize& first) : workers_ever_(first.workers) {
  add("main", "node-", first);
}

bool ClusterPlans::is_change(const faults::JsonValue& step) {
  return step.is_object() && std::ranges::any_of(kChangeKeys, [&](const char* key) {
           return step.find(key).has_value();
         });
}

NodeChange ClusterPlans::read_change(const faults::JsonValue& step) {
  if (step.find("start")) return read_start(step);
  NodeChange change;
  if (step.find("join")) {
    change = read_join(step);
  } else if (const auto name = step.find("stop")) {
    step.allow_only({"stop", "after"});
    change = {NodeChange::Kind::stop, running(*name)};
    cluster_plans_[sim::raw(change.cluster)].state =
        step.find("after") ? ClusterPlan::State::stopping : ClusterPlan::State::stopped;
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

ClusterId ClusterPlans::cluster_of(const faults::JsonValue& step) const {
  if (const auto name = step.is_object() ? step.find("on") : std::nullopt) return running(*name);
  if (cluster_plans_.front().state == ClusterPlan::State::stopped)
    step.refuse(
        R"(the cluster "main" has stopped; name another, as in {"query": "…", "on": "NAME"})");
  return {};
}

void ClusterPlans::end_step() {
  for (ClusterPlan& cluster_plan : cluster_plans_) {
    if (cluster_plan.state == ClusterPlan::State::stopping)
      cluster_plan.state = ClusterPlan::State::stopped;
  }
}

ClusterSize ClusterPlans::size_of(ClusterId cluster) const {
  const ClusterPlan& cluster_plan = cluster_plans_[sim::raw(cluster)];
  ClusterSize size{0, cluster_plan.workers_per_node};
  for (const NodeSpec& node : cluster_plan.nodes) size.workers += node.workers;
  return size;
}

ClusterId ClusterPlans::add(std::string name, std::string prefix, const ClusterSize& size) {
  const std::vector<NodeSpec> nodes = size.nodes(prefix);
  cluster_plans_.push_back(
      {std::move(name), std::move(prefix), size.workers_per_node, nodes, nodes.size()});
  fewest_nodes_ = std::min(fewest_nodes_, nodes.size());
  return static_cast<ClusterId>(cluster_plans_.size() - 1);
}

ClusterId ClusterPlans::running(const faults::JsonValue& name) const {
  faults::JsonValue::Names names;
  for (const ClusterPlan& cluster_plan : cluster_plans_) names.push_back(cluster_plan.name);
  const std::size_t found = name.one_of("cluster", names);
  if (cluster_plans_[found].state == ClusterPlan::State::stopped)
    name.refuse("this cluster has stopped");
  return static_cast<ClusterId>(found);
}

NodeChange ClusterPlans::read_start(const faults::JsonValue& step) {
  step.allow_only({"start", "workers", "workers_per_node"});
  const faults::JsonValue given = step.at("start");
  const std::string name = given.text();
  if (!is_cluster_name(name))
    given.refuse(R"(a cluster's name has from 1 to {} bytes, and no space or "/")",
                 kLongestClusterName);
  if (std::ranges::count(cluster_plans_, name, &ClusterPlan::name) > 0)
    given.refuse("there has been a cluster of this name");
  const ClusterSize size = ClusterSize::read(step);
  count_workers(step, size.workers);
  const ClusterId cluster = add(name, name + "-node-", size);
  return {NodeChange::Kind::join, cluster, cluster_plans_.back().nodes};
}

NodeChange ClusterPlans::read_join(const faults::JsonValue& step) {
  step.allow_only({"join", "on", "after"});
  NodeChange change{NodeChange::Kind::join, cluster_of(step)};
  ClusterPlan& cluster_plan = cluster_plans_[sim::raw(change.cluster)];
  if (cluster_plan.state != ClusterPlan::State::running)
    step.refuse("its cluster is about to stop");
  for (std::int64_t count = step.at("join").integer(1, kMostWorkers); count > 0; --count) {
    cluster_plan.nodes.push_back({cluster_plan.prefix + std::to_string(cluster_plan.nodes_named++),
                                  cluster_plan.workers_per_node});
    change.nodes.push_back(cluster_plan.nodes.back());
  }
  if (std::cmp_greater(size_of(change.cluster).workers, kMostWorkers))
    step.refuse("a cluster has at most {} workers", kMostWorkers);
  count_workers(step, change.nodes.size() * cluster_plan.workers_per_node);
  return change;
}

NodeChange ClusterPlans::read_departure(const faults::JsonValue& names, NodeChange::Kind kind) {
  NodeChange change{kind};
  for (const faults::JsonValue& name : names.one_or_many()) {
    faults::JsonValue::Names present;
    std::vector<ClusterId> clusters;
    for (std::uint32_t i = 0; i < cluster_plans_.size(); ++i) {
      if (cluster_plans_[i].state != ClusterPlan::State::running ||
          (!change.nodes.empty() && ClusterId{i} != change.cluster))
        continue;
      for (const NodeSpec& node : cluster_plans_[i].nodes) present.push_back(node.name);
      clusters.resize(present.size(), ClusterId{i});
    }
    change.cluster = clusters[name.one_of("node", present)];
    std::vector<NodeSpec>& nodes = cluster_plans_[sim::raw(change.cluster)].nodes;
    if (nodes.size() == 1) name.refuse(R"(this is its cluster's last node; use "stop")");
    std::erase_if(nodes, [&](const NodeSpec& node) { return node.name == name.text(); });
    fewest_nodes_ = std::min(fewest_nodes_, nodes.size());
    change.nodes.push_back({name.text()});
  }
  if (change.nodes.empty()) names.refuse("name at least one node");
  return change;
}

void ClusterPlans::count_workers(const faults::JsonValue& cause, std::size_t more) {
  workers_ever_ += more;
  if (workers_ever_ > kMostWorkersEver)
    cause.refuse("a scenario starts at most {} workers in all", kMostWorkersEver);
}

}  // namespace revenant::scenarios
