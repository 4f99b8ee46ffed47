#pragma once

#include <string>

#include "scenarios/conformance/client/endpoint.h"
#include "scenarios/conformance/client/exchange.h"

namespace revenant::scenarios::conformance {

/// An exchange in words that are fit to show: no credential is in them.
struct ToldExchange {
  std::string request;
  std::string model;
  std::string server;  ///< Empty if it agreed with the model.
};

[[nodiscard]] ToldExchange tell(const Exchange& exchange, const Endpoint& endpoint);

}  // namespace revenant::scenarios::conformance
