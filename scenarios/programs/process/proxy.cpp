#include "scenarios/programs/process/proxy.h"

#include <fmt/core.h>

#include "model/data/percent_encoding.h"

namespace revenant::scenarios {
namespace {

/// Its host and port.
std::string authority_of(const std::string& url) {
  const std::size_t scheme_end = url.find("://");
  std::string rest = url.substr(scheme_end == std::string::npos ? 0 : scheme_end + 3);
  rest.resize(std::min(rest.size(), rest.find('/')));
  return rest.substr(rest.rfind('@') + 1);
}

}  // namespace

void add_proxy_variables(const ProgramSpec& program, const std::string& endpoint,
                         std::vector<std::string>& variables) {
  if (program.wants_host_network) return;
  for (const char* name :
       {"http_proxy", "https_proxy", "all_proxy", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"})
    variables.push_back(fmt::format("{}={}", name, endpoint));
  // In a namespace, all that listens on loopback is ours or the program's own.
  const std::string direct = program.sandbox->namespace_obstacle().empty() ? "127.0.0.1,localhost"
                                                                           : authority_of(endpoint);
  variables.insert(variables.end(), {"no_proxy=" + direct, "NO_PROXY=" + direct});
}

std::string take_proxy_target(ReceivedRequest& request, const std::string& endpoint) {
  if (request.path.starts_with(endpoint + '/')) request.path.erase(0, endpoint.size());
  if (request.method != "CONNECT" && !request.path.starts_with("http")) return "";
  return model::percent_encoded(authority_of(request.path).substr(0, 200), ":[]");
}

ServedResponse proxy_refusal() {
  return {403,
          {{"Connection", "close"}},
          sim::Bytes("Revenant lets a program under test reach only its simulated store.\n")};
}

std::string describe_network(const ProgramSpec& program) {
  if (program.wants_host_network)
    return "! the program can reach any host, and no fault strikes what it does there";
  const std::string& obstacle = program.sandbox->namespace_obstacle();
  if (obstacle.empty())
    return "  the program has a network namespace, and reaches only the simulator";
  return fmt::format(
      "! this system refuses a network namespace ({}), so only proxy variables keep the program "
      "from other hosts",
      obstacle);
}

}  // namespace revenant::scenarios
