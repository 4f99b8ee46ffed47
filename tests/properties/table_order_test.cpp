// The judges of a table against a search through every order, on small random histories.

#include <set>
#include <sstream>

#include "sim/kernel/random.h"
#include "tests/properties/table_rig.h"
#include "tests/support/matchers.h"
#include "tests/support/tier.h"

namespace revenant::testing {
namespace {

using Cells = std::multiset<Cell>;
using OperationKind = TableOperation::Kind;
using OperationClaim = TableOperation::Claim;

/// Every table that `operation` can make of `table`, if it is computed on `snapshot`.
std::vector<Cells> results_of(const TableOperation& operation, const Cells& snapshot, Cells table) {
  std::map<std::int64_t, std::size_t> matches;
  for (const Cell& cell : snapshot) {
    const bool has_key = std::ranges::count(operation.keys, properties::RowKey{cell.first}) > 0;
    if (operation.kind == OperationKind::append ||
        (operation.kind != OperationKind::overwrite && !has_key))
      continue;
    if (!table.contains(cell)) return {};
    table.erase(table.find(cell));
    if (operation.kind == OperationKind::upsert) ++matches[cell.first];
  }
  std::vector<Cells> results{table};
  for (const model::Row& row : operation.rows) {
    const std::int64_t key = std::get<std::int64_t>(row[0]);
    for (Cells result : std::exchange(results, {})) {
      for (std::size_t copies = 0; copies < std::max<std::size_t>(1, matches[key]); ++copies) {
        result.emplace(key, operation.name);
        results.push_back(result);
      }
    }
  }
  return results;
}

class OrderSearch {
 public:
  explicit OrderSearch(const properties::TableHistory& history) : history_(history) {
    for (const properties::TableState& state : history.states) {
      Cells& cells = states_.emplace_back();
      for (const model::Row& row : state.reading.rows)
        cells.emplace(std::get<std::int64_t>(row[0]), std::get<std::string>(row[1]));
    }
  }

  /// Whether the unused operations can lead from `table` to the state `next`, and on to the last.
  bool finds_order(std::size_t next, const Cells& table) {
    if (next == states_.size())
      return std::ranges::all_of(history_.operations,
                                 [this](const auto& each) { return is_settled(each); });
    if (table == states_[next] && finds_order(next + 1, table)) return true;
    const sim::EventId now = history_.states[next].event;
    for (const TableOperation& each : history_.operations) {
      if (each.claim == OperationClaim::failed || each.begun > now ||
          (each.claim == OperationClaim::committed && each.answered < now) ||
          !used_.insert(&each).second)
        continue;
      std::vector<Cells> snapshots{table};
      for (std::size_t i = 0; i < next && history_.isolation == properties::Isolation::snapshot;
           ++i) {
        if (history_.states[i + 1].event > each.begun) snapshots.push_back(states_[i]);
      }
      for (const Cells& snapshot : snapshots) {
        for (const Cells& result : results_of(each, snapshot, table)) {
          if (finds_order(next, result)) return true;
        }
      }
      used_.erase(&each);
    }
    return false;
  }

 private:
  [[nodiscard]] bool is_settled(const TableOperation& operation) const {
    if (used_.contains(&operation) || operation.claim != OperationClaim::committed) return true;
    for (std::size_t i = 0; i < states_.size(); ++i) {
      if (history_.states[i].event < operation.answered &&
          (i + 1 == states_.size() || history_.states[i + 1].event > operation.begun) &&
          operation.rows.empty() && results_of(operation, states_[i], states_[i])[0] == states_[i])
        return true;
    }
    return false;
  }

  const properties::TableHistory& history_;
  std::vector<Cells> states_;
  std::set<const TableOperation*> used_;
};

/// A table that mostly works: now and then it is stale, repeats itself, or lies.
class FlakyTable {
 public:
  explicit FlakyTable(sim::Seed seed) : random_(seed, "history") {
    rig.history.isolation = static_cast<properties::Isolation>(random_.below(2));
    for (int moves = 0; moves < 16; ++moves) {
      if (rig.history.operations.size() < 5 && (open_.empty() || random_.percent(35))) begin(moves);
      if (open_.empty()) break;
      const std::string name = random_.pick(open_);
      if (random_.percent(applied_.contains(name) ? 4 : 85))
        apply(name);
      else
        answer(name);
    }
  }

  TableRig rig;

 private:
  void begin(int number) {
    const auto kind = static_cast<OperationKind>(random_.below(4));
    open_.push_back("op" + std::to_string(number));
    rig.begin(open_.back(), kind,
              random_.pick(std::array<std::vector<std::int64_t>, 3>{{{1}, {2}, {1, 2}}}));
  }

  void apply(const std::string& name) {
    const Cells snapshot = random_.percent(25) ? random_.pick(past_) : table_;
    const auto results =
        results_of(rig.named(name), snapshot, random_.percent(4) ? snapshot : table_);
    if (results.empty()) return;
    table_ = random_.pick(results);
    applied_.insert(name);
    if (!table_.empty() && random_.percent(3)) table_.erase(table_.begin());
    if (random_.percent(20)) return;
    past_.push_back(table_);
    rig.state({table_.begin(), table_.end()}, name);
  }

  void answer(const std::string& name) {
    using enum OperationClaim;
    std::erase(open_, name);
    if (random_.percent(20)) return rig.answer(name, unknown);
    rig.answer(name, applied_.contains(name) != random_.percent(5) ? committed : failed);
  }

  sim::Random random_;
  std::vector<Cells> past_{{}};
  Cells table_;
  std::vector<std::string> open_;
  std::set<std::string> applied_;
};

std::string text_of(const properties::TableHistory& history) {
  std::ostringstream text;
  text << '\n' << properties::kIsolationNames.at(sim::raw(history.isolation));
  for (const TableOperation& each : history.operations) {
    text << '\n'
         << each.name << " of kind " << int{sim::raw(each.kind)} << " from " << raw(each.begun)
         << " to " << raw(each.answered) << ", " << properties::kClaimNames.at(sim::raw(each.claim))
         << ", keys";
    for (const properties::RowKey key : each.keys) text << ' ' << sim::raw(key);
  }
  for (const properties::TableState& state : history.states)
    text << '\n' << raw(state.event) << ": " << properties::RowIndex(history).text(state.reading);
  return text.str();
}

TEST(TableJudgeSweeps, FindAnAnomalyExactlyWhenNoOrderExplainsTheStates) {
  const std::uint64_t histories = sized(4000, 100'000);
  std::uint64_t valid = 0;
  std::set<std::string> broken;
  for (std::uint64_t seed = 1; seed <= histories; ++seed) {
    const TableRig rig = FlakyTable(sim::Seed{seed}).rig;
    const bool has_order = OrderSearch(rig.history).finds_order(1, {});
    const std::vector<std::string> found = rig.anomalies();
    ASSERT_EQ(found.empty(), has_order)
        << "seed " << seed << ::testing::PrintToString(found) << text_of(rig.history);
    valid += has_order ? 1 : 0;
    for (const std::string& line : found) broken.insert(line.substr(0, line.find(':')));
  }
  EXPECT_GT(valid, histories / 4);
  EXPECT_LT(valid, histories * 3 / 4);
  EXPECT_THAT(broken, ElementsAre("atomic", "commits-once", "isolation", "no-zombie"));
}

}  // namespace
}  // namespace revenant::testing
