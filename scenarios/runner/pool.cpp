#include "scenarios/runner/pool.h"

#include <algorithm>
#include <cstring>
#include <deque>
#include <memory>
#include <vector>

#include "scenarios/runner/wire.h"

namespace revenant::scenarios {
namespace {

using RealClock = std::chrono::steady_clock;

// Long enough to hide the cost of a message, short enough that Ctrl-C loses next to nothing.
constexpr std::chrono::milliseconds kBatchTime{50};

class Pool {
 public:
  Pool(const PoolTasks& tasks, const Ranges& numbers, const PoolOptions& options)
      : tasks_(tasks),
        options_(options),
        fresh_(numbers.begin(), numbers.end()),
        lanes_(options.jobs) {}

  Ranges run() {
    while (!options_.interrupted()) {
      std::vector<ChildProcess*> busy;
      for (Lane& lane : lanes_) {
        if (lane.batch.count > 0) collect(lane);
        if (lane.batch.count == 0) dispatch(lane);
        if (lane.batch.count > 0) busy.push_back(lane.child.get());
      }
      if (busy.empty()) break;
      tasks_.on_progress(left());
      ChildProcess::await_any(busy);
    }
    return left();
  }

 private:
  struct Lane {
    std::unique_ptr<ChildProcess> child;
    faults::SeedRange batch;
    RealClock::time_point sent;
    std::uint64_t batch_size = 1;
  };

  [[nodiscard]] Ranges left() const {
    Ranges ranges;
    for (const Lane& lane : lanes_) ranges.push_back(lane.batch);
    ranges.insert(ranges.end(), again_.begin(), again_.end());
    ranges.insert(ranges.end(), fresh_.begin(), fresh_.end());
    std::erase_if(ranges, [](faults::SeedRange range) { return range.count == 0; });
    return ranges;
  }

  faults::SeedRange next_batch(std::uint64_t size) {
    if (!again_.empty()) {
      const faults::SeedRange batch = again_.front();
      again_.pop_front();
      return batch;
    }
    if (fresh_.empty() || !tasks_.may_go_on()) return {};
    faults::SeedRange& range = fresh_.front();
    const std::uint64_t fair_share = std::max<std::uint64_t>(1, range.count / lanes_.size());
    const faults::SeedRange batch{range.first, std::min({size, fair_share, range.count})};
    range = {range.first + batch.count, range.count - batch.count};
    if (range.count == 0) fresh_.pop_front();
    return batch;
  }

  void dispatch(Lane& lane) {
    lane.batch = next_batch(lane.batch_size);
    if (lane.batch.count == 0) return;
    if (!lane.child) {
      const auto handler = [this](const std::string& request, ChildProcess::Progress& progress) {
        return tasks_.run_batch(unpack<faults::SeedRange>(request), progress);
      };
      lane.child = std::make_unique<ChildProcess>(handler, options_.hang_after);
    }
    lane.sent = RealClock::now();
    lane.child->send(pack(lane.batch), lane.batch.first);
  }

  void collect(Lane& lane) {
    const auto response = lane.child->collect();
    if (!response) return;
    const faults::SeedRange batch = std::exchange(lane.batch, {});
    if (!response->death) {
      tasks_.collect(response->reply);
      const bool quick = RealClock::now() - lane.sent < kBatchTime;
      lane.batch_size = quick ? 2 * batch.count : (batch.count + 1) / 2;
      return;
    }
    // The results of the batch died with the child, so its other tasks are done again.
    const std::uint64_t culprit = lane.child->progress();
    const std::uint64_t before = culprit - batch.first;
    tasks_.describe_lost_run(culprit, *response->death);
    for (const faults::SeedRange rest :
         {faults::SeedRange{batch.first, before},
          faults::SeedRange{culprit + 1, batch.count - before - 1}}) {
      if (rest.count > 0) again_.push_back(rest);
    }
    lane = {};
  }

  const PoolTasks& tasks_;
  const PoolOptions& options_;
  std::deque<faults::SeedRange> fresh_;
  std::deque<faults::SeedRange> again_;
  std::vector<Lane> lanes_;
};

}  // namespace

Ranges run_pool(const PoolTasks& tasks, const Ranges& numbers, const PoolOptions& options) {
  return Pool(tasks, numbers, options).run();
}

}  // namespace revenant::scenarios
