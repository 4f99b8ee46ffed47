#include "model/csv/null_rule.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "model/data/value_text.h"

namespace revenant::model {
namespace {

constexpr std::size_t kLongestCode = 5;

bool is_placeholder(std::string_view text) {
  constexpr auto kWords = std::to_array<std::string_view>(
      {"n/a", "#n/a", "n.a.", "na", "null", "(null)", "none", "-", "--", "\u2013", "\u2014", "?"});
  return text.size() <= 6 && std::ranges::count(kWords, lower_case(text)) > 0;
}

bool is_code(std::string_view text) {
  return text.size() >= 2 && text.size() <= kLongestCode &&
         text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") == std::string_view::npos;
}

}  // namespace

bool NullRule::is_listed(std::string_view text) const {
  return std::ranges::count(options_.null_words, text) > 0;
}

bool NullRule::see(const CsvField& field, std::size_t column, std::size_t line) {
  const std::string_view text = trimmed(field.text);
  Evidence& evidence = columns_[column];
  if (!field.quoted && field.text == "NA") evidence.na.add(line);
  evidence.has_quotes |= field.quoted && is_code(text);
  if (text.empty() || (!field.quoted && is_listed(text))) return true;
  evidence.has_only_codes = evidence.has_only_codes && is_code(text);
  evidence.longest_code = std::max(evidence.longest_code, text.size());
  if (!options_.infers_nulls || !is_placeholder(text)) return false;
  if (evidence.placeholders.count == 0) evidence.first_placeholder = text;
  evidence.placeholders.add(line);
  return true;
}

void NullRule::settle(const Schema& schema, std::vector<std::string>& notes) {
  if (!options_.infers_nulls) return;
  bool file_has_na_for_null = false;
  for (std::size_t i = 0; i < schema.size(); ++i)
    file_has_na_for_null |= schema[i].type != Type::text && columns_[i].na.count > 0;
  for (std::size_t i = 0; i < schema.size(); ++i) {
    Evidence& evidence = columns_[i];
    const auto note = [&](std::string_view word, const LineTally& lines, std::string_view meaning) {
      notes.push_back(fmt::format(
          R"(in the column "{}", the {} on {} is read as {}; "null_words" changes that)",
          schema[i].name, word, lines.text(), meaning));
    };
    if (schema[i].type != Type::text && evidence.placeholders.count > 0)
      note('"' + evidence.first_placeholder + '"', evidence.placeholders, "NULL");
    if (schema[i].type != Type::text || evidence.na.count == 0 || evidence.has_quotes) continue;
    const bool is_among_codes = evidence.has_only_codes && evidence.longest_code > 0;
    if (file_has_na_for_null && is_among_codes && evidence.longest_code == 2)
      refuse_cell(evidence.na.first, i,
                  R"(NA may be a code here, and means NULL in another column; put it in quotes )"
                  R"(where it is text, or set "null_words" to ["NA"])");
    if (file_has_na_for_null && !is_among_codes) continue;
    evidence.na_is_text = is_among_codes && !file_has_na_for_null;
    note("NA", evidence.na, evidence.na_is_text ? "text, like the other codes" : "NULL");
  }
}

// Only text can be empty or blank, and only quotes keep a word for NULL from meaning that.
bool NullRule::is_null(const CsvField& field, std::size_t column, Type type) const {
  if (type == Type::text)
    return !field.quoted && (field.text.empty() || is_listed(field.text)) &&
           !(columns_[column].na_is_text && field.text == "NA");
  const std::string_view text = trimmed(field.text);
  return text.empty() || (!field.quoted && is_listed(text)) ||
         (options_.infers_nulls && is_placeholder(text));
}

}  // namespace revenant::model
