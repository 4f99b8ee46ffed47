#include "scenarios/programs/process/program_clock.h"

#include <algorithm>
#include <csignal>
#include <span>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "scenarios/frontends/http/calendar.h"

namespace revenant::scenarios {
namespace {

/// Programs subtract from the monotonic clock, so it does not start at zero.
constexpr preload::Nanoseconds kUptimeAtStart = std::chrono::hours(24);

}  // namespace

ProgramClock::ProgramClock(const std::filesystem::path& folder) {
  const Descriptor file(
      open(path_in(folder).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
  void* memory =
      ftruncate(file.number(), sizeof *page_) != 0
          ? MAP_FAILED
          : mmap(nullptr, sizeof *page_, PROT_READ | PROT_WRITE, MAP_SHARED, file.number(), 0);
  need(memory != MAP_FAILED, "cannot share a clock with the program in " + folder.string());
  page_ = static_cast<preload::ClockPage*>(memory);
}

ProgramClock::~ProgramClock() { munmap(page_, sizeof *page_); }

// The ticks of its own readings may have taken it a little ahead, and only a jump sets it back.
void ProgramClock::set(sim::Uptime uptime, sim::LocalTime now) {
  const std::int64_t monotonic = (kUptimeAtStart + uptime.time_since_epoch()).count();
  const std::int64_t realtime =
      preload::Nanoseconds(Calendar::kStartOfRuns + now.time_since_epoch()).count();
  if (now < std::exchange(last_set_, now) || realtime > page_->realtime) page_->realtime = realtime;
  if (monotonic <= page_->monotonic) return;
  page_->monotonic = monotonic;
  ++page_->advances;
}

std::vector<ProgramClock::Timer> ProgramClock::timers(ProcessTree& tree) const {
  // Programs write "never" as a span of years.
  constexpr auto kNever = kUptimeAtStart + 2 * sim::kLongestDuration;
  std::vector<Timer> all;
  const std::size_t used = std::min<std::size_t>(page_->waiters_used, page_->waiters.size());
  for (preload::Waiter& waiter : std::span(page_->waiters).first(used)) {
    if (waiter.deadline > kNever || !tree.is_asleep(waiter.thread)) continue;
    all.push_back({sim::Uptime{std::chrono::ceil<sim::Duration>(waiter.deadline - kUptimeAtStart)},
                   waiter.kind, &waiter});
  }
  std::ranges::sort(all, {}, [](const Timer& each) {
    return std::pair(each.waiter->deadline, each.waiter->thread.load());
  });
  return all;
}

void ProgramClock::fire(const Timer& timer) {
  tgkill(timer.waiter->process, timer.waiter->thread.exchange(0), preload::kWakeSignal);
}

void copy_path(const std::filesystem::path& path, preload::Path& field) {
  if (path.native().size() >= field.size())
    throw std::runtime_error("the path in TMPDIR is too long for a program's files");
  field = {};
  path.native().copy(field.data(), field.size());
}

}  // namespace revenant::scenarios
