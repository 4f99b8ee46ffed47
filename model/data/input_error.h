#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

namespace revenant::model {

/// A user's data or SQL is wrong. The message gives the place within that text and the cause;
/// the caller adds which file it was.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  template <class First, class... Rest>
  InputError(fmt::format_string<First, Rest...> text, First&& first, Rest&&... rest)
      : runtime_error(fmt::format(text, std::forward<First>(first), std::forward<Rest>(rest)...)) {}
};

/// An operator or a function was given a type that it does not take.
class TypeMismatch : public InputError {
 public:
  using InputError::InputError;
};

/// A name that is not among `valid`. The caller suggests the nearest.
class UnknownName : public InputError {
 public:
  UnknownName(const std::string& message, std::string given_name,
              std::vector<std::string> valid_names)
      : InputError(message), given(std::move(given_name)), valid(std::move(valid_names)) {}

  std::string given;
  std::vector<std::string> valid;
};

}  // namespace revenant::model
