#pragma once

#include <string>

/// What speaks to a real S3 server. docs/real-servers.md describes it.
namespace revenant::scenarios::conformance {

/// A bucket on a real server, and the login for it.
struct Endpoint {
  std::string url;  ///< Scheme, host and port, without a final "/".
  std::string bucket;
  std::string region;
  std::string access_key;
  std::string secret_key;
  bool is_loopback = false;

  /// Checks what the user typed, and takes the login from AWS_ACCESS_KEY_ID and
  /// AWS_SECRET_ACCESS_KEY. Sends nothing. Throws `BadInput`, which never repeats a refused URL.
  [[nodiscard]] static Endpoint parse(const std::string& url, const std::string& bucket,
                                      const std::string& region);

  /// `text` without either key. Whatever a server wrote goes through this before it is shown.
  [[nodiscard]] std::string redact(std::string text) const;
};

}  // namespace revenant::scenarios::conformance
