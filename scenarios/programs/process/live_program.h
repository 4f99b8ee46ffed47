#pragma once

#include <set>

#include "scenarios/frontends/http/http_server.h"
#include "scenarios/programs/process/launcher.h"
#include "scenarios/programs/process/program_clock.h"
#include "scenarios/programs/process/standard_streams.h"

namespace revenant::scenarios {

/// One process of a program with the endpoint that serves it, in real time. Between calls it does
/// nothing: it waits for us, or else it is stopped.
class LiveProgram : sim::Pinned {
 public:
  using RealDuration = std::chrono::steady_clock::duration;

  /// Makes its folder, clock and endpoint.
  LiveProgram(const ProgramSpec& program, bool is_on_real_clock);
  ~LiveProgram();

  /// Lets the process outlive this, for as long as the sandbox. It comes last.
  void keep();

  /// Lets a client that its fork server made with `login` reach this process's endpoint.
  void inherit(Login login);

  /// Comes before all that follows. `variables` are beside those of its folder, clock and proxy.
  void launch(Launcher launcher, std::vector<std::string> variables);

  [[nodiscard]] const Login& login() const { return login_; }
  [[nodiscard]] const Supervised& place() const { return place_; }
  [[nodiscard]] pid_t process() const { return tree_->root(); }
  [[nodiscard]] HttpServer& server() { return server_; }
  [[nodiscard]] ProgramClock& clock() { return clock_; }
  [[nodiscard]] const ProgramClock& clock() const { return clock_; }
  [[nodiscard]] const std::string& standard_error() const { return streams_.errors(); }
  [[nodiscard]] bool has_spun() const { return has_spun_; }
  [[nodiscard]] bool is_stopped() const { return is_stopped_; }

  void tell(const std::string& line) {
    step_time_ = silence_ = {};
    streams_.send_line(line);
  }

  /// Lets it run until no thread has anything left to do, so that all it does at once is gathered.
  /// If one never rests, it goes on only until its next timer would be due, or briefly if others
  /// `are_waiting`. Throws `ProgramTrouble`, and `faults::StartOver` if it has escaped the clock.
  void settle(bool are_waiting);

  /// Lets it run until it makes a request or prints a line, or on our clock does anything, and
  /// settles. Returns how long that took, or none after `limit`. Without a limit it throws
  /// `ProgramTrouble` instead.
  std::optional<RealDuration> await_news(std::optional<RealDuration> limit = std::nullopt);

  /// As of the last `settle`, the earliest first.
  [[nodiscard]] std::vector<ProgramClock::Timer> timers();

  /// Whether each of its threads waits for a deadline and nothing else.
  [[nodiscard]] bool only_sleeps();

  std::vector<std::string> lines;             ///< Printed, and not yet dealt with.
  std::vector<HttpServer::Arrival> requests;  ///< Likewise.
  std::set<std::string> refused_hosts;        ///< That it asked its proxy for.

 private:
  [[nodiscard]] std::optional<ServedResponse> admit(ReceivedRequest& request);
  bool gather(std::chrono::microseconds limit);
  void check_for_hang() const;
  [[nodiscard]] bool has_spun_enough(std::chrono::nanoseconds cpu, bool are_waiting);
  void check_for_escape();
  void resume();

  const ProgramSpec& program_;
  bool is_on_real_clock_;
  Supervised place_;
  ProgramClock clock_;
  StandardStreams streams_;
  HttpServer server_;
  Login login_;
  std::optional<Login> inherited_;
  std::optional<ProcessTree> tree_;
  bool is_stopped_ = false;
  bool has_spun_ = false;
  std::chrono::steady_clock::time_point last_look_;
  RealDuration step_time_{};  ///< For which it has run since the last `tell`.
  RealDuration silence_{};    ///< And since its last request.
};

}  // namespace revenant::scenarios
