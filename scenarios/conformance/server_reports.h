#pragma once

#include <string>
#include <vector>

#include "scenarios/conformance/conformance.h"
#include "scenarios/conformance/server_replay.h"

/// What the commands that use a real server print. docs/real-servers.md lists the JSON keys.
namespace revenant::scenarios::conformance {

[[nodiscard]] std::string conformance_text(const Conformance& result, sim::Seed seed);
[[nodiscard]] std::string conformance_json(const Conformance& result, sim::Seed seed,
                                           const std::string& build);

/// The verdict, and what the server lists under each of the directories `tables`.
[[nodiscard]] std::string server_replay_text(const ServerReplay& result,
                                             const std::vector<std::string>& tables);

/// A replay's JSON object, with the key `server` added.
[[nodiscard]] std::string with_server_replay(const std::string& report_json,
                                             const ServerReplay& result);

}  // namespace revenant::scenarios::conformance
