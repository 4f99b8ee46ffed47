#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "scenarios/conformance/client/endpoint.h"
#include "sim/kernel/pinned.h"

namespace revenant::scenarios::conformance {

struct HttpRequest {
  std::string method;
  std::string key{};  ///< Empty for the bucket itself. Neither this nor `query` is escaped yet.
  std::map<std::string, std::string> query{};
  std::vector<std::string> headers{};
  std::string_view body{};
};

struct HttpResponse {
  long status = 0;
  std::string body;
  std::string etag;  ///< These three are headers, and empty if absent.
  std::string content_length;
  std::string content_range;
};

/// Path-style requests to one bucket, signed with Signature Version 4, over one connection.
class SignedHttp : sim::Pinned {
 public:
  explicit SignedHttp(Endpoint endpoint);

  [[nodiscard]] const Endpoint& endpoint() const { return endpoint_; }

  /// Blocks for the response, and follows no redirect. It is sent once.
  /// Throws `BadInput` if the server cannot be reached, or is silent for 30 seconds.
  [[nodiscard]] HttpResponse send(const HttpRequest& request);

 private:
  Endpoint endpoint_;
  std::unique_ptr<void, void (*)(void*)> curl_;
};

}  // namespace revenant::scenarios::conformance
