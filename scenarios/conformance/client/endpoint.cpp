#include "scenarios/conformance/client/endpoint.h"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include <arpa/inet.h>
#include <curl/curl.h>
#include <fmt/core.h>

#include "faults/input/bad_input.h"

namespace revenant::scenarios::conformance {
namespace {

/// Empty if the URL has no such part.
std::string part_of(CURLU* url, CURLUPart part) {
  char* text = nullptr;
  if (curl_url_get(url, part, &text, 0) != CURLUE_OK) return "";
  const std::unique_ptr<char, decltype(&curl_free)> owned(text, curl_free);
  return text;
}

bool names_loopback(const std::string& host) {
  in_addr address{};
  if (inet_pton(AF_INET, host.c_str(), &address) == 1) return host.starts_with("127.");
  const std::string name = '.' + host;
  constexpr std::string_view kLocal = ".localhost";
  return host == "[::1]" || (name.size() >= kLocal.size() &&
                             curl_strequal(&name[name.size() - kLocal.size()], kLocal.data()) != 0);
}

void read_url(const std::string& text, Endpoint& endpoint) {
  const auto refusal = [](std::string_view cause) {
    return faults::BadInput("--endpoint: {}", cause);
  };
  if (text.find('@') != std::string::npos) {
    throw refusal(
        "the URL must not hold a user or password; set AWS_ACCESS_KEY_ID and "
        "AWS_SECRET_ACCESS_KEY instead");
  }
  if (!text.starts_with("http://") && !text.starts_with("https://"))
    throw refusal("the URL must start with http:// or https://");
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> url(curl_url(), curl_url_cleanup);
  if (const CURLUcode code = curl_url_set(url.get(), CURLUPART_URL, text.c_str(), 0))
    throw refusal(fmt::format("this is no URL: {}", curl_url_strerror(code)));
  if (part_of(url.get(), CURLUPART_PATH) != "/" || text.find_first_of("?#") != std::string::npos)
    throw refusal("the URL must end after its host and port; the bucket goes in --bucket");
  const std::string host = part_of(url.get(), CURLUPART_HOST);
  const std::string port = part_of(url.get(), CURLUPART_PORT);
  endpoint.url =
      part_of(url.get(), CURLUPART_SCHEME) + "://" + host + (port.empty() ? "" : ':' + port);
  endpoint.is_loopback = names_loopback(host);
}

/// Lower-case letters and digits, with any of `inner` between them.
bool is_plain_name(std::string_view name, std::string_view inner) {
  const auto is_plain = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
  };
  return !name.empty() && name.size() <= 63 && is_plain(name.front()) && is_plain(name.back()) &&
         std::ranges::all_of(name, [&](char letter) {
           return is_plain(letter) || inner.find(letter) != std::string_view::npos;
         });
}

std::string credential(const char* variable) {
  const char* value = std::getenv(variable);
  std::string text = value == nullptr ? "" : value;
  if (text.empty()) {
    throw faults::BadInput(
        "{} is not set; the login comes from AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY only",
        variable);
  }
  if (std::ranges::any_of(text, [](unsigned char byte) { return byte < ' '; }))
    throw faults::BadInput("{} holds a line break or control character", variable);
  return text;
}

}  // namespace

Endpoint Endpoint::parse(const std::string& url, const std::string& bucket,
                         const std::string& region) {
  Endpoint endpoint;
  read_url(url, endpoint);
  if (bucket.size() < 3 || !is_plain_name(bucket, ".-") || bucket.find("..") != std::string::npos)
    throw faults::BadInput(
        "--bucket: a bucket's name has 3 to 63 lower-case letters and digits, with \"-\" or \".\" "
        "between them");
  if (!is_plain_name(region, "-_"))
    throw faults::BadInput("--region: expected a name such as us-east-1");
  endpoint.bucket = bucket;
  endpoint.region = region;
  endpoint.access_key = credential("AWS_ACCESS_KEY_ID");
  endpoint.secret_key = credential("AWS_SECRET_ACCESS_KEY");
  return endpoint;
}

std::string Endpoint::redact(std::string text) const {
  constexpr std::string_view kMask = "***";
  // The longer goes first, since it may contain the other.
  const bool secret_first = secret_key.size() >= access_key.size();
  for (const std::string& key :
       {secret_first ? secret_key : access_key, secret_first ? access_key : secret_key}) {
    for (auto at = text.find(key); !key.empty() && at != std::string::npos;
         at = text.find(key, at + kMask.size()))
      text.replace(at, key.size(), kMask);
  }
  return text;
}

}  // namespace revenant::scenarios::conformance
