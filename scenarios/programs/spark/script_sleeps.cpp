#include "scenarios/programs/spark/script_sleeps.h"

#include <fmt/core.h>

namespace revenant::scenarios {
namespace {

constexpr std::size_t kMostSleeps = 1'000;
constexpr std::chrono::milliseconds kLongestSleep = std::chrono::hours(24);

/// Well within the time that a run may take once faults have stopped.
constexpr sim::Duration kSleepStride = std::chrono::minutes(1);

}  // namespace

void ScriptSleeps::start_new(sim::Process& driver) {
  while (const auto notice = jvm_.take_answer(fmt::format("{}-sleep-{}", ticket_, started_))) {
    if (started_ == kMostSleeps)
      jvm_.blame(fmt::format("slept more than {} times in one run", kMostSleeps));
    const sim::Duration span = std::chrono::milliseconds(
        trial_.was_attacked() ? std::min<std::size_t>(size_in(notice->text("sleeps")).value_or(0),
                                                      kLongestSleep.count())
                              : 0);
    driver.spawn("sleep", [this, &driver, span, number = started_++] {
      if (span > sim::Duration{}) driver.say("sleeps for " + sim::format_duration(span));
      for (sim::Duration left = span; left > sim::Duration{}; left -= kSleepStride) {
        driver.sleep(std::min(left, kSleepStride));
        trial_.reset_deadline();
      }
      over_.push_back(number);
      changed_.notify();
    });
  }
}

void ScriptSleeps::wake_one() {
  std::ignore = jvm_.ask({{"step", "wake"}, {"sleep", std::to_string(over_.front())}});
  over_.pop_front();
  ++woken_;
}

}  // namespace revenant::scenarios
