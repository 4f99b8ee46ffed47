#include "model/data/value_text.h"
#include "properties/core/row_comparison.h"
#include "properties/core/stored_tables.h"
#include "properties/details/details.h"

namespace revenant::properties {
namespace {

constexpr std::size_t kRowsShown = 100;

void add_to_sample(const model::Page& rows, std::size_t row, WrongRows::Sample& sample) {
  if (++sample.count > kRowsShown) return;
  std::vector<std::string>& values = sample.first.emplace_back();
  for (const model::Column& column : rows.columns)
    values.push_back(column.is_null(row) ? "NULL"
                                         : model::format_value(column.type(), column.value(row)));
}

class WrongRowCollector final : public Judge {
 public:
  WrongRowCollector(const JobView& shared_view, std::vector<WrongRows>& wrong)
      : Judge(shared_view), wrong_(wrong) {}

  void on_new_state() override {
    if (!first_ && (view.succeeded || view.aborted))
      first_ = compare("for a while after the job had ended", view.succeeded);
  }

  // A job that was reported both ways owes both, so one of them stays broken.
  void on_end() override {
    constexpr const char* kForGood = "permanently";
    auto last = compare(kForGood, view.succeeded);
    if (!last && view.succeeded && view.aborted) last = compare(kForGood, false);
    if (last) first_ = std::move(last);
    if (first_) wrong_.push_back(std::move(*first_));
  }

 private:
  [[nodiscard]] std::optional<WrongRows> compare(const char* when, bool as_success) const {
    const model::Schema& schema = view.write.table.schema;
    WrongRows found{view.write.table.name, when};
    const Answer& actual = view.read_table();
    if (!actual) {
      found.unreadable = actual.error();
      return found;
    }
    const model::Page none = model::Page::empty(schema);
    const Answer& answer = view.obligation.answer;
    const model::Page& owed = as_success && answer ? *answer : none;
    const auto [missing, extra] = compare_rows(owed, *actual);
    for (const model::RowIndex row : missing) add_to_sample(owed, row, found.missing);
    for (const model::RowIndex row : extra) add_to_sample(*actual, row, found.extra);
    // An overwrite owes that the old rows are gone if it has succeeded, and there if not.
    const model::Page old =
        rows_in(as_success ? view.old_files.visible() : view.old_files.missing(), schema)
            .value_or(none);
    for (std::size_t row = 0; row < old.rows; ++row)
      add_to_sample(old, row, as_success ? found.extra : found.missing);
    if (found.missing.count + found.extra.count == 0) return std::nullopt;
    if (!as_success)
      found.when +=
          view.aborted
              ? "; the job was reported as aborted, so it should have changed no row"
              : "; the job never reported success, so this compares with the rows from before it";
    found.columns = model::names_of(schema);
    return found;
  }

  std::vector<WrongRows>& wrong_;
  std::optional<WrongRows> first_;
};

}  // namespace

Property wrong_row_collector(std::vector<WrongRows>& wrong) {
  return {.name = "the rows", .make_judge = [&wrong](const JobView& view) {
            return std::make_unique<WrongRowCollector>(view, wrong);
          }};
}

}  // namespace revenant::properties
