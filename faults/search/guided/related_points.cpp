#include "faults/search/guided/related_points.h"

#include "faults/search/explorer.h"

namespace revenant::faults {

Targets::Filter around_conflicts_with(const Parent& parent, std::size_t origin) {
  const sim::PassedPoint& first = parent.point(origin);
  std::vector<bool> conflicts(parent.run.outcome.history.scopes.size());
  for (std::size_t i = origin + 1; i < parent.behaviours.at_points.size(); ++i) {
    const sim::PassedPoint& later = parent.point(i);
    if (later.scope != first.scope && may_conflict(first, later))
      conflicts[raw(later.scope)] = true;
  }
  return [&parent, conflicts = std::move(conflicts)](std::size_t i) {
    return conflicts[raw(parent.point(i).scope)];
  };
}

std::vector<std::size_t> replies_owed_at(const Parent& parent, std::size_t origin) {
  using sim::Moment;
  std::vector<const sim::PassedPoint*> arrived;
  std::vector<std::size_t> owed;
  for (std::size_t i = 0; i < parent.behaviours.at_points.size(); ++i) {
    const sim::PassedPoint& point = parent.point(i);
    if (point.callee != parent.point(origin).caller || point.operation->is(sim::Operation::kStore))
      continue;
    if (i < origin && point.moment == Moment::effect) arrived.push_back(&point);
    const auto is_its_call = [&](const sim::PassedPoint* each) {
      return each->scope == point.scope && each->operation == point.operation &&
             each->ordinal == point.ordinal;
    };
    if (point.moment == Moment::reply && std::erase_if(arrived, is_its_call) > 0 && i > origin)
      owed.push_back(i);
  }
  return owed;
}

}  // namespace revenant::faults
