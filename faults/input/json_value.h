#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "faults/input/json_document.h"
#include "sim/kernel/time.h"

namespace revenant::faults {

/// Strict access to one value of a document. Whatever is missing, unknown, out of range or of the
/// wrong type throws `BadInput` with the file, line and key.
class JsonValue {
 public:
  using Names = std::vector<std::string>;

  explicit JsonValue(const JsonDocument& document)
      : document_(&document), json_(&document.root()) {}

  [[noreturn]] void refuse(std::string_view cause) const;
  template <class First, class... Rest>
  [[noreturn]] void refuse(fmt::format_string<First, Rest...> cause, First&& first,
                           Rest&&... rest) const {
    refuse(fmt::format(cause, std::forward<First>(first), std::forward<Rest>(rest)...));
  }

  /// Refuses `given` as an unknown `what`, and suggests the nearest of `valid`.
  [[noreturn]] void refuse_name(std::string_view what, std::string_view given,
                                const Names& valid) const;

  [[nodiscard]] const Json& json() const { return *json_; }
  [[nodiscard]] const std::string& key() const { return key_; }
  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] bool is_object() const;

  [[nodiscard]] std::string text() const;
  /// Text as it is, and a number or a boolean as it is written.
  [[nodiscard]] std::string scalar_text() const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
  [[nodiscard]] std::uint64_t natural() const;
  [[nodiscard]] double number(double least, double most) const;
  [[nodiscard]] sim::Duration duration(sim::Duration least = {},
                                       sim::Duration most = sim::kLongestDuration) const;

  /// The position of this text among `names`, each of which is a `what`.
  template <class Range>
  [[nodiscard]] std::size_t one_of(std::string_view what, const Range& names) const {
    return position_in(what, Names(names.begin(), names.end()));
  }

  [[nodiscard]] std::vector<JsonValue> items() const;

  /// The items of a list, or else this value alone.
  [[nodiscard]] std::vector<JsonValue> one_or_many() const;

  [[nodiscard]] std::vector<JsonValue> members() const;
  [[nodiscard]] std::optional<JsonValue> find(std::string_view key) const;
  [[nodiscard]] JsonValue at(std::string_view key) const;
  void allow_only(const Names& keys) const;

 private:
  [[nodiscard]] JsonValue nested(const Json& json, std::string path, std::string key = {}) const;
  [[nodiscard]] std::size_t position_in(std::string_view what, const Names& names) const;
  void expect(bool holds, std::string_view expected) const;

  const JsonDocument* document_;
  const Json* json_;
  std::string path_;
  std::string key_;
};

}  // namespace revenant::faults
