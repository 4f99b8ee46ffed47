#pragma once

#include <optional>
#include <string>
#include <utility>

#include "properties/core/job_view.h"
#include "properties/core/outcome.h"

namespace revenant::properties {

/// Judges one property of one write. It is shown each record once, after the view has taken it in.
class Judge {
 public:
  explicit Judge(const JobView& shared_view) : view(shared_view) {}
  virtual ~Judge() = default;

  /// Any change to any store that `JobRecords` finds for the job. `visible` says whether it
  /// changes `JobView::visible`.
  virtual void on_change(const sim::StoreChange& /*change*/, bool /*visible*/) {}
  /// Only facts about the job.
  virtual void on_fact(const model::Fact& /*fact*/) {}

  /// The write was reported ended, or an atomic step has changed the visible files.
  virtual void on_new_state() {}

  /// After the janitor's last pass.
  virtual void on_end() {}

  /// After `on_end`, and only if it has convicted: whether the damage is still there.
  [[nodiscard]] virtual bool is_still_broken() const { return true; }

  /// After `on_end`: whether the run came to a state in which it could have convicted.
  [[nodiscard]] virtual bool was_tested() const { return view.has_written(); }

  /// After `on_end`: the names of the probes of its property that the run has hit.
  [[nodiscard]] virtual std::vector<std::string_view> probes_hit() const { return {}; }

  void move_to(sim::EventId event) { now_ = event; }

  /// The first breach, with its property left for the caller to name.
  [[nodiscard]] const std::optional<Violation>& verdict() const { return verdict_; }

 protected:
  [[nodiscard]] sim::EventId now() const { return now_; }

  void convict(std::string message, sim::Stamp subject = sim::Stamp::none) {
    convict_at(now_, std::move(message), subject);
  }
  void convict_at(sim::EventId event, std::string message, sim::Stamp subject) {
    if (!verdict_) verdict_ = Violation{{}, std::move(message), event, subject};
  }

  /// For damage that began at `origin`, and had until the end to be mended.
  void convict_at_end(sim::EventId origin, std::string message, sim::Stamp subject) {
    if (!verdict_)
      verdict_ = Violation{.property = {},
                           .message = std::move(message),
                           .event = origin,
                           .subject = subject,
                           .shows_at_end = true};
  }

  const JobView& view;

 private:
  sim::EventId now_{};
  std::optional<Violation> verdict_;
};

}  // namespace revenant::properties
