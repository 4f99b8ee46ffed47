#include "scenarios/runner/console.h"

#include <algorithm>
#include <csignal>
#include <cstdio>

#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include "reports/text/terminal_text.h"

namespace revenant::scenarios {
namespace {

volatile std::sig_atomic_t interrupt_seen = 0;

void handle_interrupts(void (*handler)(int)) {
  std::signal(SIGINT, handler);
  std::signal(SIGTERM, handler);
}

}  // namespace

InterruptTrap::InterruptTrap() {
  interrupt_seen = 0;
  handle_interrupts([](int /*signal*/) { interrupt_seen = 1; });
}

InterruptTrap::~InterruptTrap() { handle_interrupts(SIG_DFL); }

bool InterruptTrap::is_triggered() { return interrupt_seen != 0; }

ProgressBar::ProgressBar(std::uint64_t runs, std::optional<std::chrono::microseconds> time_limit)
    : runs_(runs), time_limit_(time_limit), on_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (drawn_ != started_) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::show(const reports::Summary& summary) {
  constexpr std::size_t kCells = 20;
  const Clock::time_point now = Clock::now();
  if (!on_terminal_ || now - drawn_ < std::chrono::milliseconds(100)) return;
  drawn_ = now;
  const std::chrono::duration<double> spent = now - started_;
  const auto runs = static_cast<double>(summary.runs);
  const double done = std::min(
      1.0, std::max(runs / static_cast<double>(runs_), time_limit_ ? spent / *time_limit_ : 0));
  const reports::Discovery& discovery = summary.reach.discovery;
  fmt::print(stderr,  // Line wrap is off meanwhile, so a narrow terminal cuts the line.
             "\r\x1b[K\x1b[?7l[{:<{}}] {:3.0f}%  {}  {:.0f}/s  {} broken{}\x1b[?7h",
             std::string(static_cast<std::size_t>(done * kCells), '#'), kCells, 100 * done,
             reports::counted(summary.runs, "run"), runs / spent.count(),
             summary.findings.size() == 1 ? "1 property"
                                          : std::to_string(summary.findings.size()) + " properties",
             discovery.steps() == 0 ? ""
                                    : fmt::format("  {} steps, {} seen once", discovery.steps(),
                                                  discovery.seen_once()));
}

void ProgressBar::show_step(std::uint64_t done, std::string_view next) {
  if (!on_terminal_) return;
  drawn_ = Clock::now();
  say(fmt::format("{} of {}: {}", done + 1, runs_, reports::printable(next)));
}

void ProgressBar::say(std::string_view text) const {
  if (drawn_ != started_) fmt::print(stderr, "\r\x1b[K{}", text);
}

void survive_file_size_limit() {
  std::signal(SIGXFSZ, [](int /*signal*/) {});
}

std::size_t usable_processors() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0
             ? static_cast<std::size_t>(CPU_COUNT(&allowed))
             : 1;
}

}  // namespace revenant::scenarios
