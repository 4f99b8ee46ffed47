#include "scenarios/frontends/iceberg/gateway.h"

#include <boost/algorithm/string/split.hpp>
#include <nlohmann/json.hpp>

#include "model/data/percent_encoding.h"
#include "scenarios/frontends/http/program_knobs.h"
#include "scenarios/frontends/iceberg/catalog.h"
#include "scenarios/frontends/s3/gateway.h"

namespace revenant::scenarios {
namespace iceberg {
namespace {

using Verb = CatalogRequest::Verb;

constexpr std::string_view kRoot = "/v1/";

struct Route {
  std::string_view method;
  std::string_view shape;  ///< The path, with "*" for each name.
  Verb verb;
};

constexpr auto kRoutes = std::to_array<Route>({
    {"GET", "namespaces", Verb::list_namespaces},
    {"POST", "namespaces", Verb::create_namespace},
    {"GET", "namespaces/*", Verb::load_namespace},
    {"HEAD", "namespaces/*", Verb::load_namespace},
    {"DELETE", "namespaces/*", Verb::drop_namespace},
    {"GET", "namespaces/*/tables", Verb::list_tables},
    {"POST", "namespaces/*/tables", Verb::create_table},
    {"GET", "namespaces/*/tables/*", Verb::load_table},
    {"HEAD", "namespaces/*/tables/*", Verb::load_table},
    {"POST", "namespaces/*/tables/*", Verb::commit},
    {"DELETE", "namespaces/*/tables/*", Verb::drop_table},
});

bool is_for_catalog(const ReceivedRequest& request) { return request.path.starts_with(kRoot); }

ServedResponse json_response(unsigned status, std::string text) {
  return {status, {{"Content-Type", "application/json"}}, sim::Bytes(std::move(text))};
}

ServedResponse error_response(unsigned status, std::string_view type, std::string_view message) {
  return json_response(
      status,
      faults::to_line({{"error", {{"message", message}, {"type", type}, {"code", status}}}}));
}

ServedResponse failure_response(sim::Error error, Verb verb, const sim::KnobValues& knobs) {
  using enum sim::Error;
  switch (error) {
    case timed_out: return {.hangs_up = true};
    case throttled: return error_response(503, "ServiceUnavailableException", "Slow down.");
    case not_found:
      return verb >= Verb::load_table
                 ? error_response(404, "NoSuchTableException", "The table does not exist.")
                 : error_response(404, "NoSuchNamespaceException", "The namespace does not exist.");
    case already_exists: return error_response(409, "AlreadyExistsException", "It already exists.");
    case not_empty:
      return error_response(409, "NamespaceNotEmptyException", "The namespace is not empty.");
    case precondition_failed:
    case conflict:
      return error_response(409, "CommitFailedException", "A requirement does not hold.");
    default:
      return error_response(
          static_cast<unsigned>(knobs.number(program_knobs::catalog_error)),
          verb == Verb::commit ? "CommitStateUnknownException" : "InternalServerError",
          "An internal error occurred.");
  }
}

std::optional<CatalogRequest> request_in(const ReceivedRequest& http,
                                         const std::vector<std::string>& parts,
                                         const std::string& shape) {
  const auto* route = std::ranges::find_if(kRoutes, [&](const Route& each) {
    return each.method == http.method && each.shape == shape;
  });
  if (route == kRoutes.end()) return std::nullopt;
  return CatalogRequest(route->verb,
                        parts.size() > 1 ? parts[1] : http.parameter("parent").value_or(""),
                        parts.size() > 3 ? parts[3] : "", http.body);
}

ServedResponse serve_catalog(const StoreAccess& access, const ReceivedRequest& http) {
  std::vector<std::string> parts;
  boost::split(parts, http.path.substr(kRoot.size()), [](char letter) { return letter == '/'; });
  std::string shape;
  for (std::size_t i = 0; i < parts.size(); ++i)
    shape += (i == 0 ? "" : "/") + (i % 2 == 1 && parts[0] == "namespaces" ? "*" : parts[i]);
  if (shape == "config") return json_response(200, R"({"defaults":{},"overrides":{}})");
  if (shape == "namespaces/*/tables/*/metrics") return {204};
  const auto lack = [&](const std::string& what) {
    access.process.note_unimplemented(what);
    return error_response(501, "UnsupportedOperationException",
                          "Revenant's endpoint lacks " + what);
  };
  auto request = request_in(http, parts, shape);
  if (!request)
    return lack("the catalog's " +
                model::percent_encoded((http.method + " /v1/" + shape).substr(0, 100), " /*"));
  if (http.parameter("purgeRequested").value_or("").ends_with("rue"))
    return lack("the catalog's purge");
  request->calendar = &access.calendar;
  const sim::KnobValues& knobs = access.process.knobs();
  const auto reply = access.process.call(access.session.catalog.value(), *request,
                                         knobs.duration(program_knobs::silence));
  if (!reply) return failure_response(reply.error(), request->verb, knobs);
  if (reply->status == 501) return lack(reply->text);
  if (reply->status == 400) return error_response(400, "BadRequestException", reply->text);
  if (reply->status == 204 || http.method == "HEAD") return {204};
  ServedResponse response =
      json_response(200, reply->text.substr(0, reply->text.size() / (reply->is_cut ? 2 : 1)));
  response.promised = reply->text.size();
  return response;
}

class IcebergFrontEnd final : public FrontEnd {
  [[nodiscard]] std::vector<std::string> environment(const Login& login) const override {
    return s3_front_end().environment(login);
  }

  [[nodiscard]] faults::Json connection(const Login& login) const override {
    faults::Json keys = s3_front_end().connection(login);
    keys["catalog"] = {{"uri", login.endpoint}, {"token", login.access_key}};
    return keys;
  }

  [[nodiscard]] std::optional<ServedResponse> admit(const ReceivedRequest& request,
                                                    const Login& login) const override {
    if (!is_for_catalog(request)) return s3_front_end().admit(request, login);
    if (request.header("authorization") == "Bearer " + login.access_key) return std::nullopt;
    return error_response(401, "NotAuthorizedException",
                          "Use the token that Revenant gave this process.");
  }

  [[nodiscard]] RequestName name(const ReceivedRequest& request) const override {
    return is_for_catalog(request) ? RequestName{request.path.substr(1), ""}
                                   : s3_front_end().name(request);
  }

  [[nodiscard]] ServedResponse serve(const StoreAccess& access,
                                     ReceivedRequest request) const override {
    return is_for_catalog(request) ? serve_catalog(access, request)
                                   : s3_front_end().serve(access, std::move(request));
  }
};

}  // namespace
}  // namespace iceberg

const FrontEnd& iceberg_front_end() {
  static const iceberg::IcebergFrontEnd front_end;
  return front_end;
}

}  // namespace revenant::scenarios
