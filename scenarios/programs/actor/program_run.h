#pragma once

#include "faults/workload/trial.h"
#include "scenarios/frontends/http/calendar.h"
#include "scenarios/programs/process/resident_jvm.h"
#include "sim/cluster/world.h"
#include "sim/storage/stores.h"

namespace revenant::scenarios {

/// What the actors of one run share. Make it before any of them, and let it outlast the world's
/// fibers.
class ProgramRun : sim::Pinned {
 public:
  ProgramRun(const ProgramSpec& spec, sim::World& its_world);

  /// A part of the run `whole`, with its scratch folder, that happens in another world.
  ProgramRun(const ProgramRun& whole, sim::World& its_world);
  ~ProgramRun() { innermost = outer_; }

  /// The latest one that is alive. The engine starts committers, and knows of no run.
  [[nodiscard]] static ProgramRun& current() { return *innermost; }

  /// A new folder.
  [[nodiscard]] const std::filesystem::path& scratch() const { return scratch_->folder(); }

  /// The files in it, each with its size and time.
  [[nodiscard]] std::map<std::string, std::string> scratch_files() const;

  /// If anything there has changed since `before`, the run tests nothing.
  void check_scratch(const std::map<std::string, std::string>& before);

  /// For a program that has a `JvmSpec`. It is leased on first use, and throws what that throws.
  [[nodiscard]] ResidentJvm& jvm() { return *shared_jvm(); }

  /// The same for an actor, whose fiber may outlast this if the run ends in an exception.
  [[nodiscard]] const std::shared_ptr<ResidentJvm>& shared_jvm() {
    if (!jvm_) jvm_ = std::make_shared<ResidentJvm>(program);
    return jvm_;
  }

  /// Adds the program's services beside the store to the world. `files` are those of a frozen copy.
  void add_services(std::span<const sim::StoredFile> files = {});

  /// What the clock of `process` shows a program, after the calendar's jumps.
  [[nodiscard]] sim::LocalTime date_on(const sim::Process& process) const {
    return process.now() + calendar.skipped_by(world.scheduler().now());
  }

  /// Throws `faults::ProgramBroke` if the trial is stuck, and that may be the doing of our clock.
  void refuse_unfair_deadline(const faults::Trial& trial) const;

  /// Adds a line to the report.
  void add_caveat(std::string line) { world.recorder().history().caveats.insert(std::move(line)); }

  /// Those lines, each after a line break.
  [[nodiscard]] std::string caveats_text() const;

  const ProgramSpec& program;
  sim::World& world;
  bool is_on_real_clock;
  Calendar calendar{is_on_real_clock};
  Session session;
  bool has_stretched_polls = false;  ///< See `Pacing`.
  bool has_stretched_timers = false;
  std::chrono::system_clock::time_point begun_at = std::chrono::system_clock::now();

 private:
  static inline ProgramRun* innermost = nullptr;

  std::shared_ptr<Supervised> scratch_;
  ProgramRun* outer_;
  std::shared_ptr<ResidentJvm> jvm_;
};

}  // namespace revenant::scenarios
