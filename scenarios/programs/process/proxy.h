#pragma once

#include "scenarios/programs/process/program_spec.h"

/// A program's endpoint is also its proxy, which refuses every other host. That names what it tries
/// to reach, and is all that holds it back where there is no network namespace.
namespace revenant::scenarios {

void add_proxy_variables(const ProgramSpec& program, const std::string& endpoint,
                         std::vector<std::string>& variables);

/// The host that `request` asks a proxy for. If that is `endpoint`, it is made a plain request, and
/// the result is empty.
[[nodiscard]] std::string take_proxy_target(ReceivedRequest& request, const std::string& endpoint);

[[nodiscard]] ServedResponse proxy_refusal();

/// The line of a report that says what keeps the program from other hosts.
[[nodiscard]] std::string describe_network(const ProgramSpec& program);

}  // namespace revenant::scenarios
