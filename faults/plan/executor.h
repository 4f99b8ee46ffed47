#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "faults/plan/fault.h"
#include "sim/cluster/world.h"

namespace revenant::faults {

/// Writes a plan while it is being executed. It only decides, and leaves no event.
class FaultGenerator {
 public:
  virtual ~FaultGenerator() = default;

  /// A new entry for this very point, or none.
  virtual std::optional<Fault> propose(const sim::FaultPoint& point) = 0;

  /// Whether `point` is to end the wait named `wait`, which states no end and began `waited` ago.
  virtual bool ends_wait(const sim::FaultPoint& point, std::uint64_t wait,
                         sim::Duration waited) = 0;
};

/// What the faults `node-join`, `node-leave` and `node-preempt` phase on. It must not block.
class ElasticCluster {
 public:
  virtual ~ElasticCluster() = default;
  [[nodiscard]] virtual bool can_change(FaultKind kind, const sim::FaultPoint& point) const = 0;
  virtual void change(FaultKind kind, const sim::FaultPoint& point) = 0;
};

/// Applies a plan to a world, in the same way whether it is generated or replayed.
class Executor final : public sim::Interceptor, sim::Pinned {
 public:
  Executor(sim::World& world, Plan plan, FaultGenerator* fault_generator);
  ~Executor() override { world_.network().set_interceptor(nullptr); }

  /// What the `cancel` fault does. It must not block.
  void on_cancel(std::function<void()> action) { cancel_ = std::move(action); }

  /// What the `second-job` fault does, and whether that is possible now. Neither may block.
  void on_second_job(std::function<bool()> is_possible, std::function<void()> action) {
    can_start_job_ = std::move(is_possible);
    start_job_ = std::move(action);
  }

  /// `cluster` must live until calm.
  void let_change(ElasticCluster& cluster) { cluster_ = &cluster; }

  /// Shows `listener` the plan whenever more of it has been generated.
  void on_generated(std::function<void(const Plan&)> listener) { listener_ = std::move(listener); }

  /// Spares the host that runs the workload's main program from crashes: a run ends when that does.
  void spare(const sim::Host& host) { spared_ = &host; }

  void at(const sim::FaultPoint& point, sim::Disposition& disposition) override;

  /// Ends every active fault, and strikes no more.
  void calm();

  /// The plan, with all that was generated.
  [[nodiscard]] const Plan& plan() const { return plan_; }

  /// How many points were passed before calm.
  [[nodiscard]] std::size_t points_passed() const { return points_passed_; }

  /// The positions of the entries that have not struck.
  [[nodiscard]] std::vector<std::size_t> unreached() const;

  /// The positions of the entries that were still waiting for a named point when calm came.
  [[nodiscard]] const std::vector<std::size_t>& unreleased() const { return unreleased_; }

 private:
  /// An entry that has struck and not yet ended.
  struct ActiveFault {
    enum class Phase : std::uint8_t { waiting, in_burst, waiting_again, over };

    ActiveFault(Executor& executor, std::size_t entry, const sim::FaultPoint& where,
                sim::Host& victim)
        : index(entry),
          point(where),
          host(victim),
          alarm([this, &executor] { executor.release(*this); }) {}

    std::size_t index;
    sim::FaultPoint point;
    sim::Host& host;
    sim::Alarm alarm;
    Phase phase = Phase::waiting;
    bool releasing = false;
    bool lags = true;  ///< The store reads it: see `sim::Lag`.
    sim::Instant since;
    std::optional<std::uint64_t> until_point;
    sim::PartitionId partition{};
    std::int64_t calls_left = 0;
  };

  [[nodiscard]] bool can_hit(FaultKind kind, const sim::Host& host) const;
  [[nodiscard]] bool is_possible(FaultKind kind, const sim::FaultPoint& point) const;
  void set_speed(sim::Host& host);
  bool strike(std::size_t index, const sim::FaultPoint& point, sim::Disposition& disposition);
  void act_on_host(const Fault& fault, ActiveFault& active, sim::Disposition& disposition);
  void begin_wait(ActiveFault& active);
  void observe(ActiveFault& active, const sim::FaultPoint& point, sim::Disposition& disposition);
  void run_burst(ActiveFault& active, const sim::FaultPoint& point, sim::Disposition& disposition);
  void release(ActiveFault& active);
  [[nodiscard]] Release& release_of(const ActiveFault& active);
  void announce(const ActiveFault& active, std::any fact);

  sim::World& world_;
  Plan plan_;
  FaultGenerator* fault_generator_;
  std::function<void()> cancel_;
  std::function<bool()> can_start_job_ = [] { return false; };
  std::function<void()> start_job_;
  ElasticCluster* cluster_ = nullptr;
  std::function<void(const Plan&)> listener_;
  std::size_t points_passed_ = 0;
  const sim::Host* spared_ = nullptr;
  bool calm_ = false;
  std::vector<std::size_t> unreleased_;
  std::vector<std::pair<std::uint64_t, std::size_t>> pending_;  ///< Point hash and position.
  std::deque<ActiveFault> struck_;
  std::vector<ActiveFault*> active_;
};

}  // namespace revenant::faults
