#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/csv/notation.h"

namespace revenant::model {

/// What a user says about a CSV file. Whatever is left out is detected.
struct CsvOptions {
  Schema types{};
  std::optional<char> delimiter{};
  std::optional<std::size_t> header_line{};  ///< From 1.
  std::optional<std::size_t> last_line{};    ///< With it, no row is taken for a total.
  std::vector<std::string> null_words{"NA", "NULL", "\\N"};
  bool infers_nulls = true;  ///< See `NullRule`.
  std::optional<Notation> numbers{};
  std::optional<Notation> dates{};
  std::string encoding = "UTF-8";  ///< This one is never detected: see `to_utf8`.
};

struct CsvDialect {
  char delimiter = ',';
  std::size_t header_line = 1;
  bool skips_title = false;  ///< Without having been told to.
};

/// Judges by the first lines. The delimiter is the one that a "sep=" line names, or that gives the
/// most lines one width. Lines above the header are titles if they fill far fewer fields than it.
[[nodiscard]] CsvDialect detect_dialect(std::string_view text, const CsvOptions& options);

}  // namespace revenant::model
