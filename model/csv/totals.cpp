#include "model/csv/totals.h"

#include <algorithm>
#include <array>

#include "model/data/value_text.h"

namespace revenant::model {
namespace {

struct RunningSum {
  double whole = 0;
  double section = 0;
};

/// A total is often shown rounded, to the digits that it has.
bool is_rounding_of(const std::string& shown, double value, double sum) {
  const std::size_t point = shown.find('.');
  const auto digits = point == std::string::npos ? 0 : static_cast<int>(shown.size() - point - 1);
  return std::abs(value - sum) <= 0.5 * std::pow(10.0, -digits) + 1e-12 * std::abs(sum);
}

}  // namespace

bool is_labelled_total(const CsvRecord& record) {
  constexpr std::size_t kLongestLabel = 60;
  constexpr auto kWords =
      std::to_array<std::string_view>({"total", "totals", "subtotal", "sum", "summe", "gesamt",
                                       "totaal", "totale", "Итого", "合计"});
  const auto filled = std::ranges::find_if(
      record, [](const CsvField& field) { return !trimmed(field.text).empty(); });
  if (filled == record.end() || filled->text.size() > kLongestLabel) return false;
  const std::string label = lower_case(trimmed(filled->text));
  const std::string_view words = std::string_view(label).substr(0, label.find(':'));
  return std::ranges::count(kWords, words.substr(0, words.find(' '))) > 0 ||
         std::ranges::count(kWords, words.substr(words.rfind(' ') + 1)) > 0;
}

std::set<std::size_t> find_totals(CsvRows rows, const std::vector<ColumnSurvey::Reading>& readings,
                                  std::vector<std::string>& notes) {
  std::set<std::size_t> totals;
  LineTally skipped;
  LineTally kept;
  std::vector<RunningSum> sums(readings.size());
  std::size_t rows_above = 0;
  for (CsvRecord record; rows.next(record);) {
    const bool is_labelled = rows_above > 0 && is_labelled_total(record);
    bool adds_up = false;
    std::vector<double> values(record.size());
    for (std::size_t i = 0; i < record.size(); ++i) {
      if (!is_numeric(readings[i].type)) continue;
      const std::string plain = to_plain(readings[i].notation, record[i].text).value_or("");
      const auto number = parse_value(Type::float8, plain);
      if (!number) continue;
      values[i] = std::get<double>(*number);
      adds_up |= is_labelled && values[i] != 0 &&
                 (is_rounding_of(plain, values[i], sums[i].whole) ||
                  is_rounding_of(plain, values[i], sums[i].section));
    }
    if (is_labelled) (adds_up ? skipped : kept).add(rows.line());
    if (adds_up) totals.insert(rows.line());
    for (std::size_t i = 0; i < record.size(); ++i)
      sums[i] = adds_up ? RunningSum{sums[i].whole}
                        : RunningSum{sums[i].whole + values[i], sums[i].section + values[i]};
    ++rows_above;
  }
  if (skipped.count > 0)
    notes.push_back(
        skipped.text() +
        R"( is a total of the rows above, and is skipped; with "last_line" it is kept)");
  if (kept.count > 0)
    notes.push_back(kept.text() +
                    R"( is labelled as a total but has no column's sum, and is read as data; )"
                    R"("last_line" can end the table above it)");
  return totals;
}

}  // namespace revenant::model
