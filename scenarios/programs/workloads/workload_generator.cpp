#include <algorithm>

#include <fmt/core.h>

#include "scenarios/programs/workloads/table_workload.h"
#include "sim/kernel/random.h"

namespace revenant::scenarios {
namespace {

using properties::RowKey;
using std::chrono::milliseconds;

/// Overwrites and upserts write these. Appends write new ones, since only some tables can hold a
/// key twice.
constexpr std::int64_t kSharedKeys = 4;
constexpr std::int64_t kFirstAppendedKey = 11;

/// Past a day, and past the usual retentions of one week, two weeks and a month.
constexpr std::array kDaysOfAJump{2, 8, 15, 45};

/// The mean time between one writer's operations. The longer ones fit into a lost reply's silence.
constexpr std::array kMillisecondsOfAGap{0, 150, 500, 1000};

/// A chore follows the start of another operation within so many milliseconds.
constexpr std::int64_t kLatestChore = 1500;

constexpr std::array kMillisecondsOfADelay{0, 100, 1000};

class WorkloadGenerator {
 public:
  WorkloadGenerator(const Declaration& declaration, sim::Seed seed,
                    const std::vector<RowKey>& taken)
      : random_(seed, "operations"),
        first_key_(std::max(kFirstAppendedKey, taken.empty() ? 0 : sim::raw(taken.back()) + 1)) {
    // A seed that leaves kinds out meets each pair of the others more often.
    for (auto left = random_.between(1, 3); left > 0; --left)
      steps_.push_back(random_.pick(declaration.steps));
    steps_.push_back(declaration.loading_step());
    gap_ = random_.pick(kMillisecondsOfAGap);
    std::vector<std::string> maintenance = declaration.steps;
    std::erase_if(maintenance, [](const auto& step) {
      return kind_of_step(step) != OperationKind::maintenance;
    });
    if (!maintenance.empty() && random_.percent(40)) chore_ = random_.pick(maintenance);
  }

  std::vector<PlannedOperation> generate(std::size_t writers) && {
    const int rounds = random_.pick(std::array{1, 1, 1, 1, 2, 2, 3});
    for (int round = 0; round < rounds; ++round) {
      if (round > 0)
        all_.push_back({.step = std::string(kJumpStep),
                        .span = std::chrono::days(random_.pick(kDaysOfAJump))});
      add_round(writers, rounds == 1 ? 2 : 1);
    }
    return std::move(all_);
  }

 private:
  void add_round(std::size_t writers, std::int64_t fewest) {
    std::vector<PlannedOperation> round;
    milliseconds end{};
    std::vector<milliseconds> others;
    for (std::size_t writer = 1; writer <= writers; ++writer) {
      milliseconds at{};
      const bool maintains = !chore_.empty() && writer == writers && writer > 1;
      for (auto left = random_.between(fewest, fewest + 1); left > 0; --left) {
        at += milliseconds(random_.between(0, 2 * gap_));
        if (maintains) {
          at = random_.pick(others);
          at += milliseconds(random_.between(0, kLatestChore));
        }
        if (!maintains) others.push_back(at);
        round.push_back({maintains ? chore_ : random_.pick(steps_),
                         "",
                         fmt::format("writer-{}", writer),
                         {},
                         at});
      }
      end = std::max(end, at);
    }
    if (random_.percent(40)) {
      const milliseconds at(random_.between(0, end.count() + 300));
      round.push_back(
          {"read", "", "reader-1", {}, at, milliseconds(random_.pick(kMillisecondsOfADelay))});
    }
    std::ranges::stable_sort(round, {}, &PlannedOperation::at);
    for (PlannedOperation& each : round) {
      each.name = fmt::format("{}-{}", each.step, ++named_);
      each.keys = keys_for(kind_of_step(each.step));
      all_.push_back(std::move(each));
    }
  }

  std::vector<RowKey> keys_for(OperationKind kind) {
    std::set<RowKey> keys;
    for (int left = random_.percent(70) ? 2 : 1; left > 0 && kind < OperationKind::maintenance;
         --left) {
      if (kind == OperationKind::append)
        keys.insert(RowKey{next_key_++});
      else if (kind == OperationKind::erase && next_key_ > first_key_ && random_.percent(50))
        keys.insert(RowKey{random_.between(first_key_, next_key_ - 1)});
      else
        keys.insert(RowKey{random_.between(1, kSharedKeys)});
    }
    return {keys.begin(), keys.end()};
  }

  sim::Random random_;
  std::vector<std::string> steps_;
  std::string
      chore_;  ///< If there is one, the last writer does only that, as a scheduled job would.
  std::int64_t gap_ = 0;
  std::int64_t first_key_;
  std::int64_t next_key_ = first_key_;
  std::size_t named_ = 0;
  std::vector<PlannedOperation> all_;
};

}  // namespace

TableWorkload PinnedWorkload::completed(const Declaration& declaration, std::size_t writers,
                                        sim::Seed seed) const {
  TableWorkload workload{initial_keys.value_or(std::vector<RowKey>{})};
  if (operations) {
    workload.operations = *operations;
  } else if (declaration.is_empty()) {
    for (std::size_t i = 1; i <= writers; ++i)
      workload.operations.push_back({"write",
                                     fmt::format("write-{}", i),
                                     fmt::format("writer-{}", i),
                                     {RowKey{1}, RowKey{2}}});
  } else {
    workload.operations =
        WorkloadGenerator(declaration, seed, workload.initial_keys).generate(writers);
    if (!initial_keys && sim::Random(seed, "initial keys").percent(80))
      workload.initial_keys = {RowKey{1}, RowKey{2}, RowKey{3}};
  }
  return workload;
}

}  // namespace revenant::scenarios
