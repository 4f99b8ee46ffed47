#include "scenarios/conformance/client/server_reply.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <thread>

#include <fmt/core.h>

#include "faults/input/bad_input.h"

namespace revenant::scenarios::conformance {
namespace {

struct KnownError {
  long status;
  std::string_view code;
  sim::Error error;
};

constexpr auto kKnownErrors = std::to_array<KnownError>({
    {404, "NoSuchKey", sim::Error::not_found},
    {404, "NoSuchUpload", sim::Error::no_such_upload},
    {409, "ConditionalRequestConflict", sim::Error::conflict},
    {412, "PreconditionFailed", sim::Error::precondition_failed},
    {416, "InvalidRange", sim::Error::invalid_range},
    {400, "InvalidPart", sim::Error::invalid_part},
    {400, "InvalidPartOrder", sim::Error::invalid_part_order},
    {400, "EntityTooSmall", sim::Error::entity_too_small},
    {400, "InvalidRequest", sim::Error::invalid_request},
    {500, "InternalError", sim::Error::unavailable},
    {503, "ServiceUnavailable", sim::Error::unavailable},
    {503, "SlowDown", sim::Error::unavailable},
});

sim::Error error_named(long status, const std::string& code) {
  using enum sim::Error;
  for (const KnownError& known : kKnownErrors) {
    if (known.code == code && (known.status == status || status == 200)) return known.error;
  }
  if (status == 404 && code.empty()) return not_found;  // The reply to HEAD has no body.
  if (status == 400) return invalid_request;
  if (status == 501) return not_implemented;
  return status >= 500 ? unavailable : corrupt;
}

void refuse_hopeless(const Endpoint& endpoint, long status, const std::string& code) {
  const auto refusal = [&](std::string_view what, std::string_view advice) {
    return faults::BadInput("{} {} ({}{}{}); {}", endpoint.url, what, status,
                            code.empty() ? "" : " ", endpoint.redact(code), advice);
  };
  if (status >= 300 && status < 400)
    throw refusal("redirects elsewhere", "no redirect is followed, so check --endpoint");
  if (code == "AuthorizationHeaderMalformed" || code == "InvalidRegion")
    throw refusal("refused the login", "check --region");
  if (status == 401 || status == 403)
    throw refusal(
        "refused the login",
        "check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and that they may list, read, "
        "write and delete in the bucket");
  if (code == "NoSuchBucket")
    throw refusal(fmt::format("has no bucket \"{}\"", endpoint.bucket), "create it first");
}

ServerReply ask_once(SignedHttp& http, const HttpRequest& request, std::string_view root) {
  ServerReply reply{{}, {}, http.send(request)};
  const long status = reply.http.status;
  const bool is_success = status >= 200 && status < 300;
  if (!is_success || !root.empty()) reply.xml = XmlElement::parse(reply.http.body);
  if (is_success && reply.xml.name == root) {
    reply.answer.etag = bare_tag(root.empty() ? reply.http.etag : reply.xml["ETag"]);
    return reply;
  }
  std::string code = reply.xml["Code"];
  const auto is_word = [](unsigned char letter) { return std::isalnum(letter) != 0; };
  if (code.size() > 64 || !std::ranges::all_of(code, is_word)) code.clear();
  refuse_hopeless(http.endpoint(), status, code);
  reply.answer.error = error_named(status, code);
  if (code.empty() && request.method != "HEAD") code = "with a body that is not S3's";
  reply.answer.refusal = std::to_string(status) + (code.empty() ? "" : ' ' + code);
  return reply;
}

}  // namespace

ServerReply ask_server(SignedHttp& http, const HttpRequest& request, std::string_view root) {
  ServerReply reply = ask_once(http, request, root);
  for (int pause = 100; reply.answer.error == sim::Error::unavailable && pause <= 1600;
       pause *= 4) {
    std::this_thread::sleep_for(std::chrono::milliseconds(pause));
    const bool may_have_acted = reply.answer.retried || reply.http.status != 503;
    reply = ask_once(http, request, root);
    reply.answer.retried = may_have_acted;
  }
  return reply;
}

sim::Error error_of_code(const std::string& code) { return error_named(200, code); }

}  // namespace revenant::scenarios::conformance
