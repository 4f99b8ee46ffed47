#include "scenarios/programs/actor/request_loop.h"

#include <algorithm>

#include <fmt/core.h>

#include "model/data/percent_encoding.h"

namespace revenant::scenarios {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kMostRequestsInAStep = 10'000;

/// How long an answer waits for the requests that the program has left open.
constexpr sim::Duration kWaitForStragglers = 3s;

constexpr sim::Duration kLongestUsualCall = 1s;

/// An actor that is kept for good must not keep the run from ending.
constexpr sim::Duration kLongestIdling = 1h;

/// In real time: for a service outside the simulator, and for a retry on the real clock.
constexpr LiveProgram::RealDuration kWaitForService = 2s;
constexpr LiveProgram::RealDuration kWaitForRetry = 5s;

std::string identity_of(const ReceivedRequest& request, const FrontEnd& front_end) {
  const auto [subject, variant] = front_end.name(request);
  std::string identity = fmt::format("{} {} {}", request.method, subject, variant);
  for (const auto& [key, value] : request.query) identity += key + value;
  return identity;
}

/// By what is the same in every run, and never by a random name.
void put_in_order(std::vector<HttpServer::Arrival>& batch, const FrontEnd& front_end,
                  const KeyNames& names) {
  const auto rank = [&](const HttpServer::Arrival& arrival) {
    const ReceivedRequest& request = arrival.request;
    const RequestName name = front_end.name(request);
    return std::make_tuple(names.shape(name.subject), std::cref(request.method), name.variant,
                           std::cref(request.query), std::cref(request.body), arrival.connection);
  };
  std::ranges::stable_sort(batch, [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
}

}  // namespace

RequestLoop::RequestLoop(sim::Process& process, sim::HostId store, LiveProgram& live,
                         KeyNames& names, Traffic& traffic)
    : process_(process), store_(store), live_(live), names_(names), traffic_(traffic) {}

// A request that comes with the answer is still served, or it would depend on which was first.
std::string RequestLoop::converse(const std::string& line) {
  pacing_ = Pacing(process_.uptime());
  requests_in_step_ = 0;
  set_clock();
  live_.tell(line);
  settle();
  while (live_.lines.empty()) {
    if (!advance(sim::Uptime::max())) await_outside();
  }
  for (const sim::Uptime limit = process_.uptime() + kWaitForStragglers;
       calls_open_ > 0 && advance(limit);) {
  }
  return std::exchange(live_.lines, {}).front();
}

void RequestLoop::idle() {
  for (const sim::Uptime limit = process_.uptime() + kLongestIdling; advance(limit);)
    requests_in_step_ = 0;
}

/// Gives the program its next timer or response. Returns false if none comes before `limit`.
bool RequestLoop::advance(sim::Uptime limit) {
  const sim::Uptime now = process_.uptime();
  const auto timers = live_.timers();
  if (now >= limit || (timers.empty() && calls_open_ == 0)) return false;
  const sim::Uptime due = timers.empty() ? limit : pacing_.when_to_fire(timers.front().due, now);
  if (!timers.empty() && due == now) {
    set_clock();
    ProgramClock::fire(timers.front());
    pacing_.note_timer();
    settle();
    return true;
  }
  if (!responses_.empty()) {
    Response next = std::move(responses_.front());
    responses_.pop_front();
    deliver(std::move(next));
    return true;
  }
  if (run_.program.wants_host_network && !timers.empty() && !live_.only_sleeps() &&
      live_.await_news(std::min<LiveProgram::RealDuration>(due - now, kWaitForService))) {
    send_requests();
    return true;
  }
  process_.wait_for(response_came_, std::min({due - now, limit - now, sim::kLongestDuration}),
                    calls_open_ > 0 ? "a response" : "the program's timer",
                    [this] { return !responses_.empty(); });
  return true;
}

/// For a program that waits for nothing of ours.
void RequestLoop::await_outside() {
  const auto taken = std::chrono::duration_cast<sim::Duration>(*live_.await_news());
  if (const sim::Duration span = pacing_.span_of_real_wait(taken, process_.uptime());
      is_on_real_clock_ && span > sim::Duration{})
    process_.sleep(span);
  send_requests();
}

void RequestLoop::set_clock() {
  const sim::Instant now = run_.world.scheduler().now();
  run_.calendar.mark(now);
  live_.server().set_date(http_date(run_.calendar.unix_time(now)));
  live_.clock().set(process_.uptime(), run_.date_on(process_));
}

void RequestLoop::settle() {
  live_.settle(calls_open_ > 0);
  send_requests();
}

void RequestLoop::send_requests() {
  note_stretching();
  for (const std::string& host : std::exchange(live_.refused_hosts, {}))
    run_.add_caveat("the program tried to reach " + host + ", which was refused");
  if (live_.has_spun())
    run_.add_caveat(
        "a thread of the program spins or computes for long, which makes runs slow, and "
        "may make them differ");
  std::vector<HttpServer::Arrival> batch = std::exchange(live_.requests, {});
  if (batch.empty()) return;
  requests_in_step_ += batch.size();
  if (requests_in_step_ > kMostRequestsInAStep)
    throw ProgramTrouble{fmt::format("made more than {} requests", kMostRequestsInAStep)};
  put_in_order(batch, front_end_, names_);
  note_deadlines();
  for (HttpServer::Arrival& arrival : batch) send(std::move(arrival));
}

void RequestLoop::send(HttpServer::Arrival arrival) {
  const ReceivedRequest& request = arrival.request;
  if (traffic_.log != nullptr) traffic_.log->push_back({process_.uptime(), request});
  const sim::Duration hold =
      traffic_.delay + pacing_.note_request(identity_of(request, front_end_), process_.uptime());
  const std::string key = names_.name(front_end_.name(request).subject);
  const std::string label = model::percent_encoded(request.method) + (key.empty() ? "" : ' ' + key);
  ++calls_open_;
  calls_.spawn(label, [this, hold, sent = std::move(arrival)]() mutable {
    if (hold > sim::Duration{}) process_.sleep(hold);
    run_.calendar.mark(run_.world.scheduler().now());
    const sim::Uptime begun = process_.uptime();
    ServedResponse served =
        front_end_.serve({process_, store_, run_.calendar, run_.session}, sent.request);
    if (served.invites_retry(sent.request.method) || process_.uptime() - begun > kLongestUsualCall)
      traffic_.was_disturbed = true;
    responses_.push_back({sent.ticket, std::move(sent.request), std::move(served)});
    response_came_.notify();
  });
}

void RequestLoop::note_stretching() {
  run_.has_stretched_polls |= pacing_.stretches_polls();
  run_.has_stretched_timers |= pacing_.stretches_timers();
  if (pacing_.stretches_polls() || pacing_.stretches_timers())
    run_.add_caveat(
        "the program polled or woke thousands of times with nothing new, so its further waits were "
        "lengthened");
}

// Allocators tidy up by the date, at times that differ between runs.
void RequestLoop::note_deadlines() {
  for (const ProgramClock::Timer& timer : live_.timers()) {
    const auto span = std::chrono::round<std::chrono::seconds>(timer.due - process_.uptime());
    if (timer.kind != preload::Waiter::Kind::calendar && span > 0s) process_.note_deadline(span);
  }
}

void RequestLoop::deliver(Response response) {
  using enum Pacing::Jitter;
  // AWS's SDK for C++, which pyarrow uses, seeds its jitter from the processor.
  const bool is_unseeded =
      is_on_real_clock_ ||
      response.request.header("user-agent").value_or("").starts_with("aws-sdk-cpp");
  const bool has_raced = live_.clock().page().has_drawn_in_threads;
  pacing_.note_response(identity_of(response.request, front_end_), response.request,
                        response.served,
                        is_unseeded ? unseeded
                        : has_raced ? races
                                    : repeats,
                        process_.uptime());
  const bool invites_retry = response.served.invites_retry(response.request.method);
  --calls_open_;
  set_clock();
  live_.server().answer(response.ticket, std::move(response.served));
  live_.settle(calls_open_ > 0);
  // On the real clock, its retry would race with the other responses.
  if (is_on_real_clock_ && invites_retry && calls_open_ > 0) live_.await_news(kWaitForRetry);
  // A back-off so short that its retry is here already counts as much as any other.
  if (const sim::Duration back_off = pacing_.span_of_real_wait({}, process_.uptime());
      is_on_real_clock_ && calls_open_ == 0 && !live_.requests.empty() && back_off > 0s)
    process_.sleep(back_off);
  send_requests();
}

}  // namespace revenant::scenarios
