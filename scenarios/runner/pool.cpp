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
    faults::SeedRange rest_of_series;
    RealClock::time_point sent;
    std::uint64_t batch_size = 1;
  };

  [[nodiscard]] Ranges left() const {
    Ranges ranges;
    for (const Lane& lane : lanes_) {
      const faults::SeedRange front = lane.batch.count > 0 ? lane.batch : lane.rest_of_series;
      ranges.push_back({front.first, lane.batch.count + lane.rest_of_series.count});
    }
    ranges.insert(ranges.end(), again_.begin(), again_.end());
    ranges.insert(ranges.end(), fresh_.begin(), fresh_.end());
    std::erase_if(ranges, [](faults::SeedRange range) { return range.count == 0; });
    return ranges;
  }

  static faults::SeedRange take(faults::SeedRange& range, std::uint64_t most) {
    const faults::SeedRange front{range.first, std::min(most, range.count)};
    range = {range.first + front.count, range.count - front.count};
    return front;
  }

  faults::SeedRange take_fresh(std::uint64_t most) {
    const faults::SeedRange front = take(fresh_.front(), most);
    if (fresh_.front().count == 0) fresh_.pop_front();
    return front;
  }

  faults::SeedRange next_batch(Lane& lane) {
    if (!again_.empty() && lane.rest_of_series.count == 0) {
      const faults::SeedRange batch = again_.front();
      again_.pop_front();
      return batch;
    }
    const faults::SeedRange next =
        lane.rest_of_series.count > 0 || fresh_.empty() ? lane.rest_of_series : fresh_.front();
    if (next.count == 0 || next.first >= tasks_.end() || !tasks_.may_go_on()) return {};
    if (options_.series == 1)
      return take_fresh(std::clamp<std::uint64_t>(next.count / lanes_.size(), 1, lane.batch_size));
    if (lane.rest_of_series.count == 0) {
      lane.rest_of_series = take_fresh(options_.series - next.first % options_.series);
      lane.batch_size = 1;  // The last may have been another shard's, and taken no time.
    }
    return take(lane.rest_of_series, lane.batch_size);
  }

  void dispatch(Lane& lane) {
    lane.batch = next_batch(lane);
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
    const std::uint64_t after = batch.count - before - 1;
    if (before > 0) again_.push_back({batch.first, before});
    if (after > 0 && options_.series == 1) again_.push_back({culprit + 1, after});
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
