#include "model/csv/column_survey.h"

#include <arpa/inet.h>
#include <fmt/core.h>

#include "model/data/value_text.h"

namespace revenant::model {

void ColumnSurvey::see(const std::string& text, std::size_t line) {
  in_addr address{};
  has_only_addresses_ =
      has_only_addresses_ && inet_pton(AF_INET, std::string(trimmed(text)).c_str(), &address) == 1;
  seen_comma_ = seen_comma_ || text.find(',') != std::string::npos;
  for (Candidate& candidate : candidates_) {
    if (candidate.misfit) continue;
    candidate.plain = to_plain(candidate.notation, text);
    candidate.inference.see(candidate.plain.value_or("?"));
    if (candidate.inference.can_only_be_text()) candidate.misfit = {text, line};
  }
  for (Candidate& candidate : candidates_) {
    if (!candidate.disputed && candidate.plain != of(rival_of(candidate.notation)).plain)
      candidate.disputed = {text, line};
  }
  if (reads_naturally_as(Type::float8, text) || reads_naturally_as(Type::timestamp, text)) {
    ++numbers_;
  } else if (words_++ == 0) {
    first_word_ = {text, line};
  }
}

ColumnSurvey::Reading ColumnSurvey::reading(const CsvOptions& options) const {
  using enum Notation;
  const auto in = [&](Notation notation) {
    return Reading{notation, of(notation).inference.type()};
  };
  // Where the comma is the decimal mark, 1.234 is a thousand and more.
  if (options.numbers == decimal_comma && fits(decimal_comma)) return in(decimal_comma);
  if (in(plain).type != Type::text) return in(plain);
  if (fits(decimal_point)) return in(decimal_point);
  if (proves(decimal_comma)) return in(decimal_comma);
  const Notation order = options.dates.value_or(day_first);
  if (fits(order)) return in(order);
  return fits(rival_of(order)) ? in(rival_of(order)) : Reading{};
}

// Dots alone prove nothing: 192.168.100.200 is no number.
bool ColumnSurvey::proves(Notation notation) const {
  return fits(notation) && !fits(rival_of(notation)) &&
         (notation != Notation::decimal_comma || seen_comma_);
}

std::optional<ColumnSurvey::Witness> ColumnSurvey::ambiguity(Notation notation) const {
  return fits(rival_of(notation)) ? of(notation).disputed : std::nullopt;
}

std::string ColumnSurvey::why_text() const {
  if (numbers_ < words_) return "";
  const std::optional<Witness>& culprit = first_word_ ? first_word_ : misfit(Notation::plain);
  return culprit ? fmt::format("line {} has \"{:.40}\"", culprit->line, culprit->text)
                 : "it has no numbers";
}

bool ColumnSurvey::fits(Notation notation) const {
  const Type type = of(notation).inference.type();
  return is_for_numbers(notation) ? is_numeric(type)
                                  : type == Type::date || type == Type::timestamp;
}

}  // namespace revenant::model
