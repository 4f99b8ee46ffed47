#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace revenant::reports {

/// `text` with every control character but the line break spelled out, so that names and values
/// from a user's files cannot steer a terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// `word` as it is typed at a shell. One with control characters needs `$'…'`, which dash lacks.
[[nodiscard]] std::string shell_word(std::string_view word);

/// "12,345"
[[nodiscard]] std::string with_commas(std::uint64_t number);

/// "1 run", "12,345 runs"
[[nodiscard]] std::string counted(std::uint64_t number, std::string_view noun);

/// `label`, then `items` with commas between them, in lines of at most 100 columns.
[[nodiscard]] std::string labelled_list(std::string_view label,
                                        const std::vector<std::string>& items);

/// `text` with `margin` before each of its lines but the first.
[[nodiscard]] std::string hanging(std::string_view text, std::string_view margin);

}  // namespace revenant::reports
