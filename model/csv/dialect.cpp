#include "model/csv/dialect.h"

#include <algorithm>
#include <map>

#include "model/csv/scanner.h"
#include "model/data/input_error.h"
#include "model/data/value_text.h"

namespace revenant::model {
namespace {

constexpr std::size_t kSampledRecords = 50;

struct RecordShape {
  std::size_t line = 0;
  std::size_t width = 0;
  std::size_t filled = 0;
  bool starts_filled = false;
  bool has_number = false;
};

/// The shapes of the first records from `first_line` on that are not empty.
std::vector<RecordShape> sample_shapes(std::string_view text, char delimiter,
                                       std::size_t first_line) {
  std::vector<RecordShape> shapes;
  CsvScanner scanner(text, delimiter, first_line);
  try {
    for (CsvRecord record; shapes.size() < kSampledRecords && scanner.next(record);) {
      RecordShape shape{scanner.line(), record.size(), 0, !trimmed(record[0].text).empty()};
      for (const CsvField& field : record) {
        shape.filled += trimmed(field.text).empty() ? 0U : 1U;
        shape.has_number = shape.has_number || parse_value(Type::float8, field.text);
      }
      if (shape.filled > 0) shapes.push_back(shape);
    }
  } catch (const InputError&) {
    // The quotes make no sense with this delimiter. If it is chosen anyway, the reader says so.
  }
  return shapes;
}

/// The commonest width, after how many records have it. The first record counts a little more.
std::pair<std::size_t, std::size_t> usual_width(const std::vector<RecordShape>& shapes) {
  std::map<std::size_t, std::size_t> votes;
  for (const RecordShape& shape : shapes) votes[shape.width] += &shape == shapes.data() ? 3U : 2U;
  std::pair<std::size_t, std::size_t> best{0, 1};
  for (const auto& [width, count] : votes) {
    if (width > 1) best = std::max(best, {count, width});
  }
  return best;
}

/// The line of a header that stands below titles. Skipping a true header would lose a row, so the
/// later one must be set off by an empty line, have numbers below it, or follow a title that a
/// spreadsheet has padded with empty fields.
std::optional<std::size_t> find_header(const std::vector<RecordShape>& shapes) {
  const std::size_t width = usual_width(shapes).second;
  const auto is_title = [&](const RecordShape& shape) {
    return shape.starts_filled && (shape.filled == 1 || shape.filled + 1 < width);
  };
  const auto header = std::ranges::find_if_not(shapes, is_title);
  if (header == shapes.begin() || header == shapes.end() || header->filled != width ||
      header->has_number)
    return std::nullopt;
  const RecordShape& title = *std::prev(header);
  const bool set_off =
      header->line > title.line + 1 || (title.width == width && title.filled + 1 < width);
  const bool above_numbers =
      std::any_of(header, shapes.end(), [](const RecordShape& shape) { return shape.has_number; });
  return set_off || above_numbers ? std::optional(header->line) : std::nullopt;
}

}  // namespace

CsvDialect detect_dialect(std::string_view text, const CsvOptions& options) {
  const std::string_view first_line = text.substr(0, text.find_first_of("\r\n"));
  const bool has_sep_line = first_line.size() == 5 && first_line.starts_with("sep=");
  const std::size_t start = options.header_line.value_or(has_sep_line ? 2 : 1);
  std::string candidates = has_sep_line ? std::string(1, first_line.back()) : "\t;|,";
  if (options.delimiter) candidates = *options.delimiter;

  // The comma comes last and loses a tie, since it is the likeliest to stand in every line's text.
  CsvDialect dialect{candidates.back(), start};
  std::pair<std::size_t, std::size_t> best{0, 1};
  for (const char delimiter : candidates) {
    const auto shapes = sample_shapes(text, delimiter, start);
    const auto [votes, width] = usual_width(shapes);
    const auto header = options.header_line ? std::nullopt : find_header(shapes);
    // A letter that does not split the header is part of the values.
    const bool splits_header =
        !shapes.empty() && (shapes.front().width > 1 || (header && votes > shapes.size()));
    if (!splits_header || std::pair(votes, width) <= best) continue;
    best = {votes, width};
    dialect = {delimiter, header.value_or(start), header.has_value()};
  }
  return dialect;
}

}  // namespace revenant::model
