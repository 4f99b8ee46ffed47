#pragma once

#include <set>

#include "scenarios/frontends/http/http_server.h"
#include "scenarios/programs/process/jvm_pool.h"
#include "scenarios/programs/process/launcher.h"
#include "scenarios/programs/process/process_tree.h"

namespace revenant::scenarios {

/// A warm JVM with a new endpoint, for one run and in real time. All the run's actors share it, and
/// one is paused or crashed by what becomes of its requests. All of it throws
/// `faults::ProgramBroke`.
class ResidentJvm : sim::Pinned {
 public:
  using Arrivals = std::vector<HttpServer::Arrival>;

  /// Ends whatever the JVM's last run has left.
  explicit ResidentJvm(const ProgramSpec& program);

  /// A user name that no other actor has.
  [[nodiscard]] std::string new_user() {
    return login_.access_key + '-' + std::to_string(++users_);
  }

  /// Whose request it is: its user, or where all have one, its cookie.
  [[nodiscard]] std::string sender_of(const ReceivedRequest& request) const;

  /// Returns the ticket for the answer.
  std::string tell(Form step);
  [[nodiscard]] std::optional<Form> take_answer(const std::string& ticket);

  /// For a step that needs no request. Others' requests wait meanwhile.
  [[nodiscard]] Form ask(Form step);

  /// Lets it run until no thread has anything left to do, so that all it does at once is gathered.
  void settle();

  /// Waits for an answer or a request, which a thread that sleeps may still give, and then
  /// settles, since any other thread may be about to make a request too. Returns whether it
  /// was idle for as long as a back-off takes.
  bool await_news();

  /// Hands out those of `sender`, or of all, in an order that is the same in every run.
  [[nodiscard]] Arrivals take_requests(const std::optional<std::string>& sender = std::nullopt);
  [[nodiscard]] bool has_requests_of(const std::string& sender) const;
  void respond(HttpServer::Ticket ticket, ServedResponse response);

  /// Its requests fail from now on, also those that were handed out. None of these three blocks.
  void cut_off(const std::string& sender);
  void cut_off_all();
  void reconnect(const std::string& sender) { cut_off_.erase(sender); }

  /// Ends it, and the run with it. `what` completes "the JVM ...".
  [[noreturn]] void blame(const std::string& what);

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] std::optional<ServedResponse> admit(ReceivedRequest& request);
  bool gather(std::chrono::microseconds limit);
  void take_arrivals();
  void refuse_requests();

  const ProgramSpec& program_;
  JvmLease lease_{program_};
  ProcessTree tree_{lease_.process};
  Login login_;
  Supervised place_{*program_.sandbox};
  HttpServer server_;
  std::string run_ = fresh_key();  ///< Starts each ticket.
  std::uint64_t steps_ = 0;
  std::uint64_t users_ = 0;
  std::uint64_t requests_seen_ = 0;
  std::uint64_t news_ = 0;
  std::map<std::string, Form> answers_;
  Arrivals requests_;
  std::map<HttpServer::Ticket, std::string> senders_;  ///< Of all that have no response yet.
  std::set<std::string> cut_off_;
  bool are_all_cut_off_ = true;
  std::string stray_;  ///< A request that should not have been made.
  Clock::duration silence_{};
};

/// Throws `faults::ProgramBroke` if the Java exception `error` comes of an operation that the
/// endpoint lacks, since that is no fault of the code under test.
void refuse_if_for_lack(const std::string& error);

}  // namespace revenant::scenarios
