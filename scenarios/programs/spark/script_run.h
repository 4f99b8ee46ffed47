#pragma once

#include <deque>

#include "properties/history/batch_job.h"
#include "scenarios/programs/actor/program_run.h"
#include "scenarios/programs/spark/script_sleeps.h"

namespace revenant::scenarios {

inline constexpr const char* kDriverRole = "driver";
inline constexpr const char* kExecutorRole = "executor";

/// Runs one script in the current `ProgramRun`'s session. Each of Spark's requests becomes a call
/// from the driver's host or from an executor's. Once a host has crashed, all further requests of
/// the tasks that it had fail, and Spark runs those again.
class ScriptRun : sim::Pinned {
 public:
  /// A task attempt. Stages are numbered from 1, as they first make a request.
  struct Attempt {
    std::size_t stage = 0;
    std::size_t partition = 0;
    std::size_t number = 0;

    [[nodiscard]] std::string label() const;
  };

  /// Adds the hosts, and a store with `stored`.
  ScriptRun(faults::Trial& trial, std::vector<sim::StoredFile> stored);

  /// Goes on until Spark makes no more requests. Throws `faults::ProgramBroke`.
  [[nodiscard]] properties::Outcome conduct(const std::string& script);

  /// The attempt that has written under `stamp`, or null.
  [[nodiscard]] const Attempt* attempt_of(sim::Stamp stamp) const;
  [[nodiscard]] bool was_run_again(const Attempt& attempt) const;

  const std::vector<sim::StoredFile> files;
  std::optional<properties::BatchHistory::Ending> ending;
  sim::EventId ended{};
  std::string error;                ///< That the script has raised.
  std::string header_columns;       ///< The CSV headers that it has written, a line for each.
  std::string ignored_settings;     ///< A remark on those that it has made in vain, if any.
  bool has_waited_in_vain = false;  ///< In real time, which ends no simulated outage.

 private:
  struct Machine {
    sim::Host* host = nullptr;
    std::uint64_t crashes = 0;
  };

  /// The driver, or an attempt.
  struct Sender {
    Machine* machine = nullptr;  ///< Null once it is lost.
    std::uint64_t crashes_before = 0;
    sim::Stamp stamp = sim::Stamp::none;
  };

  void dispatch(sim::Process& process, const std::string& ticket, ScriptSleeps& sleeps);
  void deliver_next(sim::Process& process, ScriptSleeps& sleeps);
  void note_crashes();
  void note_answer(const Form& answer);
  void end(properties::BatchHistory::Ending how, const std::string& line);
  void send(sim::Process& dispatcher, HttpServer::Arrival arrival);
  Sender& sender_named(const std::string& name);
  void add_machine(const std::string& name, const std::string& role);

  faults::Trial& trial_;
  ProgramRun& run_ = ProgramRun::current();
  sim::HostId store_;
  sim::Host& client_;
  std::deque<Machine> machines_;  ///< The driver's is the first.
  std::map<std::string, Sender> senders_;
  std::vector<Attempt> attempts_;  ///< The stamp of each is one more than its position.
  std::map<std::size_t, std::size_t>
      stages_;  ///< By Spark's own numbers, which go on from run to run.
  std::map<HttpServer::Ticket, std::string> open_;  ///< With their senders.
  std::deque<std::pair<HttpServer::Ticket, ServedResponse>> responses_;
  bool has_new_crash_ = false;
  bool is_over_ = false;
  sim::Signal changed_;
};

}  // namespace revenant::scenarios
