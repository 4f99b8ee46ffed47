#include "properties/rows/judges.h"

#include <fmt/core.h>

#include "model/csv/writer.h"
#include "properties/core/row_comparison.h"
#include "properties/core/stored_tables.h"

namespace revenant::properties {
namespace {

const model::JobEnded* as_success(const model::Fact& fact) {
  const auto* ended = std::get_if<model::JobEnded>(&fact);
  return ended != nullptr && ended->ending == model::JobEnded::Ending::succeeded ? ended : nullptr;
}

std::string sample_of(const std::vector<const model::Row*>& rows, const model::Schema& schema) {
  const std::string first = model::csv_line(schema, *rows.front());
  return fmt::format("{} {} ({:.80}{})", rows.size(), rows.size() == 1 ? "row" : "rows",
                     first.empty() ? "NULL" : first, rows.size() == 1 ? "" : " …");
}

std::string survivors_in(const StoredFiles& old, const model::Schema& schema) {
  const Answer rows = rows_in(old, schema);
  if (!rows) return rows.error();
  const RowDifference all = compare_rows({}, *rows);
  return all.extra.empty()
             ? ""
             : fmt::format("readers still see {} that the job was to replace, in {}",
                           sample_of(all.extra, schema), model::short_name(old.begin()->first));
}

model::ColumnStatistics measure_column(const std::vector<model::Row>& rows, std::size_t column) {
  model::ColumnStatistics measured;
  for (const model::Row& row : rows) {
    const model::Value& value = row[column];
    if (model::is_null(value)) {
      ++measured.nulls;
      continue;
    }
    if (model::compare(value, measured.least) < 0) measured.least = value;
    if (model::is_null(measured.greatest) || model::compare(value, measured.greatest) > 0)
      measured.greatest = value;
  }
  return measured;
}

}  // namespace

void Rows::on_fact(const model::Fact& fact) {
  if (as_success(fact) != nullptr) compare(now());
}

void Rows::on_change(const sim::StoreChange& /*change*/, bool visible) {
  if ((visible || view.old_files.have_just_changed()) && view.succeeded)
    last_change_since_success_ = now();
}

void Rows::on_end() {
  if (last_change_since_success_) compare(*last_change_since_success_);
}

void Rows::compare(sim::EventId event) {
  if (std::string wrong = discrepancy(); !wrong.empty())
    convict_at(event, std::move(wrong), sim::Stamp::none);
}

std::string Rows::discrepancy() const {
  const Answer& expected = view.obligation.answer;
  if (!expected) return "the job succeeded, but its query must fail: " + expected.error();
  const Answer& actual = view.read_table();
  if (!actual) return actual.error();
  for (const auto& [path, file] : view.visible) {
    if (std::string wrong = misplacement_in(path, file.content, view.write.table); !wrong.empty())
      return wrong;
  }
  if (std::string old = survivors_in(view.old_files.visible(), view.write.table.schema);
      !old.empty())
    return old;
  const auto [missing, extra] = compare_rows(*expected, *actual);
  const model::Schema& schema = view.write.table.schema;
  if (missing.empty() && extra.empty()) return "";
  std::string message = "readers";
  if (!extra.empty()) message += " see in excess " + sample_of(extra, schema);
  if (!missing.empty())
    message += (extra.empty() ? " miss " : " and miss ") + sample_of(missing, schema);
  return message;
}

void Stats::on_fact(const model::Fact& fact) {
  const model::JobEnded* ended = as_success(fact);
  if (ended == nullptr || !ended->statistics) return;
  has_statistics_ = true;
  const model::Statistics& reported = *ended->statistics;
  const Answer& rows = view.read_table();
  if (!rows) return convict("the job reported statistics, and " + rows.error());
  if (reported.rows != rows->size() || reported.files != view.visible.size())
    return convict(
        fmt::format("the job reported rows and files as {} and {}, and readers see {} and {}",
                    reported.rows, reported.files, rows->size(), view.visible.size()));
  for (std::size_t i = 0; i < view.write.table.schema.size(); ++i) {
    const model::ColumnStatistics claimed =
        i < reported.columns.size() ? reported.columns[i] : model::ColumnStatistics{};
    const model::ColumnStatistics measured = measure_column(*rows, i);
    if (claimed.nulls != measured.nulls || !agree(claimed.least, measured.least) ||
        !agree(claimed.greatest, measured.greatest))
      return convict(
          fmt::format("the NULL count or range that the job reported for \"{}\" is not that of the "
                      "visible rows",
                      view.write.table.schema[i].name));
  }
}

}  // namespace revenant::properties
