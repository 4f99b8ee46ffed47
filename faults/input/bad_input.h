#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

namespace revenant::faults {

/// Something that the user gave is wrong. The message names the place and the cause.
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  template <class First, class... Rest>
  BadInput(fmt::format_string<First, Rest...> text, First&& first, Rest&&... rest)
      : runtime_error(fmt::format(text, std::forward<First>(first), std::forward<Rest>(rest)...)) {}
};

/// The one of `valid` that is nearest to `given`, if any is near.
[[nodiscard]] std::optional<std::string> nearest_name(std::string_view given,
                                                      const std::vector<std::string>& valid);

/// `did you mean "x"?` for the name nearest to `given`, or the valid names if none is near.
[[nodiscard]] std::string suggest_name(std::string_view given,
                                       const std::vector<std::string>& valid);

}  // namespace revenant::faults
