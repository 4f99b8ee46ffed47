#pragma once

#include <map>
#include <set>

#include "properties/core/judge.h"
#include "sim/hooks/probe.h"

namespace revenant::properties {

/// The rare moments that take provenance or several hosts to tell.
namespace probes {

inline sim::Catalog<sim::Probe> all;

inline const sim::Probe zombie_wrote_after_commit{all, "zombie wrote after job commit"};
inline const sim::Probe zombie_wrote_after_abort{all, "zombie wrote after job abort"};
inline const sim::Probe two_attempts_finished{all, "two attempts of a unit finished"};
inline const sim::Probe two_coordinators_reported{all, "two coordinators reported the end"};
inline const sim::Probe succeeded_after_retry{all, "job succeeded after a lifespan was retried"};

/// For jobs with temporary tables.
inline sim::Catalog<sim::Probe> if_materialized;
inline const sim::Probe zombie_wrote_to_temporary{
    if_materialized, "zombie wrote after its temporary table's commit"};
inline const sim::Probe temporary_write_retried{if_materialized,
                                                "write of a temporary table retried"};
inline const sim::Probe retried_after_section{if_materialized,
                                              "unit retried after an earlier section had finished"};

/// For scenarios that expect an error. A sweep that never hits it does not pass.
inline sim::Catalog<sim::Probe> if_error_is_expected;
inline const sim::Probe expected_error{if_error_is_expected, "job ended in the expected error"};

}  // namespace probes

/// Convicts of nothing. It adds those probes to the outcome, how the job ended, the peak memory,
/// and the CPU time of each attempt: useful if its output was kept, and otherwise wasted if its
/// unit was retried.
class Observer final : public Judge {
 public:
  Observer(const JobView& shared_view, Outcome& outcome) : Judge(shared_view), outcome_(outcome) {}

  void on_change(const sim::StoreChange& change, bool visible) override;
  void on_fact(const model::Fact& fact) override;
  void on_end() override;

 private:
  void hit(const sim::Probe& probe);
  void on_step(const model::AttemptFact& step);
  [[nodiscard]] const Write* temporary_write_of(model::Unit unit) const;

  Outcome& outcome_;
  JobEnd end_{number(view.obligation.job) - std::size_t{1}};
  std::map<model::AttemptId, sim::Duration> cpu_;
  std::set<model::Unit> retried_;
  std::set<model::Unit> finished_;
  std::map<model::Unit, model::AttemptId>
      streamed_;  ///< The last to complete, of units that do not write.
  std::set<model::StageId> committed_;
  int endings_ = 0;
};

}  // namespace revenant::properties
