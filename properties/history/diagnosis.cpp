// Which property a wrong change of state breaks, and in what words.

#include <algorithm>

#include <fmt/core.h>

#include "properties/history/anomalies.h"

namespace revenant::properties {
namespace {

class Diagnosis {
 public:
  Diagnosis(const Timeline& timeline, const Ledger& ledger, std::size_t step)
      : timeline_(timeline), ledger_(ledger), step_(step) {}

  // Of what happened while nobody could read, only doubled rows are certain enough to blame.
  [[nodiscard]] std::vector<Anomaly> anomalies() const {
    std::vector<Anomaly> all;
    if (!timeline_.steps()[step_].follows_error) all.push_back(chief_anomaly());
    const auto doubled = std::ranges::find_if(added_, [this](RowId row) {
      return std::ranges::count(after_, row) > 1 &&
             history_[row.author].kind != TableOperation::Kind::upsert;
    });
    if (doubled != added_.end() &&
        (all.empty() || (all[0].property != kCommitsOnce && all[0].property != kDurable)))
      all.push_back(twice(doubled->author));
    return all;
  }

 private:
  [[nodiscard]] Anomaly chief_anomaly() const {
    const auto by = timeline_.steps()[step_].state->by;
    std::optional<OperationId> author;
    for (const RowId row : added_) {
      if (!is_first_sight(row)) continue;
      if (has_failed(row.author)) return zombie(row.author);
      if (!author || row.author == by) author = row.author;
    }
    if (author) return of_new_rows(*author);
    // Rows that are there twice are their author's, whoever has published them again.
    for (const RowId row : added_) {
      if (row.author == by || (std::ranges::count(after_, row) > 1 && !is_maintenance(by)))
        return twice(row.author);
    }
    if (!by) return found(kNoZombie, "no operation accounts for a change", {});
    return of_other_change(*by);
  }

  [[nodiscard]] bool has_failed(OperationId operation) const {
    return history_[operation].claim == TableOperation::Claim::failed;
  }

  [[nodiscard]] bool is_maintenance(std::optional<OperationId> operation) const {
    return operation && !history_[*operation].changes_rows();
  }

  [[nodiscard]] bool is_first_sight(RowId row) const {
    return std::ranges::none_of(std::span(timeline_.steps()).first(step_), [&](const auto& step) {
      return std::ranges::binary_search(step.rows, row);
    });
  }

  [[nodiscard]] Anomaly of_new_rows(OperationId author) const {
    const TableOperation& operation = history_[author];
    const Timeline::Step& step = timeline_.steps()[step_];
    if (operation.begun > step.closes) return zombie(author);
    const RowIds own = index_.rows_of(author);
    if (timeline_.debut_of(author) != step_ || !std::ranges::includes(after_, own))
      return torn(author);
    const RowIds replaced = index_.replaced_by(author, before_);
    const RowIds others = minus(added_, own);
    if (std::ranges::count(others, author, &RowId::author) > 0 &&
        (operation.kind != TableOperation::Kind::upsert || replaced.size() <= own.size()))
      return twice(author);
    const bool only_spares = others.empty() && std::ranges::includes(replaced, removed_);
    return only_spares && spares_what_it_saw(author) ? torn(author) : stale(author);
  }

  [[nodiscard]] Anomaly of_other_change(OperationId by) const {
    const TableOperation& operation = history_[by];
    if (!operation.changes_rows()) return found(kDurable, operation.name + " changed the rows", by);
    if (has_failed(by)) return zombie(by);
    if (ledger_.fits(by, step_)) return twice(by);
    if (timeline_.debut_of(by) < step_ && timeline_.debut_of(by) &&
        std::ranges::all_of(removed_, [by](RowId row) { return row.author == by; }) &&
        added_.empty())
      return found(kNoZombie, operation.name + " was withdrawn after readers had seen it", by);
    const bool only_spares =
        added_.empty() && std::ranges::includes(index_.replaced_by(by, before_), removed_);
    return only_spares && (!operation.rows.empty() || spares_what_it_saw(by)) ? torn(by)
                                                                              : stale(by);
  }

  /// Whether it leaves a row that it would have replaced in any state that it could have read.
  [[nodiscard]] bool spares_what_it_saw(OperationId operation) const {
    RowIds spared = minus(index_.replaced_by(operation, before_), removed_);
    for (std::size_t i = timeline_.step_at(history_[operation].begun); i < step_; ++i)
      spared = minus(spared, minus(spared, timeline_.steps()[i].rows));
    return !spared.empty();
  }

  [[nodiscard]] Anomaly zombie(OperationId operation) const {
    return found(kNoZombie,
                 history_[operation].name + (has_failed(operation)
                                                 ? " was reported as failed, and took effect"
                                                 : " took effect before it began"),
                 operation);
  }

  [[nodiscard]] Anomaly twice(OperationId operation) const {
    const bool doubles = std::ranges::any_of(added_, [&](RowId row) {
      return row.author == operation && std::ranges::count(after_, row) > 1;
    });
    const char* harm = doubles          ? ", and doubled its rows"
                       : added_.empty() ? ""
                                        : ", and undid a later change";
    return found(kCommitsOnce, history_[operation].name + " took effect twice" + harm, operation);
  }

  [[nodiscard]] Anomaly torn(OperationId operation) const {
    Anomaly anomaly = found(kAtomic, history_[operation].name + " took effect in part", operation);
    const RowIds& last = timeline_.steps().back().rows;
    anomaly.is_permanent = !std::ranges::includes(last, index_.rows_of(operation)) ||
                           minus(index_.replaced_by(operation, before_), last) !=
                               index_.replaced_by(operation, before_);
    return anomaly;
  }

  [[nodiscard]] Anomaly stale(OperationId operation) const {
    const RowIds lost = minus(removed_, index_.replaced_by(operation, before_));
    const RowIds returned = minus(added_, index_.rows_of(operation));
    const std::string deed = !lost.empty()       ? "lost " + index_.text(lost)
                             : !returned.empty() ? "brought back " + index_.text(returned)
                                                 : "missed a change that came before it";
    return found(kIsolation, history_[operation].name + ' ' + deed, operation);
  }

  [[nodiscard]] Anomaly found(std::string_view property, const std::string& what,
                              std::optional<OperationId> culprit) const {
    const RowIds& last = timeline_.steps().back().rows;
    const bool is_undone =
        minus(added_, minus(last, before_)) == added_ && std::ranges::includes(last, removed_);
    return {property,
            fmt::format("{}\nreaders saw {}\nand then    {}", what, index_.text(before_),
                        index_.text(after_)),
            timeline_.steps()[step_].closes, culprit, !is_undone};
  }

  const Timeline& timeline_;
  const Ledger& ledger_;
  std::size_t step_;
  const TableHistory& history_ = timeline_.history();
  const RowIndex& index_ = timeline_.index();
  const RowIds& before_ = timeline_.steps()[step_ - 1].rows;
  const RowIds& after_ = timeline_.steps()[step_].rows;
  RowIds added_ = minus(after_, before_);
  RowIds removed_ = minus(before_, after_);
};

}  // namespace

std::vector<Anomaly> diagnose(const Timeline& timeline, const Ledger& ledger, std::size_t step) {
  return Diagnosis(timeline, ledger, step).anomalies();
}

}  // namespace revenant::properties
