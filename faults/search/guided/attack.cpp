#include "faults/search/guided/attack.h"

namespace revenant::faults {

using sim::Operation;

bool Attack::fits(FaultKind kind, const sim::PassedPoint& point) const {
  const FaultKindInfo& about = info(kind);
  // Where a fault has the choice, it does at the effect what it does at the request or the reply.
  if (point.moment == sim::Moment::effect && about.strikes_at(sim::Moment::request)) return false;
  if (manner == Manner::on_callee && point.operation->is(Operation::kStore)) return false;
  if (manner == Manner::in_doubt && !point.operation->is(Operation::kWrites)) return false;
  return about.applies(*point.operation, point.moment);
}

std::uint64_t weight_of(const Operation& operation) {
  if (operation.is(Operation::kBackground)) return 1;
  return operation.is(Operation::kWrites) ? 4 : 3;
}

// Most faults do at a reply much as they would at the caller's next request.
std::uint64_t Attack::share_at(const sim::PassedPoint& point) const {
  const bool holds_a_message =
      kinds.front() == FaultKind::delay && !point.operation->is(Operation::kStore);
  const bool is_distinct = point.moment != sim::Moment::reply || holds_a_message ||
                           manner == Manner::in_doubt || manner == Manner::on_callee;
  return share * weight_of(*point.operation) * (is_distinct ? 3 : 1);
}

std::span<const Attack> attacks() {
  using enum FaultKind;
  using enum Attack::Manner;
  static const std::vector losses{pause,   pause,   pause,     crash,
                                  restart, restart, partition, one_way_partition};
  static const std::vector<Attack> all{
      {30, {error_before}, on_every_try},
      {8, {drop}, on_every_try},
      {16, {error_after, error_after, lost_reply}, in_doubt, 4},
      {56, {stale_list, stale_list, stale_read}, once, 6},
      {28, losses},
      {16, losses, on_callee},
      {16, {delay, delay, reorder, late_landing}, once, 2},
      {4,
       {error_before, error_before, throttle, disk_full, error_after, lost_reply, drop, duplicate,
        conflict, error_in_body, short_read, partial_delete},
       once,
       2},
      {4, {node_join, node_leave, node_preempt}},
      {5, {cancel, cancel, second_job}},
      {1, {slow_host, slow_host, clock_offset, clock_drift}}};
  return all;
}

}  // namespace revenant::faults
