#include <map>
#include <tuple>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/depth_first_search.hpp>

#include "reports/story/focus.h"
#include "sim/storage/stores.h"

namespace revenant::reports {
namespace {

/// A vertex is an event's id, and an edge leads back in time. Vertex 0 stands for the violation.
using HappensBefore = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS>;

class GraphBuilder {
 public:
  explicit GraphBuilder(const faults::Run& run)
      : graph(run.outcome.history.events.size() + 1),
        history_(run.outcome.history),
        plan_(run.plan()),
        last_on_(history_.hosts.size()),
        last_fault_on_(history_.hosts.size()),
        end_of_(history_.events.size() + 1) {
    auto record = history_.records.begin();
    auto point = history_.points.begin();
    for (std::size_t id = 1; id <= history_.events.size(); ++id) {
      const sim::Event& event = history_.events[id - 1];
      for (; point != history_.points.end() && raw(point->after) < id; ++point) {
        if (point->moment == sim::Moment::effect) arriving_ = &*point;
        if (point->moment == sim::Moment::reply) note_reply(*point);
      }
      link(id, end_of_[raw(event.cause)]);
      end_of_[id] = id;
      if (event.kind == sim::EventKind::recorded) {
        add_record(id, *record++);
      } else {
        add_step(id, event);
      }
    }
  }

  HappensBefore graph;

 private:
  void link(std::size_t later, std::size_t earlier) {
    if (earlier != 0) boost::add_edge(later, earlier, graph);
  }

  void follow_on(sim::HostId host, std::size_t id) {
    link(id, std::exchange(last_on_[raw(host)], id));
  }

  // A reply leaves without an event. That of a long poll tells of all that its host did meanwhile.
  void note_reply(const sim::PassedPoint& point) {
    if (const std::size_t last = last_on_[raw(point.callee)])
      replied_after_[{point.scope, point.operation->hash, point.ordinal}] = last;
  }

  // A store orders only the calls that touch the same path.
  void add_step(std::size_t id, const sim::Event& event) {
    if (event.kind == sim::EventKind::answered) {
      if (const auto reply =
              replied_after_.extract({event.scope, event.operation->hash, event.ordinal}))
        link(id, reply.mapped());
    }
    if (event.kind == sim::EventKind::timed_out) link(id, last_fault_on_[raw(event.peer)]);
    if (history_.roles[raw(event.host)] != sim::kStoreRole) return follow_on(event.host, id);
    if (arriving_ == nullptr) return;
    for (const std::string& path : std::exchange(arriving_, nullptr)->paths) {
      for (auto entry = last_change_to_.lower_bound(path);
           entry != last_change_to_.end() && entry->first.starts_with(path); ++entry)
        link(id, entry->second);
    }
  }

  void add_record(std::size_t id, const sim::Record& record) {
    if (const sim::StoreChange* change = record.change()) {
      end_of_[raw(record.cause)] = id;
      link(id, last_fault_on_[raw(record.host)]);
      return link(id, std::exchange(last_change_to_[change->path], id));
    }
    follow_on(record.host, id);
    const auto* ended = record.fact<faults::FaultEnded>();
    if (ended != nullptr && plan_.at(ended->index).until.at) link(id, id - 1);
    if (ended != nullptr || record.fact<faults::FaultStruck>() != nullptr)
      last_fault_on_[raw(record.host)] = id;
  }

  const sim::History& history_;
  const faults::Plan& plan_;
  std::vector<std::size_t> last_on_;
  std::vector<std::size_t> last_fault_on_;
  std::vector<std::size_t> end_of_;  ///< Each event itself, or the last change that it made.
  std::map<std::string, std::size_t> last_change_to_;
  std::map<std::tuple<sim::ScopeId, std::uint64_t, std::uint32_t>, std::size_t> replied_after_;
  const sim::PassedPoint* arriving_ = nullptr;
};

}  // namespace

std::vector<bool> causal_slice(const faults::Run& run, std::span<const sim::EventId> ends) {
  GraphBuilder builder(run);
  HappensBefore& graph = builder.graph;
  for (const sim::EventId end : ends) boost::add_edge(0, raw(end), graph);
  std::vector<boost::default_color_type> colours(boost::num_vertices(graph), boost::white_color);
  boost::depth_first_visit(graph, 0, boost::default_dfs_visitor{}, colours.data());
  std::vector<bool> reached(colours.size());
  for (std::size_t id = 1; id < colours.size(); ++id)
    reached[id] = colours[id] != boost::white_color;
  return reached;
}

}  // namespace revenant::reports
