#include "properties/rows/judges.h"

#include <fmt/core.h>

#include "model/csv/writer.h"
#include "model/data/copy_format.h"
#include "properties/core/row_comparison.h"
#include "properties/core/stored_tables.h"
#include "sim/kernel/hash.h"

namespace revenant::properties {
namespace {

const model::JobEnded* as_success(const model::Fact& fact) {
  const auto* ended = std::get_if<model::JobEnded>(&fact);
  return ended != nullptr && ended->ending == model::JobEnded::Ending::succeeded ? ended : nullptr;
}

/// "2 rows, such as city=Oslo, fare=NULL"
std::string sample_of(std::size_t count, const model::Row& first, const model::Schema& schema) {
  constexpr std::size_t kMostColumnsShown = 6;
  std::string values;
  for (std::size_t i = 0; i < std::min(schema.size(), kMostColumnsShown); ++i)
    values +=
        fmt::format("{}{:.40}={:.40}", i == 0 ? "" : ", ", schema[i].name,
                    model::is_null(first[i]) ? "NULL" : model::csv_line({schema[i]}, {first[i]}));
  return fmt::format("{} {}{}{})", count, count == 1 ? "row (" : "rows (such as ", values,
                     schema.size() > kMostColumnsShown ? ", …" : "");
}

std::string survivors_in(const StoredFiles& old, const model::Schema& schema) {
  const Answer rows = rows_in(old, schema);
  if (!rows) return rows.error();
  return rows->rows == 0 ? ""
                         : fmt::format("readers still see {} that the job was to replace, in {}",
                                       sample_of(rows->rows, rows->row(0), schema),
                                       model::short_name(old.begin()->first));
}

void measure(const model::Column& column, model::ColumnStatistics& measured) {
  for (std::size_t row = 0; row < column.size(); ++row) {
    const model::Value value = column.value(row);
    if (model::is_null(value)) {
      ++measured.nulls;
      continue;
    }
    if (model::compare(value, measured.least) < 0) measured.least = value;
    if (model::is_null(measured.greatest) || model::compare(value, measured.greatest) > 0)
      measured.greatest = value;
  }
}

/// Shows `visit` the visible rows, a few at a time. Returns why a reader fails, or nothing.
std::string for_each_page(const JobView& view,
                          const std::function<void(const model::Page&)>& visit) {
  constexpr std::size_t kRowsAtOnce = 4096;
  const model::Schema& schema = view.write.table.schema;
  const model::Channels every_column = model::first_channels(schema.size());
  for (const auto& [path, file] : view.visible) {
    for (model::CopyReader reader(file.content.view(), schema, every_column); !reader.at_end();) {
      const auto page = reader.next_page(kRowsAtOnce);
      if (!page) return view.read_table().error();
      visit(*page);
    }
  }
  return "";
}

/// The sum of the rows' hashes, which does not depend on their order.
std::uint64_t multiset_hash(const model::Page& rows) {
  std::uint64_t sum = 0;
  for (std::size_t row = 0; row < rows.rows; ++row) {
    std::uint64_t hash = 1;
    for (const model::Column& column : rows.columns) {
      const std::uint64_t value = column.type() == model::Type::text
                                      ? sim::hash_bytes(column.text(row))
                                      : static_cast<std::uint64_t>(column.key_bits(row));
      hash = sim::mix(sim::mix(hash, column.is_null(row) ? 1 : 2), value);
    }
    // Two more rounds, so that the hashes of neighbouring numbers have no relation that a sum
    // keeps.
    sum += sim::mix(sim::mix(hash, 0), 0);
  }
  return sum;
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
  std::size_t count = 0;
  std::uint64_t hash = 0;
  const auto tally = [&](const model::Page& page) {
    count += page.rows;
    hash += multiset_hash(page);
  };
  if (std::string error = for_each_page(view, tally); !error.empty()) return error;
  for (const auto& [path, file] : view.visible) {
    if (std::string wrong = misplacement_in(path, file.content, view.write.table); !wrong.empty())
      return wrong;
  }
  if (std::string old = survivors_in(view.old_files.visible(), view.write.table.schema);
      !old.empty())
    return old;
  // Rows are held and sorted only if they differ, if only by the rounding of a double.
  if (count == expected->rows && hash == multiset_hash(*expected)) return "";
  const Answer& actual = view.read_table();
  const auto [missing, extra] = compare_rows(*expected, *actual);
  const model::Schema& schema = view.write.table.schema;
  if (missing.empty() && extra.empty()) return "";
  std::string message = "readers";
  if (!extra.empty())
    message += " see in excess " + sample_of(extra.size(), actual->row(extra[0]), schema);
  if (!missing.empty())
    message += (extra.empty() ? " miss " : " and miss ") +
               sample_of(missing.size(), expected->row(missing[0]), schema);
  return message;
}

void Stats::on_fact(const model::Fact& fact) {
  const model::JobEnded* ended = as_success(fact);
  if (ended == nullptr || !ended->statistics) return;
  has_statistics_ = true;
  const model::Statistics& reported = *ended->statistics;
  std::size_t rows = 0;
  std::vector<model::ColumnStatistics> columns(view.write.table.schema.size());
  const std::string error = for_each_page(view, [&](const model::Page& page) {
    rows += page.rows;
    for (std::size_t i = 0; i < columns.size(); ++i) measure(page.columns[i], columns[i]);
  });
  if (!error.empty()) return convict("the job reported statistics, and " + error);
  if (reported.rows != rows || reported.files != view.visible.size())
    return convict(
        fmt::format("the job reported rows and files as {} and {}, and readers see {} and {}",
                    reported.rows, reported.files, rows, view.visible.size()));
  for (std::size_t i = 0; i < view.write.table.schema.size(); ++i) {
    const model::ColumnStatistics claimed =
        i < reported.columns.size() ? reported.columns[i] : model::ColumnStatistics{};
    const model::ColumnStatistics& measured = columns[i];
    if (claimed.nulls != measured.nulls || !agree(claimed.least, measured.least) ||
        !agree(claimed.greatest, measured.greatest))
      return convict(
          fmt::format("the NULL count or range that the job reported for \"{}\" is not that of the "
                      "visible rows",
                      view.write.table.schema[i].name));
  }
}

}  // namespace revenant::properties
