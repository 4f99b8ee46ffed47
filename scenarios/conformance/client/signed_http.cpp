#include "scenarios/conformance/client/signed_http.h"

#include <array>
#include <utility>

#include <curl/curl.h>

#include "faults/input/bad_input.h"
#include "model/data/percent_encoding.h"
#include "sim/kernel/check.h"

namespace revenant::scenarios::conformance {
namespace {

constexpr long kSecondsToConnect = 10;
constexpr long kSecondsOfSilence = 30;
constexpr long kSecondsInAll = 600;
constexpr std::size_t kLongestResponse = std::size_t{2} << 30U;

std::size_t append_to_body(char* data, std::size_t /*one*/, std::size_t size, void* target) {
  auto& body = *static_cast<std::string*>(target);
  if (body.size() + size > kLongestResponse) return 0;
  body.append(data, size);
  return size;
}

// libcurl 7 signs a URL as it is given, so it must be canonical: sorted, and each name with "=".
std::string url_of(const Endpoint& endpoint, const HttpRequest& request) {
  std::string url = endpoint.url + '/' + endpoint.bucket;
  if (!request.key.empty()) url += '/' + model::percent_encoded(request.key, "/");
  char separator = '?';
  for (const auto& [name, value] : request.query)
    url += std::exchange(separator, '&') + name + '=' + model::percent_encoded(value);
  return url;
}

std::string header_of(CURL* curl, const char* name) {
  curl_header* header = nullptr;
  return curl_easy_header(curl, name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK ? header->value
                                                                                 : "";
}

void set_up_connection(CURL* curl, const Endpoint& endpoint) {
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L);
  if (endpoint.is_loopback) curl_easy_setopt(curl, CURLOPT_PROXY, "");
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kSecondsToConnect);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, kSecondsOfSilence);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, kSecondsInAll);
  curl_easy_setopt(curl, CURLOPT_AWS_SIGV4, ("aws:amz:" + endpoint.region + ":s3").c_str());
  curl_easy_setopt(curl, CURLOPT_USERNAME, endpoint.access_key.c_str());
  curl_easy_setopt(curl, CURLOPT_PASSWORD, endpoint.secret_key.c_str());
}

}  // namespace

SignedHttp::SignedHttp(Endpoint endpoint)
    : endpoint_(std::move(endpoint)), curl_(curl_easy_init(), curl_easy_cleanup) {
  sim::check(curl_ != nullptr, "libcurl starts");
}

HttpResponse SignedHttp::send(const HttpRequest& request) {
  CURL* curl = curl_.get();
  curl_easy_reset(curl);
  set_up_connection(curl, endpoint_);
  curl_easy_setopt(curl, CURLOPT_URL, url_of(endpoint_, request).c_str());
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.method.c_str());
  if (request.method == "HEAD") curl_easy_setopt(curl, CURLOPT_NOBODY, 1L);

  const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers(
      curl_slist_append(nullptr, "x-amz-content-sha256: UNSIGNED-PAYLOAD"), curl_slist_free_all);
  for (const std::string& header : request.headers)
    curl_slist_append(headers.get(), header.c_str());
  if (request.method == "PUT" || request.method == "POST") {
    curl_slist_append(headers.get(), "Content-Type: application/octet-stream");
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE,
                     static_cast<curl_off_t>(request.body.size()));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body.empty() ? "" : request.body.data());
  }
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());

  HttpResponse response;
  std::array<char, CURL_ERROR_SIZE> cause{};
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, append_to_body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &response.body);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, cause.data());
  const CURLcode code = curl_easy_perform(curl);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, nullptr);
  if (code != CURLE_OK)
    throw faults::BadInput(
        "no answer from {}: {}", endpoint_.url,
        endpoint_.redact(cause[0] == 0 ? curl_easy_strerror(code) : cause.data()));
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response.status);
  response.etag = header_of(curl, "ETag");
  response.content_length = header_of(curl, "Content-Length");
  response.content_range = header_of(curl, "Content-Range");
  return response;
}

}  // namespace revenant::scenarios::conformance
