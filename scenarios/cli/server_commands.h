#pragma once

#include "scenarios/cli/commands.h"
#include "scenarios/cli/reporting.h"
#include "scenarios/conformance/reenactment.h"
#include "scenarios/runner/replay.h"

/// The part of `replay` that `--endpoint` asks for.
namespace revenant::scenarios {

struct ServerReplay {
  conformance::Reenactment result;
  std::vector<std::string> tables;  ///< The directories that the statements write.
};

/// Throws `BadInput` unless the options name a server and `loaded` can be replayed on it.
[[nodiscard]] conformance::Endpoint endpoint_for(const Loaded& loaded, const Arguments& arguments);

/// Makes the store calls of a run on the server. The run must be known not to break.
[[nodiscard]] ServerReplay replay_on_server(const Loaded& loaded, const ReplayOptions& options,
                                            const conformance::Endpoint& endpoint);

/// A replay's own result, with the server's added.
[[nodiscard]] CommandResult with_server_replay(CommandResult own, const ServerReplay& replayed,
                                               bool is_json);

}  // namespace revenant::scenarios
