#include "scenarios/programs/process/live_program.h"

#include <csignal>

#include <fmt/core.h>

#include "faults/workload/verdict.h"
#include "scenarios/programs/process/proxy.h"
#include "scenarios/runner/child_process.h"

namespace revenant::scenarios {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kLongestLineMebibytes = 64;
constexpr std::size_t kMostLinesKept = 2;
constexpr int kHangLimitsInAStep = 3;

/// The CPU time without news after which a thread counts as spinning; less if one has before.
constexpr std::chrono::nanoseconds kFirstSpin = 1s;
constexpr std::chrono::nanoseconds kLaterSpin = 50ms;

constexpr std::chrono::microseconds kFirstLook = 150us;
constexpr std::chrono::microseconds kLongestLook = 9ms;

/// The kernel may hold the rest of a request back until an acknowledgement, which may wait 200 ms.
constexpr auto kLongestHoldBack = 250ms;

}  // namespace

LiveProgram::LiveProgram(const ProgramSpec& program, bool is_on_real_clock)
    : program_(program),
      is_on_real_clock_(is_on_real_clock),
      place_(*program.sandbox),
      clock_(place_.folder()),
      streams_(place_.folder()),
      server_(place_.listen().release(),
              [this](ReceivedRequest& request) { return admit(request); }),
      login_{server_.url(), fresh_key(), fresh_key() + fresh_key()} {}

// It must not live to see its connections close.
LiveProgram::~LiveProgram() {
  if (tree_) tree_->signal_group(SIGKILL);
}

void LiveProgram::keep() {
  place_.keep();
  tree_.reset();
}

void LiveProgram::launch(Launcher launcher, std::vector<std::string> variables) {
  const std::string home = place_.folder() / "home";
  std::filesystem::create_directory(home);
  variables.insert(variables.end(), {"HOME=" + home, "TMPDIR=" + home,
                                     fmt::format("{}={}", preload::kPageVariable,
                                                 ProgramClock::path_in(place_.folder()).string())});
  if (!is_on_real_clock_)
    variables.push_back("LD_PRELOAD=" +
                        (program_.sandbox->folder() / Sandbox::kPreloadedLibrary).string());
  add_proxy_variables(program_, login_.endpoint, variables);
  tree_.emplace(launcher(program_, place_, variables));
}

void LiveProgram::inherit(Login login) {
  const auto port_of = [](const Login& each) {
    return static_cast<std::uint16_t>(
        std::stoi(each.endpoint.substr(each.endpoint.rfind(':') + 1)));
  };
  clock_.page().inherited_port = port_of(login);
  clock_.page().own_port = port_of(login_);
  inherited_ = std::move(login);
}

// A request or a line wakes us at once, and it is mostly asleep just after. Only a sleep that it
// begins in silence is found by looking again.
void LiveProgram::settle(bool are_waiting) {
  resume();
  server_.pump();
  auto cpu_at_news = tree_->cpu_time();
  RealDuration time_at_news = step_time_;
  bool is_idle = false;
  for (auto pause = kFirstLook; !is_idle;) {
    check_for_hang();
    if (gather(pause)) {
      if (tree_->ending()) break;
      cpu_at_news = tree_->cpu_time();
      time_at_news = step_time_;
      pause = kFirstLook;
    } else if ((!server_.is_receiving() || step_time_ - time_at_news > kLongestHoldBack) &&
               tree_->is_idle()) {
      is_idle = !gather({});
    } else if (pause < kLongestLook) {
      pause *= 4;
    } else if (has_spun_enough(tree_->cpu_time() - cpu_at_news,
                               are_waiting || !requests.empty() || !lines.empty())) {
      break;
    }
  }
  if (!is_idle) gather({});
  if (!is_on_real_clock_) check_for_escape();
  is_stopped_ = is_on_real_clock_ || !is_idle;
  if (is_stopped_) tree_->signal_group(SIGSTOP);
}

std::optional<LiveProgram::RealDuration> LiveProgram::await_news(
    std::optional<RealDuration> limit) {
  resume();
  const RealDuration begun = step_time_;
  const auto has_news = [&] { return !lines.empty() || !requests.empty(); };
  const RealDuration longest = limit.value_or(RealDuration::max());
  // What it waits for may come from outside, and lead only to a sleep.
  const auto cpu = tree_->cpu_time();
  const auto has_run = [&] { return !is_on_real_clock_ && tree_->cpu_time() != cpu; };
  while (!has_news() && !has_run() && step_time_ - begun < longest) {
    if (tree_->ending() && limit) break;
    if (tree_->ending()) throw ProgramTrouble{*tree_->ending()};
    gather(std::chrono::ceil<std::chrono::microseconds>(
        std::min<RealDuration>(20ms, longest - (step_time_ - begun))));
    check_for_hang();
  }
  const RealDuration taken = step_time_ - begun;
  settle(false);
  return taken < longest && !(limit && tree_->ending()) ? std::optional(taken) : std::nullopt;
}

std::vector<ProgramClock::Timer> LiveProgram::timers() {
  return tree_->ending() ? std::vector<ProgramClock::Timer>{} : clock_.timers(*tree_);
}

bool LiveProgram::only_sleeps() {
  return std::cmp_equal(
      std::ranges::count(timers(), preload::Waiter::Kind::sleep, &ProgramClock::Timer::kind),
      tree_->thread_count());
}

std::optional<ServedResponse> LiveProgram::admit(ReceivedRequest& request) {
  if (inherited_) std::ignore = take_proxy_target(request, inherited_->endpoint);
  const std::string host = take_proxy_target(request, login_.endpoint);
  if (host.empty()) {
    const bool is_inherited = inherited_ && !program_.front_end->admit(request, *inherited_);
    return is_inherited ? std::nullopt : program_.front_end->admit(request, login_);
  }
  refused_hosts.insert(host);
  return proxy_refusal();
}

/// Returns whether anything has happened.
bool LiveProgram::gather(std::chrono::microseconds limit) {
  ChildProcess::show_life();
  const bool has_news = streams_.exchange({server_.descriptor(), tree_->descriptor()}, limit);
  // A long gap means that we were suspended.
  const auto now = std::chrono::steady_clock::now();
  const RealDuration passed = std::min<RealDuration>(now - std::exchange(last_look_, now), 1s);
  step_time_ += passed;
  silence_ += passed;
  if (has_news) server_.pump();
  for (HttpServer::Arrival& arrival : server_.take_arrivals()) {
    requests.push_back(std::move(arrival));
    silence_ = {};
  }
  while (auto line = streams_.take_line()) {
    if (lines.size() < kMostLinesKept) lines.push_back(std::move(*line));
  }
  if (streams_.unread_output().size() > kLongestLineMebibytes << 20U)
    throw ProgramTrouble{fmt::format("printed a line of more than {} MiB", kLongestLineMebibytes)};
  if (lines.size() == kMostLinesKept)
    throw ProgramTrouble{
        fmt::format("printed more than one line\n{:.300}\n{:.300}", lines[0], lines[1])};
  return has_news;
}

void LiveProgram::check_for_hang() const {
  const auto hang_after = ChildProcess::own_hang_after().value_or(1min);
  if (step_time_ > kHangLimitsInAStep * hang_after)
    throw ProgramTrouble{
        fmt::format("hung: it still made requests after {} of real time (see --hang-after)",
                    sim::format_duration(kHangLimitsInAStep * hang_after))};
  if (silence_ <= hang_after) return;
  const std::string& partial = streams_.unread_output();
  throw ProgramTrouble{fmt::format(
      "hung, with no request or answer for {} of real time (see --hang-after){}",
      sim::format_duration(hang_after),
      partial.empty() ? "" : fmt::format(", after \"{:.200}\" without a line break", partial))};
}

// Long work alone is no spinning, and must not bring on a time-out that real time would not.
bool LiveProgram::has_spun_enough(std::chrono::nanoseconds cpu, bool are_waiting) {
  if (cpu < (has_spun_ ? kLaterSpin : kFirstSpin)) return false;
  tree_->scan();
  const auto all = timers();
  const preload::Nanoseconds now(clock_.page().monotonic);
  if (!are_waiting && (all.empty() || all.front().waiter->deadline - now > cpu)) return false;
  has_spun_ = true;
  return true;
}

void LiveProgram::check_for_escape() {
  if (tree_->ending() ||
      (!clock_.page().has_escaped && !tree_->has_newcomer_without(Sandbox::kPreloadedLibrary)))
    return;
  if (standard_error().find("cannot be preloaded") != std::string::npos)
    throw ProgramTrouble{"could not load Revenant's clock"};
  program_.sandbox->findings().escapes_clock = true;
  throw faults::StartOver();
}

void LiveProgram::resume() {
  last_look_ = std::chrono::steady_clock::now();
  if (std::exchange(is_stopped_, false)) tree_->signal_group(SIGCONT);
}

}  // namespace revenant::scenarios
