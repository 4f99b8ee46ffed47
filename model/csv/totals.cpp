#include "model/csv/totals.h"

#include <algorithm>
#include <array>

#include "model/data/value_text.h"

namespace revenant::model {
namespace {

enum class Label : std::uint8_t {
  none,
  loose,  ///< "Oslo total", and also "Total Recall".
  exact,  ///< "Grand total:"
};

Label label_of(const CsvRecord& record) {
  constexpr std::size_t kLongestLabel = 60;
  constexpr auto kWords = std::to_array<std::string_view>(
      {"total", "totals", "subtotal", "summe", "gesamt", "totaal", "totale", "Итого", "合计"});
  const auto filled = std::ranges::find_if(
      record, [](const CsvField& field) { return !trimmed(field.text).empty(); });
  if (filled == record.end() || filled->text.size() > kLongestLabel) return Label::none;
  const std::string label = lower_case(trimmed(filled->text));
  const std::string_view words = std::string_view(label).substr(0, label.find(':'));
  const auto is_word = [&](std::string_view word) { return std::ranges::count(kWords, word) > 0; };
  if (is_word(words) || words == "sum" || words == "grand total") return Label::exact;
  return is_word(words.substr(0, words.find(' '))) || is_word(words.substr(words.rfind(' ') + 1))
             ? Label::loose
             : Label::none;
}

struct CsvNumber {
  std::size_t column = 0;
  double value = 0;
  double rounding = 0;  ///< A total is often shown rounded, to the digits that it has.
};

std::vector<CsvNumber> numbers_in(const CsvRecord& record,
                                  const std::vector<ColumnSurvey::Reading>& readings) {
  std::vector<CsvNumber> numbers;
  for (std::size_t i = 0; i < record.size(); ++i) {
    if (!is_numeric(readings[i].type)) continue;
    const std::string plain = to_plain(readings[i].notation, record[i].text).value_or("");
    const auto number = parse_value(Type::float8, plain);
    if (!number) continue;
    const std::size_t point = plain.find('.');
    const auto digits = point == std::string::npos ? 0 : static_cast<int>(plain.size() - point - 1);
    numbers.push_back({i, std::get<double>(*number), 0.5 * std::pow(10.0, -digits)});
  }
  return numbers;
}

/// The sums of some rows, by column.
struct ColumnSums {
  std::vector<double> sums;
  std::size_t rows = 0;

  void add(const std::vector<CsvNumber>& numbers) {
    for (const CsvNumber& number : numbers) sums[number.column] += number.value;
    ++rows;
  }

  /// Beside an exact label, other columns may hold averages.
  [[nodiscard]] bool are_in(const std::vector<CsvNumber>& numbers, Label label) const {
    const auto is_sum = [&](const CsvNumber& number) {
      const double sum = sums[number.column];
      return std::abs(number.value - sum) <= number.rounding + 1e-12 * std::abs(sum);
    };
    return std::ranges::any_of(numbers,
                               [&](const auto& each) { return each.value != 0 && is_sum(each); }) &&
           (label == Label::exact || std::ranges::all_of(numbers, is_sum));
  }
};

}  // namespace

bool is_labelled_total(const CsvRecord& record) { return label_of(record) != Label::none; }

std::set<std::size_t> find_totals(CsvRows rows, const std::vector<ColumnSurvey::Reading>& readings,
                                  std::vector<std::string>& notes) {
  std::set<std::size_t> totals;
  LineTally skipped;
  LineTally kept;
  const ColumnSums nothing{std::vector<double>(readings.size())};
  ColumnSums whole = nothing;
  ColumnSums section = nothing;
  for (CsvRecord record; rows.next(record);) {
    const std::vector<CsvNumber> numbers = numbers_in(record, readings);
    const Label label = label_of(record);
    // A row may equal the one above it by chance.
    if (label != Label::none && whole.rows > 1 &&
        (whole.are_in(numbers, label) || section.are_in(numbers, label))) {
      skipped.add(rows.line());
      totals.insert(rows.line());
      section = nothing;
      continue;
    }
    if (label != Label::none) kept.add(rows.line());
    whole.add(numbers);
    section.add(numbers);
  }
  if (skipped.count > 0)
    notes.push_back(
        skipped.text() +
        R"( is a total of the rows above, and is skipped; with "last_line" it is kept)");
  if (kept.count > 0)
    notes.push_back(
        kept.text() +
        R"( is labelled as a total, but is read as data, since it is no sum of several )"
        R"(rows above it; "last_line" can end the table earlier)");
  return totals;
}

}  // namespace revenant::model
