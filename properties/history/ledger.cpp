#include "properties/history/ledger.h"

#include <algorithm>

#include "sim/kernel/check.h"

namespace revenant::properties {

struct Ledger::Search {
  static constexpr std::size_t kMostTries = 200'000;

  std::size_t step;
  RowIds goal;
  std::vector<OperationId> authors{};     ///< Their rows are new in the step.
  std::vector<OperationId> candidates{};  ///< Those, and whichever may come along unseen.
  std::vector<OperationId> appends{};     ///< Whose rows are taken out of the goal.
  bool has_authors_alone = false;
  std::set<std::pair<RowIds, Account>> tried{};
  std::set<Account> found{};
};

Ledger::Ledger(const Timeline& timeline, Isolation isolation)
    : timeline_(timeline),
      history_(timeline.history()),
      isolation_(isolation),
      accounts_{Account(history_.operations.size())},
      is_late_(history_.operations.size()) {
  for (const TableOperation& each : history_.operations) {
    const OperationId id{is_owed_.size()};
    const auto finds_nothing = [&](const Timeline::Step& step) {
      return each.rows.empty() && timeline.index().replaced_by(id, step.rows).empty();
    };
    is_owed_.push_back(each.changes_rows() && each.claim == TableOperation::Claim::committed &&
                       std::ranges::none_of(timeline.steps_during(each), finds_nothing));
  }
}

bool Ledger::is_under_way(OperationId operation, std::size_t step) const {
  const TableOperation& each = history_[operation];
  const Timeline::Step& span = timeline_.steps()[step];
  return each.changes_rows() && each.begun < span.closes &&
         (each.claim == TableOperation::Claim::unknown || is_late_[sim::raw(operation)] ||
          (each.claim == TableOperation::Claim::committed && each.answered > span.opens));
}

// Snapshot isolation lets two upserts insert one key. The next may keep one row of it, or each.
std::set<RowIds> Ledger::effects(OperationId operation, const RowIds& table,
                                 std::size_t step) const {
  const RowIndex& index = timeline_.index();
  const TableOperation& asked = history_[operation];
  std::vector<const RowIds*> snapshots{&table};
  for (std::size_t i = timeline_.step_at(asked.begun);
       isolation_ == Isolation::snapshot && i < step; ++i)
    snapshots.push_back(&timeline_.steps()[i].rows);
  const auto key_of = [&](RowId row) { return index.key_of(row); };
  std::set<RowIds> tables;
  for (const RowIds* snapshot : snapshots) {
    const RowIds replaced = index.replaced_by(operation, *snapshot);
    if (!std::ranges::includes(table, replaced)) continue;
    RowIds written;
    for (const RowId row : index.rows_of(operation)) {
      std::ptrdiff_t copies = 1;
      if (asked.kind == TableOperation::Kind::upsert)
        copies = std::max(copies, std::ranges::count(replaced, index.key_of(row), key_of));
      if (const auto shown = std::ranges::count(timeline_.steps()[step].rows, row); shown > 0)
        copies = std::min(copies, shown);
      written.insert(written.end(), static_cast<std::size_t>(copies), row);
    }
    tables.insert(plus(minus(table, replaced), written));
  }
  return tables;
}

bool Ledger::fits(OperationId operation, std::size_t step) const {
  return effects(operation, timeline_.steps()[step - 1].rows, step)
      .contains(timeline_.steps()[step].rows);
}

void Ledger::extend(Search& search, const RowIds& table, const Account& account) const {
  if (!search.tried.emplace(table, account).second) return;
  if (search.tried.size() > Search::kMostTries)
    throw sim::LimitReached(
        "too many operations have unknown outcomes to judge the table; use fewer writers, or have "
        "the program answer \"failed\" where it knows");
  const auto is_booked = [&](OperationId each) { return account[sim::raw(each)]; };
  if (std::ranges::any_of(search.goal, [&](RowId row) {
        return !std::ranges::binary_search(table, row) &&
               (is_booked(row.author) || timeline_.debut_of(row.author) != search.step);
      }))
    return;
  if (table == search.goal && std::ranges::all_of(search.authors, is_booked))
    search.found.insert(account);
  for (const OperationId each : search.candidates) {
    if (is_booked(each) || (search.has_authors_alone && !timeline_.debut_of(each))) continue;
    Account longer = account;
    longer[sim::raw(each)] = true;
    for (const RowIds& changed : effects(each, table, search.step)) {
      if (changed != table || is_owed_[sim::raw(each)]) extend(search, changed, longer);
    }
  }
}

std::optional<Ledger::Search> Ledger::search_for(std::size_t step) const {
  Search search{step, timeline_.steps()[step].rows};
  // Rows that are never seen explain nothing, but for the copies that an upsert makes of them.
  const bool has_copies = std::ranges::adjacent_find(search.goal) != search.goal.end();
  for (std::size_t i = 0; i < history_.operations.size(); ++i) {
    const OperationId each{i};
    const auto debut = timeline_.debut_of(each);
    if (debut == step && !is_under_way(each, step)) return std::nullopt;
    if ((debut && debut != step) || !is_under_way(each, step)) continue;
    const TableOperation::Kind kind = history_[each].kind;
    const RowIds rows = timeline_.index().rows_of(each);
    // An append that shows whole can as well have come last.
    if (debut && kind == TableOperation::Kind::append && std::ranges::includes(search.goal, rows)) {
      search.goal = minus(search.goal, rows);
      search.appends.push_back(each);
      continue;
    }
    if (debut) search.authors.push_back(each);
    if (debut || is_owed_[i] || has_copies || kind == TableOperation::Kind::erase ||
        kind == TableOperation::Kind::overwrite)
      search.candidates.push_back(each);
  }
  return search;
}

bool Ledger::book(std::size_t step) {
  std::optional<Search> planned = search_for(step);
  if (!planned) return false;
  Search& search = *planned;
  std::set<Account> next;
  for (Account account : accounts_) {
    for (const OperationId each : search.appends) account[sim::raw(each)] = true;
    // If the authors will do, another can only help by hiding one that is owed.
    const bool hides_none = std::ranges::none_of(search.candidates, [&](OperationId each) {
      return is_owed_[sim::raw(each)] && !account[sim::raw(each)] && !timeline_.debut_of(each);
    });
    for (const bool has_authors_alone : {true, false}) {
      search.has_authors_alone = has_authors_alone;
      search.tried.clear();
      extend(search, timeline_.steps()[step - 1].rows, account);
      if (hides_none && !search.found.empty()) break;
    }
    next.merge(std::exchange(search.found, {}));
  }
  if (next.empty()) return false;
  accounts_ = std::move(next);
  drop_worse_accounts();
  return true;
}

// It is better to have in hand what is not owed.
void Ledger::drop_worse_accounts() {
  const auto is_no_worse = [&](const Account& one, const Account& other) {
    for (std::size_t i = 0; i < one.size(); ++i) {
      if (one[i] != other[i] && (one[i] || is_owed_[i])) return false;
    }
    return true;
  };
  for (auto account = accounts_.begin(); account != accounts_.end();) {
    const bool is_worse = std::ranges::any_of(accounts_, [&](const Account& other) {
      return &other != &*account && is_no_worse(other, *account);
    });
    account = is_worse ? accounts_.erase(account) : std::next(account);
  }
}

void Ledger::write_off(std::size_t step) {
  for (std::size_t i = 0; i < is_owed_.size(); ++i) {
    const auto debut = timeline_.debut_of(OperationId{i});
    if (is_under_way(OperationId{i}, step) && debut.value_or(step) <= step) is_owed_[i] = false;
  }
}

std::vector<OperationId> Ledger::collect(sim::EventId event) {
  std::vector<OperationId> missing;
  for (std::size_t i = 0; i < is_owed_.size(); ++i) {
    if (!is_owed_[i] || history_.operations[i].answered >= event) continue;
    const auto lacks_it = [i](const Account& account) { return !account[i]; };
    if (!std::ranges::all_of(accounts_, lacks_it)) {
      std::erase_if(accounts_, lacks_it);
      continue;
    }
    missing.push_back(OperationId{i});
    is_owed_[i] = false;
    is_late_[i] = true;
  }
  return missing;
}

}  // namespace revenant::properties
