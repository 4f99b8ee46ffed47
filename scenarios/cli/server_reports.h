#pragma once

#include <string>
#include <vector>

#include "scenarios/conformance/conformance.h"
#include "scenarios/conformance/reenactment.h"

/// What the commands that use a real server print. docs/real-servers.md lists the JSON keys.
namespace revenant::scenarios {

[[nodiscard]] std::string conformance_text(const conformance::Conformance& result, sim::Seed seed);
[[nodiscard]] std::string conformance_json(const conformance::Conformance& result, sim::Seed seed);

/// The verdict, and what the server lists under each of the directories `tables`.
[[nodiscard]] std::string reenactment_text(const conformance::Reenactment& result,
                                           const std::vector<std::string>& tables);

/// A replay's JSON object, with the key `server` added.
[[nodiscard]] std::string with_reenactment(const std::string& report_json,
                                           const conformance::Reenactment& result);

}  // namespace revenant::scenarios
