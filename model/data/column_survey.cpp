#include "model/data/column_survey.h"

#include <algorithm>

#include <fmt/core.h>

namespace revenant::model {

ColumnSurvey::ColumnSurvey(const CsvOptions& options) {
  using enum Notation;
  // A user who says that the comma is the decimal mark means 1.234 as a thousand and more.
  if (options.numbers == decimal_comma) candidates_.push_back({decimal_comma});
  candidates_.push_back({plain});
  if (options.numbers != decimal_comma) candidates_.push_back({decimal_point});
  if (!options.numbers) candidates_.push_back({decimal_comma});
  for (const Notation order : {day_first, month_first}) {
    if (options.dates.value_or(order) == order) candidates_.push_back({order});
  }
}

void ColumnSurvey::see(const std::string& text, std::size_t line) {
  const Candidate* previous = nullptr;
  for (Candidate& candidate : candidates_) {
    if (candidate.inference.can_only_be_text()) continue;
    candidate.plain = to_plain(candidate.notation, text);
    candidate.inference.see(candidate.plain.value_or("?"));
    const bool is_second_of_pair =
        previous != nullptr && previous->notation == rival_of(candidate.notation);
    auto& disputed = is_for_numbers(candidate.notation) ? disputed_number_ : disputed_date_;
    if (is_second_of_pair && !disputed && previous->plain != candidate.plain)
      disputed = {text, line};
    previous = &candidate;
  }
  if (reads_naturally_as(Type::float8, text)) {
    ++numbers_;
  } else if (words_++ == 0) {
    first_word_ = {text, line};
  }
}

ColumnSurvey::Reading ColumnSurvey::reading() const {
  for (const Candidate& candidate : candidates_) {
    const Type type = candidate.inference.type();
    if (candidate.notation == Notation::plain ? type != Type::text : fits(candidate.notation))
      return {candidate.notation, type};
  }
  return {};
}

std::optional<ColumnSurvey::Witness> ColumnSurvey::ambiguity() const {
  const Notation chosen = reading().notation;
  if (chosen == Notation::plain || proves(chosen)) return std::nullopt;
  return is_for_numbers(chosen) ? disputed_number_ : disputed_date_;
}

bool ColumnSurvey::proves(Notation notation) const {
  return fits(notation) && !fits(rival_of(notation));
}

bool ColumnSurvey::fits(Notation notation) const {
  return std::any_of(candidates_.begin(), candidates_.end(), [&](const Candidate& candidate) {
    const Type type = candidate.inference.type();
    const bool is_time = type == Type::date || type == Type::timestamp;
    return candidate.notation == notation &&
           (is_for_numbers(notation) ? is_numeric(type) : is_time);
  });
}

std::string ColumnSurvey::why_text() const {
  if (reading().type != Type::text || numbers_ < words_) return "";
  return first_word_ ? fmt::format("line {} has \"{:.40}\"", first_word_->line, first_word_->text)
                     : "it has no numbers";
}

}  // namespace revenant::model
