#include "model/data/value_text.h"
#include "properties/core/row_comparison.h"
#include "properties/core/stored_tables.h"
#include "properties/details/details.h"

namespace revenant::properties {
namespace {

constexpr std::size_t kRowsShown = 100;

WrongRows::Sample first_of(const std::vector<const model::Row*>& rows,
                           const model::Schema& schema) {
  WrongRows::Sample sample{rows.size()};
  for (const model::Row* row : std::span(rows).first(std::min(rows.size(), kRowsShown))) {
    std::vector<std::string>& values = sample.first.emplace_back();
    for (std::size_t i = 0; i < schema.size(); ++i)
      values.push_back(model::is_null((*row)[i]) ? "NULL"
                                                 : model::format_value(schema[i].type, (*row)[i]));
  }
  return sample;
}

class WrongRowCollector final : public Judge {
 public:
  WrongRowCollector(const JobView& shared_view, std::vector<WrongRows>& wrong)
      : Judge(shared_view), wrong_(wrong) {}

  void on_new_state() override {
    if (!first_ && (view.succeeded || view.aborted))
      first_ = compare("for a while after the job had ended");
  }

  void on_end() override {
    if (auto last = compare("at the end of the run")) first_ = std::move(last);
    if (first_) wrong_.push_back(std::move(*first_));
  }

 private:
  [[nodiscard]] std::optional<WrongRows> compare(const char* when) const {
    const model::Schema& schema = view.write.table.schema;
    WrongRows found{view.write.table.name, when};
    const Answer& actual = view.read_table();
    if (!actual) {
      found.unreadable = actual.error();
      return found;
    }
    const std::vector<model::Row> none;
    const Answer& answer = view.obligation.answer;
    auto [missing, extra] = compare_rows(view.succeeded && answer ? *answer : none, *actual);
    // An overwrite owes that the old rows are gone if it has succeeded, and there if not.
    const auto old =
        rows_in(view.succeeded ? view.old_files.visible() : view.old_files.missing(), schema)
            .value_or(none);
    for (const model::Row& row : old) (view.succeeded ? extra : missing).push_back(&row);
    if (missing.empty() && extra.empty()) return std::nullopt;
    if (!view.succeeded) found.when += "; the job did not succeed, so it should have changed none";
    for (const auto& column : schema) found.columns.push_back(column.name);
    found.missing = first_of(missing, schema);
    found.extra = first_of(extra, schema);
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
