#pragma once

#include "properties/core/judge.h"

/// The judges of what is inside the files.
namespace revenant::properties {

/// When the job succeeds, and again at the end, the reader's rows are the reference evaluator's,
/// each in its bucket, partition and order.
class Rows final : public Judge {
 public:
  using Judge::Judge;
  void on_fact(const model::Fact& fact) override;
  void on_change(const sim::StoreChange& change, bool visible) override;
  void on_end() override;

  [[nodiscard]] bool is_still_broken() const override { return !discrepancy().empty(); }
  [[nodiscard]] bool was_tested() const override { return view.has_result(); }

 private:
  void compare(sim::EventId event);
  [[nodiscard]] std::string discrepancy() const;

  std::optional<sim::EventId> last_change_since_success_;
};

/// The counts and statistics that the job reports are those of the visible output.
class Stats final : public Judge {
 public:
  using Judge::Judge;
  void on_fact(const model::Fact& fact) override;
  [[nodiscard]] bool was_tested() const override { return has_statistics_ && view.has_result(); }

 private:
  bool has_statistics_ = false;
};

}  // namespace revenant::properties
