#include "scenarios/programs/process/live_program.h"

#include <boost/algorithm/hex.hpp>
#include <fmt/core.h>
#include <unistd.h>

#include "scenarios/runner/child_process.h"

namespace revenant::scenarios {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kLongestLineMebibytes = 64;
constexpr std::size_t kMostLinesKept = 2;
constexpr int kHangLimitsInAStep = 3;

/// A program with a thread that never rests is taken as quiet after this.
constexpr std::chrono::seconds kLongestSettling = 2s;

/// Text that nobody can guess.
std::string fresh_key() {
  std::string bytes(10, '\0');
  if (getentropy(bytes.data(), bytes.size()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot draw an access key");
  return boost::algorithm::hex(bytes);
}

/// Measures real time. A long gap between two readings means that we were suspended.
class Stopwatch {
 public:
  std::chrono::steady_clock::duration elapsed() {
    const auto now = std::chrono::steady_clock::now();
    return total_ +=
           std::min<std::chrono::steady_clock::duration>(now - std::exchange(last_, now), 1s);
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::duration total_{};
};

}  // namespace

LiveProgram::LiveProgram(const ProgramSpec& program)
    : server_([this, &program](const ReceivedRequest& request) {
        return program.front_end->admit(request, login_);
      }),
      login_{server_.url(), fresh_key(), fresh_key() + fresh_key()},
      process_(*program.launcher, program.front_end->environment(login_)) {}

void LiveProgram::run_until_quiet(const std::function<bool()>& is_enough,
                                  std::optional<std::chrono::milliseconds> limit) {
  const auto hang_after = ChildProcess::own_hang_after().value_or(1min);
  process_.resume();
  gather(0ms);
  Stopwatch watch;
  while (!is_enough() && !(limit && watch.elapsed() > *limit)) {
    if (process_.ending()) throw Trouble{*process_.ending()};
    gather(20ms);
    if (limit) continue;
    if (!is_enough() && step_time_ + watch.elapsed() > kHangLimitsInAStep * hang_after)
      throw Trouble{
          fmt::format("hung: it still made requests after {} of real time (see --hang-after)",
                      sim::format_duration(kHangLimitsInAStep * hang_after))};
    if (watch.elapsed() <= hang_after) continue;
    const std::string& partial = process_.unread_output();
    throw Trouble{fmt::format(
        "hung, with no request or answer for {} of real time (see --hang-after){}",
        sim::format_duration(hang_after),
        partial.empty()
            ? ""
            : fmt::format(", after \"{}\" without a line break", partial.substr(0, 200)))};
  }
  step_time_ += watch.elapsed();
  settle();
  process_.stop();
}

/// Returns whether anything has happened.
bool LiveProgram::gather(std::chrono::milliseconds limit) {
  ChildProcess::show_life();
  const bool has_news = process_.exchange(server_.descriptor(), limit);
  server_.pump();
  for (HttpServer::Arrival& arrival : server_.take_arrivals())
    requests.push_back(std::move(arrival));
  while (auto line = process_.take_line()) {
    if (lines.size() < kMostLinesKept && line->find_first_not_of(" \t\r") != std::string::npos)
      lines.push_back(std::move(*line));
  }
  if (process_.unread_output().size() > kLongestLineMebibytes << 20U)
    throw Trouble{fmt::format("printed a line of more than {} MiB", kLongestLineMebibytes)};
  return has_news;
}

void LiveProgram::settle() {
  std::optional<std::string> before;
  for (Stopwatch watch; watch.elapsed() < kLongestSettling && !process_.ending();) {
    const bool has_news = gather(1ms) || server_.is_receiving();
    const auto now = has_news ? std::nullopt : process_.idle_snapshot();
    if (now && now == before) return;
    before = now;
  }
}

}  // namespace revenant::scenarios
