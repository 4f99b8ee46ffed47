#pragma once

#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "properties/judge.h"

/// The judges of how the work was done.
namespace revenant::properties {

/// The job ends; under tolerable faults it succeeds, unless it must fail. That it ends in time is
/// judged while it runs.
class Live final : public Judge {
 public:
  using Judge::Judge;
  void on_fact(const model::Fact& fact) override;
  void on_end() override;

 private:
  bool ended_ = false;
};

/// The cap on lifespans holds, an accepted attempt read each of its splits exactly once, a unit is
/// accepted once, and a lifespan known to be complete is not run again.
class Schedule final : public Judge {
 public:
  using Judge::Judge;
  void on_fact(const model::Fact& fact) override;

 private:
  using Lifespan = std::pair<model::JobAttempt, model::Unit>;

  void check_splits(const model::AttemptId& attempt);

  std::map<model::TaskId, std::size_t> running_;
  std::map<model::AttemptId, std::vector<std::string_view>> splits_read_;
  std::set<Lifespan> completed_;
  std::set<Lifespan> accepted_;
};

}  // namespace revenant::properties
