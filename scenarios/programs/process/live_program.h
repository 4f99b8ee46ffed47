#pragma once

#include "scenarios/frontends/http/http_server.h"
#include "scenarios/programs/process/program_spec.h"
#include "scenarios/programs/process/subprocess.h"

namespace revenant::scenarios {

/// One process of a program with the endpoint that serves it, in real time. The process runs only
/// within `run_until_quiet`.
class LiveProgram : sim::Pinned {
 public:
  /// The program has hung, died or printed too much. The text completes "the program ...".
  struct Trouble {
    std::string what;
  };

  explicit LiveProgram(const ProgramSpec& program);

  [[nodiscard]] const Login& login() const { return login_; }
  [[nodiscard]] const std::string& standard_error() const { return process_.errors(); }

  void tell(const std::string& line) {
    step_time_ = {};
    process_.send_line(line);
  }
  void answer(HttpServer::Ticket ticket, ServedResponse response) {
    server_.answer(ticket, std::move(response));
  }

  /// Lets the program run until `is_enough()`, and then until none of its threads has anything
  /// left to do, so that all it does at once is gathered. After `limit` it no longer waits for
  /// `is_enough()`. Throws `Trouble`.
  void run_until_quiet(const std::function<bool()>& is_enough,
                       std::optional<std::chrono::milliseconds> limit = std::nullopt);

  std::vector<std::string> lines;             ///< Printed, and not yet dealt with.
  std::vector<HttpServer::Arrival> requests;  ///< Likewise.

 private:
  bool gather(std::chrono::milliseconds limit);
  void settle();

  HttpServer server_;
  Login login_;
  Subprocess process_;
  std::chrono::steady_clock::duration
      step_time_{};  ///< For which it has run since the last `tell`.
};

}  // namespace revenant::scenarios
