#include "scenarios/programs/process/resident_jvm.h"

#include <csignal>

#include <fmt/core.h>

#include "faults/workload/verdict.h"
#include "scenarios/programs/process/fork_server.h"
#include "scenarios/programs/process/proxy.h"
#include "scenarios/runner/child_process.h"

namespace revenant::scenarios {
namespace {

using namespace std::chrono_literals;

constexpr const char* kNameNode = "http://namenode:9870";
constexpr std::uint64_t kMostRequestsInARun = 200'000;
constexpr int kHangLimitsToStart = 5;

/// It is written out, since destructors send it and the JSON library may throw.
const ServedResponse& lost_host() {
  static const ServedResponse response{
      403,
      {{"Content-Type", "application/json"}, {"Connection", "close"}},
      sim::Bytes(
          R"({"RemoteException": {"exception": "IOException", "javaClassName": "java.io.IOException", "message": "This process has been lost."}})")};
  return response;
}

}  // namespace

void refuse_if_for_lack(const std::string& error) {
  if (const std::size_t at = error.find("Revenant's endpoint lacks"); at != std::string::npos)
    throw faults::ProgramBroke(error.substr(at, error.find_first_of(",\n", at) - at) +
                               ", so this code cannot be judged");
}

ResidentJvm::ResidentJvm(const ProgramSpec& program)
    : program_(program),
      login_{kNameNode, program.jvm.value().has_one_user ? lease_.user : fresh_key(), ""},
      server_(place_.listen().release(),
              [this](ReceivedRequest& request) { return admit(request); }) {
  const std::string url = server_.url();
  const std::string port = url.substr(url.rfind(':') + 1);
  if (!lease_.is_loaded) {
    Form load = program.jvm.value().load;
    load.insert({{"step", "load"}, {"port", port}});
    std::ignore = ask(std::move(load));
    lease_.mark_loaded();
  }
  std::ignore = ask({{"step", "end_run"}});
  settle();
  std::ignore = ask({{"step", "begin_run"}, {"port", port}});
  are_all_cut_off_ = false;
}

std::string ResidentJvm::sender_of(const ReceivedRequest& request) const {
  return (program_.jvm.value().has_one_user ? request.header("cookie")
                                            : request.parameter("user.name"))
      .value_or("");
}

std::string ResidentJvm::tell(Form step) {
  if (steps_ > kMostRequestsInARun) blame("slept or polled without end");
  std::string ticket = step["ticket"] = run_ + std::to_string(++steps_);
  lease_.streams.value().send_line(step.line());
  return ticket;
}

std::optional<Form> ResidentJvm::take_answer(const std::string& ticket) {
  auto found = answers_.extract(ticket);
  if (found.empty()) return std::nullopt;
  if (found.mapped().contains("broken")) throw faults::ProgramBroke(found.mapped().text("broken"));
  return std::move(found.mapped());
}

Form ResidentJvm::ask(Form step) {
  const std::string ticket = tell(std::move(step));
  for (;; gather(20ms)) {
    if (auto answer = take_answer(ticket)) {
      if (answer->contains("error")) throw faults::ProgramBroke(answer->text("error"));
      return std::move(*answer);
    }
  }
}

void ResidentJvm::settle() {
  for (auto pause = 100us;;) {
    if (gather(pause)) {
      pause = 100us;
    } else if (!tree_.is_idle_jvm()) {
      pause = std::min<std::chrono::microseconds>(2 * pause, 5ms);
    } else if (!gather({})) {
      return;
    }
  }
}

bool ResidentJvm::await_news() {
  constexpr auto kStride = 20ms;
  constexpr auto kShortestBackOff = 400ms;
  auto idle = 0ms;
  for (const std::uint64_t before = news_; news_ == before;) {
    if (!gather(kStride) && idle < kShortestBackOff && tree_.is_idle_jvm()) idle += kStride;
  }
  settle();
  return idle >= kShortestBackOff;
}

ResidentJvm::Arrivals ResidentJvm::take_requests(const std::optional<std::string>& sender) {
  Arrivals taken;
  std::erase_if(requests_, [&](const HttpServer::Arrival& each) {
    const bool is_wanted = !sender || senders_.at(each.ticket) == sender;
    if (is_wanted) taken.push_back(each);
    return is_wanted;
  });
  const auto rank = [&](const HttpServer::Arrival& each) {
    return std::tuple(senders_.at(each.ticket), each.request.path, each.request.parameter("op"));
  };
  std::ranges::sort(taken, {}, rank);
  return taken;
}

bool ResidentJvm::has_requests_of(const std::string& sender) const {
  return std::ranges::any_of(requests_,
                             [&](const auto& each) { return senders_.at(each.ticket) == sender; });
}

void ResidentJvm::respond(HttpServer::Ticket ticket, ServedResponse response) {
  if (senders_.erase(ticket) > 0) server_.answer(ticket, std::move(response));
}

void ResidentJvm::cut_off(const std::string& sender) {
  cut_off_.insert(sender);
  refuse_requests();
}

void ResidentJvm::cut_off_all() {
  are_all_cut_off_ = true;
  refuse_requests();
}

void ResidentJvm::blame(const std::string& what) {
  tree_.signal_group(SIGKILL);
  std::string errors = lease_.streams.value().errors();
  // Java repeats the options that we give it.
  if (const std::size_t note = errors.find("Picked up JAVA_TOOL_OPTIONS");
      note != std::string::npos)
    errors.erase(0, errors.find('\n', note) + 1);
  throw faults::ProgramBroke(fmt::format("the JVM for {} {}\n{}", program_.jvm.value().subject,
                                         what, standard_error_text(errors)));
}

std::optional<ServedResponse> ResidentJvm::admit(ReceivedRequest& request) {
  const std::string host = take_proxy_target(request, kNameNode);
  if (are_all_cut_off_) return lost_host();
  if (!host.empty()) {
    stray_ = "tried to reach " + host + ", which was refused";
    return proxy_refusal();
  }
  auto refusal = program_.front_end->admit(request, login_);
  if (refusal)
    stray_ =
        "made a request as none of this run's actors, as a thread does that outlives its actor";
  return refusal;
}

/// Returns whether anything has happened.
bool ResidentJvm::gather(std::chrono::microseconds limit) {
  ChildProcess::show_life();
  StandardStreams& streams = lease_.streams.value();
  const auto begun = Clock::now();
  const std::uint64_t before = news_;
  take_arrivals();
  const bool has_news =
      streams.exchange({server_.descriptor(), tree_.descriptor()}, news_ == before ? limit : 0us);
  if (has_news) take_arrivals();
  while (const auto line = streams.take_line()) {
    Form answer = Form::parse(*line);
    answers_[answer.text("ticket")] = answer;
    ++news_;
  }
  // A long gap means that we were suspended.
  silence_ = news_ == before ? silence_ + std::min<Clock::duration>(Clock::now() - begun, 1s) : 0s;
  const auto hang_after =
      ChildProcess::own_hang_after().value_or(1min) * (lease_.is_loaded ? 1 : kHangLimitsToStart);
  if (!stray_.empty()) blame(stray_);
  if (news_ == before && tree_.ending()) blame(*tree_.ending());
  if (requests_seen_ > kMostRequestsInARun)
    blame(fmt::format("made more than {} requests in one run", kMostRequestsInARun));
  if (silence_ > hang_after)
    blame(fmt::format("hung, with no request or answer for {} of real time (see --hang-after)",
                      sim::format_duration(hang_after)));
  return has_news || news_ != before;
}

// Sending a response can bring the next request at once, and no descriptor would tell of that.
void ResidentJvm::take_arrivals() {
  for (bool has_more = true; std::exchange(has_more, false); refuse_requests()) {
    server_.pump();
    for (HttpServer::Arrival& arrival : server_.take_arrivals()) {
      senders_[arrival.ticket] = sender_of(arrival.request);
      requests_.push_back(std::move(arrival));
      ++requests_seen_;
      ++news_;
      has_more = true;
    }
  }
}

void ResidentJvm::refuse_requests() {
  std::erase_if(senders_, [&](const auto& entry) {
    const bool is_lost = are_all_cut_off_ || cut_off_.contains(entry.second);
    if (is_lost) server_.answer(entry.first, lost_host());
    return is_lost;
  });
  std::erase_if(requests_, [&](const auto& each) { return !senders_.contains(each.ticket); });
}

}  // namespace revenant::scenarios
