#pragma once

#include <charconv>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/kernel/bytes.h"

namespace revenant::scenarios {

/// A whole request, as a program sent it.
struct ReceivedRequest {
  using Fields = std::map<std::string, std::string, std::less<>>;
  static constexpr std::size_t kLargestBody = std::size_t{256} << 20U;

  std::string method;
  std::string path{};  ///< Decoded, like the query.
  Fields query{};
  Fields headers{};  ///< By their names in lower case.
  std::string body{};
  bool is_too_large = false;  ///< If so, the body is dropped.

  [[nodiscard]] bool only_reads() const { return method == "GET" || method == "HEAD"; }
  [[nodiscard]] std::optional<std::string> parameter(std::string_view name) const {
    return field(query, name);
  }
  [[nodiscard]] std::optional<std::string> header(std::string_view name) const {
    return field(headers, name);
  }

 private:
  static std::optional<std::string> field(const Fields& fields, std::string_view name) {
    const auto found = fields.find(name);
    return found == fields.end() ? std::nullopt : std::optional(found->second);
  }
};

struct ServedResponse {
  unsigned status = 200;
  std::vector<std::pair<std::string, std::string>> headers{};
  sim::Bytes body{};
  /// The Content-Length, if not the body's. Unless it answers HEAD, the connection then breaks.
  std::optional<std::size_t> promised{};
  bool hangs_up = false;       ///< The connection is closed in place of all that.
  bool fails_in_body = false;  ///< The body is an error, although the status is 200.

  /// Whether an SDK or its user would send the request again.
  [[nodiscard]] bool invites_retry(std::string_view method) const {
    return hangs_up || fails_in_body || status == 409 || (status >= 500 && status != 501) ||
           (method != "HEAD" && promised > body.size());
  }
};

/// The number in a header or a parameter, if it is one.
[[nodiscard]] inline std::optional<std::size_t> size_in(std::string_view text) {
  std::size_t size = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), size);
  return error == std::errc{} && end == text.end() ? std::optional(size) : std::nullopt;
}

}  // namespace revenant::scenarios
