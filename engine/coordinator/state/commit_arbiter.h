#pragma once

#include <map>
#include <set>

#include "engine/config/bugs/scheduling.h"
#include "engine/messages/commit_messages.h"
#include "model/protocol/ids.h"

namespace revenant::engine {

/// Which attempt of each unit may commit and which is accepted, as a state machine without I/O.
/// Nothing at the store enforces its word.
class CommitArbiter {
 public:
  /// The first to ask may commit until it is given up, and is told so again if it asks again.
  [[nodiscard]] Permission decide(const model::AttemptId& attempt,
                                  const sim::KnobValues& knobs = {}) {
    if (has_accepted(attempt.unit) ||
        (has_given_up(attempt) && !knobs.is_on(bugs::grants_lost_attempt)))
      return Permission::refused;
    if (being_aborted_.contains(attempt.unit)) return Permission::not_yet;
    const auto [holder, is_first] = holders_.try_emplace(attempt.unit, attempt);
    return holder->second == attempt && (is_first || !knobs.is_on(bugs::refuses_second_ask))
               ? Permission::granted
               : Permission::refused;
  }

  /// Returns whether `attempt` is the first of its unit to report, and so accepted.
  bool accept(const model::AttemptId& attempt) {
    return !has_given_up(attempt) && accepted_.try_emplace(attempt.unit, attempt).second;
  }

  /// From now on `attempt` is refused and not accepted. Returns whether it had permission.
  bool give_up(const model::AttemptId& attempt) {
    given_up_.insert(attempt);
    const auto holder = holders_.find(attempt.unit);
    if (holder == holders_.end() || holder->second != attempt) return false;
    holders_.erase(holder);
    return true;
  }

  /// Between these two, no attempt of `unit` gets permission.
  void begin_abort(model::Unit unit) { being_aborted_.insert(unit); }
  void end_abort(model::Unit unit) { being_aborted_.erase(being_aborted_.find(unit)); }

  [[nodiscard]] bool has_accepted(model::Unit unit) const { return accepted_.contains(unit); }

  [[nodiscard]] bool is_accepted(const model::AttemptId& attempt) const {
    return has_accepted(attempt.unit) && accepted_.at(attempt.unit) == attempt;
  }

  [[nodiscard]] std::uint32_t accepted_among(const model::UnitRange& units) const {
    return static_cast<std::uint32_t>(std::distance(accepted_.lower_bound(units.first),
                                                    accepted_.lower_bound(units.at(units.count))));
  }

 private:
  [[nodiscard]] bool has_given_up(const model::AttemptId& attempt) const {
    return given_up_.contains(attempt);
  }

  std::map<model::Unit, model::AttemptId> holders_;
  std::map<model::Unit, model::AttemptId> accepted_;
  std::set<model::AttemptId> given_up_;
  std::multiset<model::Unit> being_aborted_;
};

}  // namespace revenant::engine
