#include "scenarios/runner/pool.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <deque>
#include <memory>
#include <vector>

#include "scenarios/runner/child_process.h"
#include "scenarios/runner/wire.h"

namespace revenant::scenarios {
namespace {

using RealClock = std::chrono::steady_clock;

// Long enough to hide the cost of a message, short enough that Ctrl-C loses next to nothing.
constexpr std::chrono::milliseconds kBatchTime{50};

Parcel run_batch(const Errands& errands, SeedRange batch, ChildProcess::Progress& progress) {
  Parcel parcel{.errands_done = batch.count};
  for (std::uint64_t i = 0; i < batch.count; ++i) {
    progress = batch.first + i;
    errands.run(batch.first + i, parcel);
  }
  return parcel;
}

class Pool {
 public:
  Pool(const Errands& errands, const SweepOptions& options)
      : errands_(errands), options_(options), fresh_(options.seeds), lanes_(options.jobs) {}

  Parcel run() {
    while (!options_.interrupted()) {
      std::vector<ChildProcess*> busy;
      for (Lane& lane : lanes_) {
        if (lane.batch.count > 0) collect(lane);
        if (lane.batch.count == 0) dispatch(lane);
        if (lane.batch.count > 0) busy.push_back(lane.child.get());
      }
      if (busy.empty()) break;
      options_.on_progress(total_.summary);
      ChildProcess::await_any(busy);
    }
    return std::move(total_);
  }

 private:
  struct Lane {
    std::unique_ptr<ChildProcess> child;
    SeedRange batch;
    RealClock::time_point sent;
    std::uint64_t batch_size = 1;
  };

  /// Its other runs would be slow to say the same.
  [[nodiscard]] bool has_broken_program() const {
    const auto& all = total_.summary.breakages;
    return std::any_of(all.begin(), all.end(), [](const reports::Breakage& each) {
      return each.kind == faults::Symptom::kProgram;
    });
  }

  SeedRange next_batch(std::uint64_t size) {
    if (!again_.empty()) {
      const SeedRange batch = again_.front();
      again_.pop_front();
      return batch;
    }
    if (has_broken_program()) return {};
    const bool begun = fresh_.first != options_.seeds.first;
    if (begun && options_.time_limit && RealClock::now() - started_ >= *options_.time_limit)
      return {};
    const std::uint64_t fair_share = std::max<std::uint64_t>(1, fresh_.count / lanes_.size());
    const SeedRange batch{fresh_.first, std::min({size, fair_share, fresh_.count})};
    fresh_ = {fresh_.first + batch.count, fresh_.count - batch.count};
    return batch;
  }

  void dispatch(Lane& lane) {
    lane.batch = next_batch(lane.batch_size);
    if (lane.batch.count == 0) return;
    using Encoded = std::array<char, sizeof(SeedRange)>;
    if (!lane.child) {
      const auto handler = [this](const std::string& request, ChildProcess::Progress& progress) {
        Encoded encoded{};
        request.copy(encoded.data(), encoded.size());
        return pack(run_batch(errands_, std::bit_cast<SeedRange>(encoded), progress));
      };
      lane.child = std::make_unique<ChildProcess>(handler, options_.hang_after);
    }
    const auto encoded = std::bit_cast<Encoded>(lane.batch);
    lane.sent = RealClock::now();
    lane.child->send({encoded.begin(), encoded.end()}, lane.batch.first);
  }

  void collect(Lane& lane) {
    const auto response = lane.child->collect();
    if (!response) return;
    const SeedRange batch = std::exchange(lane.batch, {});
    if (!response->death) {
      total_.merge(unpack(response->reply));
      const bool quick = RealClock::now() - lane.sent < kBatchTime;
      lane.batch_size = quick ? 2 * batch.count : (batch.count + 1) / 2;
      return;
    }
    // The results of the batch died with the child, so its other errands are done again.
    const std::uint64_t culprit = lane.child->progress();
    const std::uint64_t before = culprit - batch.first;
    reports::Breakage breakage = errands_.blame(culprit);
    breakage.kind = response->death->kind;
    breakage.message = response->death->message;
    total_.summary.add(std::move(breakage));
    ++total_.errands_done;
    for (const SeedRange rest :
         {SeedRange{batch.first, before}, SeedRange{culprit + 1, batch.count - before - 1}}) {
      if (rest.count > 0) again_.push_back(rest);
    }
    lane = {};
  }

  const Errands& errands_;
  const SweepOptions& options_;
  RealClock::time_point started_ = RealClock::now();
  SeedRange fresh_;
  std::deque<SeedRange> again_;
  std::vector<Lane> lanes_;
  Parcel total_;
};

}  // namespace

Parcel run_errands(const Errands& errands, const SweepOptions& options) {
  return Pool(errands, options).run();
}

}  // namespace revenant::scenarios
