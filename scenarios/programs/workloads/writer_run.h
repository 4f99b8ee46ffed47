#pragma once

#include <deque>

#include "properties/core/outcome.h"
#include "scenarios/programs/actor/program_actor.h"
#include "scenarios/programs/workloads/table_workload.h"

namespace revenant::scenarios {

inline constexpr const char* kWriterRole = "writer";

/// Has the writers and readers of one run do their operations. It belongs to the harness, which
/// alone may know that a writer has crashed.
class WriterRun : sim::Pinned {
 public:
  /// Each operation is added to `history` as it begins.
  WriterRun(sim::Host& client, sim::HostId store, const Declaration& declaration,
            properties::TableHistory& history)
      : client_(client), store_(store), declaration_(declaration), history_(history) {}

  /// Blocks until each operation has been answered, or its writer is lost.
  void perform(const std::vector<PlannedOperation>& operations, std::size_t writers);

  /// For each operation of a writer that began.
  [[nodiscard]] std::vector<properties::OperationEnd> ends() const;

 private:
  struct Actor {
    sim::Host* host = nullptr;
    std::deque<const PlannedOperation*> queue{};
    bool is_at_work = false;
  };

  Actor& actor_named(const std::string& name);
  void serve(sim::Process& process, Actor& actor);
  void work_off(sim::Process& process, Actor& actor);
  void write(sim::Process& process, ProgramActor& writer, properties::OperationId id);
  void read(sim::Process& process, ProgramActor& reader, properties::OperationId id);
  [[nodiscard]] bool is_overdue(sim::Instant begun) const;
  void finish_round();
  void jump(sim::Duration span);
  [[nodiscard]] sim::Instant now() const { return client_.world().scheduler().now(); }
  [[nodiscard]] sim::EventId last_event() const;

  sim::Host& client_;
  sim::HostId store_;
  const Declaration& declaration_;
  properties::TableHistory& history_;
  std::map<std::string, Actor> actors_;
  std::map<properties::OperationId, std::string> errors_;  ///< Up to what differs between runs.
  sim::Instant round_begun_;
  bool is_over_ = false;
  sim::Signal changed_;
};

}  // namespace revenant::scenarios
