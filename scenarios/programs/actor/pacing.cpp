#include "scenarios/programs/actor/pacing.h"

#include <algorithm>
#include <bit>

namespace revenant::scenarios {
namespace {

using namespace std::chrono_literals;

/// After so many rounds in which nothing new happens, each takes a share of all before it. A month
/// of polling then costs some thousand requests, and a loop that ends by itself is over before.
constexpr std::int64_t kExactPolls = 2000;
constexpr std::int64_t kExactTimers = 20'000;
constexpr std::int64_t kShareOfSlack = 200;

/// A real wait that is shorter may be no more than a busy machine.
constexpr sim::Duration kShortestRealWait = 100ms;
constexpr sim::Duration kLongestRealRound = 10min;

/// The most that the jitter of object_store, or of the AWS SDKs, makes of the wait after so many
/// failures. A wait of that length is the same in every run.
sim::Duration longest_back_off(Pacing::Jitter jitter, std::int64_t failures) {
  const std::int64_t factor = std::int64_t{1} << std::min<std::int64_t>(failures - 1, 10);
  if (jitter == Pacing::Jitter::races) return std::min<sim::Duration>(factor * 100ms, 15s) + 2ms;
  return jitter == Pacing::Jitter::unseeded ? std::min<sim::Duration>(factor * 4s, 32s) : 0s;
}

}  // namespace

sim::Duration Pacing::note_request(const std::string& identity, sim::Uptime now) {
  const bool is_new = failures_.try_emplace(identity, 0).second;
  repeats_ = is_new ? 0 : repeats_ + 1;
  if (is_new) progress_at_ = now;
  if (identity == awaited_retry_) retry_not_before_ = {};
  silent_timers_ = 0;
  request_at_ = now;
  return now == response_at_ ? slack(now) : sim::Duration{};
}

void Pacing::note_response(const std::string& identity, const ReceivedRequest& request,
                           const ServedResponse& response, Jitter jitter, sim::Uptime now) {
  response_at_ = now;
  std::int64_t& failures = failures_[identity];
  failures = response.invites_retry(request.method) ? failures + 1 : 0;
  if (failures > 0) {
    awaited_retry_ = identity;
    retry_not_before_ = std::max(retry_not_before_, now + longest_back_off(jitter, failures));
  } else if (!request.only_reads() && response.status < 300) {
    repeats_ = 0;
    progress_at_ = now;
  }
}

sim::Uptime Pacing::when_to_fire(sim::Uptime due, sim::Uptime now) const {
  return due <= now ? now : std::max({due, retry_not_before_, now + slack(now)});
}

// Powers of two hide the noise of the measurement. A poll's rounds double, since each costs real
// time.
sim::Duration Pacing::span_of_real_wait(sim::Duration real, sim::Uptime now) const {
  const sim::Duration back_off = std::max(retry_not_before_ - now, sim::Duration{});
  if (real < kShortestRealWait) return back_off;
  const sim::Duration unit = 1500ms;
  const auto units = std::bit_ceil(static_cast<std::uint64_t>(real / unit) + 1);
  return std::max({back_off, unit * static_cast<std::int64_t>(units),
                   repeats_ > 1 ? std::min(now - progress_at_, kLongestRealRound) : 0s});
}

bool Pacing::stretches_polls() const { return repeats_ > kExactPolls; }

bool Pacing::stretches_timers() const { return silent_timers_ > kExactTimers; }

sim::Duration Pacing::slack(sim::Uptime now) const {
  if (stretches_polls()) return (now - progress_at_) / kShareOfSlack;
  return stretches_timers() ? (now - request_at_) / kShareOfSlack : 0s;
}

}  // namespace revenant::scenarios
