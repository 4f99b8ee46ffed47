#include "scenarios/conformance/client/exchange.h"

namespace revenant::scenarios::conformance {

bool Answer::agrees_with(const Answer& other) const {
  if (error || other.error) return error == other.error;
  return etag == other.etag && size == other.size && body.view() == other.body.view() &&
         upload == other.upload && undeleted == other.undeleted && entries == other.entries &&
         uploads == other.uploads && overfull == other.overfull && strayed == other.strayed;
}

const sim::Operation& operation_of(const AnyRequest& request) {
  return *std::visit([]<class Request>(const Request&) { return &Request::kOperation; }, request);
}

std::string key_of(const AnyRequest& request) {
  return std::visit(
      [](const auto& each) {
        if constexpr (requires { each.key; }) return each.key;
        return std::string();
      },
      request);
}

s3::Condition condition_of(const AnyRequest& request) {
  if (const auto* remove = std::get_if<s3::DeleteObject>(&request))
    return {.if_match = remove->if_match};
  return std::visit(
      [](const auto& each) {
        if constexpr (requires { each.condition; }) return each.condition;
        return s3::Condition{};
      },
      request);
}

}  // namespace revenant::scenarios::conformance
