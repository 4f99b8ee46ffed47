#pragma once

#include <deque>

#include "scenarios/programs/actor/key_names.h"
#include "scenarios/programs/actor/pacing.h"
#include "scenarios/programs/actor/program_run.h"
#include "scenarios/programs/process/live_program.h"
#include "sim/cluster/fiber_group.h"

namespace revenant::scenarios {

/// A request, and when it left the program.
struct SentRequest {
  sim::Uptime time;
  ReceivedRequest request;
};

/// How the requests of one actor are treated, and what became of them.
struct Traffic {
  std::vector<SentRequest>* log = nullptr;  ///< If there is one, each request is added to it.
  sim::Duration delay{};                    ///< Each is held back for so long.
  bool was_disturbed = false;               ///< One has failed for the moment, or took long.
};

/// Runs a live program in simulated time, which stands still while any of its threads can run. Its
/// requests become calls, and it gets their responses and its timers one at a time, so that its
/// threads wake in one order. All of it blocks, and throws what `LiveProgram` throws.
class RequestLoop : sim::Pinned {
 public:
  RequestLoop(sim::Process& process, sim::HostId store, LiveProgram& live, KeyNames& names,
              Traffic& traffic);

  /// Gives the program `line`, and returns its answer.
  [[nodiscard]] std::string converse(const std::string& line);

  /// Goes on between steps, for a program that keeps a lease alive meanwhile. It ends when the
  /// program has nothing to wait for.
  void idle();

 private:
  struct Response {
    HttpServer::Ticket ticket{};
    ReceivedRequest request;
    ServedResponse served;
  };

  bool advance(sim::Uptime limit);
  void await_outside();
  void set_clock();
  void settle();
  void send_requests();
  void send(HttpServer::Arrival arrival);
  void note_deadlines();
  void note_stretching();
  void deliver(Response response);

  sim::Process& process_;
  sim::HostId store_;
  ProgramRun& run_ = ProgramRun::current();
  const FrontEnd& front_end_ = *run_.program.front_end;
  bool is_on_real_clock_ = run_.is_on_real_clock;
  LiveProgram& live_;
  KeyNames& names_;
  Traffic& traffic_;
  Pacing pacing_;
  std::size_t requests_in_step_ = 0;
  std::size_t calls_open_ = 0;  ///< Sent, and not delivered yet.
  std::deque<Response> responses_;
  sim::Signal response_came_;
  sim::FiberGroup calls_{process_};
};

}  // namespace revenant::scenarios
