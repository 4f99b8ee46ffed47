#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <regex.h>

namespace revenant::scenarios {

/// Names one actor's keys so that they are the same in every run: each random part becomes "{1}",
/// "{2}" and so on, in the order of first use.
///
/// A part is random if it is a UUID, 8 or more hex digits, or 16 or more letters and digits, with
/// no letter or digit next to it. A number that starts with four zeros is a counter, and is not.
/// Folders that are named by the first digits of a hash belong to it.
class KeyNames {
 public:
  /// What `pattern`, a POSIX extended regular expression, matches is random too. Throws
  /// `std::invalid_argument` if it is not one.
  explicit KeyNames(const std::string& pattern = "");

  /// Printable ASCII without spaces, and so fit for a scope's label.
  [[nodiscard]] std::string name(const std::string& key);

  /// The same, but a part that has no number yet gets none, and is "{}".
  [[nodiscard]] std::string shape(const std::string& key) const;

 private:
  struct Span {
    std::size_t start = 0;
    std::size_t length = 0;
  };

  static void take_in_fan_out(const std::string& key, Span& part);
  [[nodiscard]] std::vector<Span> random_parts(const std::string& key) const;

  std::shared_ptr<regex_t> pattern_;
  std::map<std::string, std::size_t> numbers_;
};

}  // namespace revenant::scenarios
