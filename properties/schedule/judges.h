#pragma once

#include <map>
#include <set>

#include "properties/core/judge.h"
#include "properties/schedule/split_ledger.h"

/// The judges of how the work was done.
namespace revenant::properties {

/// The job ends; under tolerable faults it succeeds, unless it must fail. That it ends in time is
/// judged while it runs.
class Live final : public Judge {
 public:
  using Judge::Judge;
  void on_fact(const model::Fact& fact) override;
  void on_end() override;
  [[nodiscard]] bool was_tested() const override { return true; }

 private:
  bool ended_ = false;
  bool has_lost_task_ = false;
};

/// The caps on lifespans and on materializations hold, an attempt whose output counts read each of
/// its splits exactly once, a unit is accepted once, and one that writes is not run again once it
/// is known to be complete.
class Schedule final : public Judge {
 public:
  using Judge::Judge;
  void on_change(const sim::StoreChange& change, bool /*visible*/) override {
    ledger_.apply(change);
  }
  void on_fact(const model::Fact& fact) override;
  [[nodiscard]] bool was_tested() const override { return !running_.empty(); }

 private:
  using Lifespan = std::pair<model::JobAttempt, model::Unit>;

  void on_step(const model::AttemptFact& step);
  void on_section(const model::SectionFact& section);

  SplitLedger ledger_{view};
  std::map<model::TaskId, std::size_t> running_;
  std::map<model::JobAttempt, std::size_t> materializing_;
  std::set<Lifespan> completed_;
  std::set<Lifespan> accepted_;
};

}  // namespace revenant::properties
