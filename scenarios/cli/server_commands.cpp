#include "scenarios/cli/server_commands.h"

#include "faults/input/bad_input.h"
#include "scenarios/cli/option_values.h"
#include "scenarios/cli/server_reports.h"

namespace revenant::scenarios {
namespace {

conformance::Endpoint parse_endpoint(const Arguments& arguments) {
  return conformance::Endpoint::parse(arguments.endpoint.value(), arguments.bucket,
                                      arguments.region);
}

/// The status when the server showed no difference, and `otherwise` is the command's own.
reports::ExitStatus status_after(const conformance::Visit& visit, reports::ExitStatus otherwise) {
  if (!visit.leftovers.empty()) return reports::ExitStatus::bad_input;
  return visit.interrupted ? reports::ExitStatus::interrupted : otherwise;
}

}  // namespace

CommandResult conform_command(const Arguments& arguments) {
  conformance::ConformanceOptions options;
  if (arguments.seed) options.seed = sim::Seed{parse_number("--seed", *arguments.seed)};
  if (arguments.operations)
    options.operations = parse_number("--operations", *arguments.operations, 1);
  const auto result = conformance::check_conformance(parse_endpoint(arguments), options);
  return {arguments.json ? conformance_json(result, options.seed)
                         : conformance_text(result, options.seed),
          result.difference_count > 0
              ? reports::ExitStatus::violation
              : status_after(result.visit, reports::ExitStatus::as_expected)};
}

conformance::Endpoint endpoint_for(const Loaded& loaded, const Arguments& arguments) {
  if (loaded.scenario.program || loaded.scenario.protocol)
    throw faults::BadInput(
        "--endpoint: only the calls of the engine and its linked committers can be replayed");
  if (loaded.scenario.store != sim::StoreKind::s3) {
    throw faults::BadInput(
        "--endpoint: this run's store is not \"s3\", the only one that a real server can stand in "
        "for");
  }
  return parse_endpoint(arguments);
}

ServerReplay replay_on_server(const Loaded& loaded, const ReplayOptions& options,
                              const conformance::Endpoint& endpoint) {
  const QueryWorkload& workload = loaded.engine_for("--endpoint");
  const auto log = conformance::StoreLog::record(
      workload, options.stored ? *options.stored : workload.choose(options.seed),
      workload.initial_files());
  if (log.calls.empty())
    throw faults::BadInput("--endpoint: this run made no call to S3, so there is none to replay");
  ServerReplay replayed{conformance::reenact(log, endpoint), {}};
  for (const auto& output : workload.exports().tables())
    replayed.tables.push_back(output.second.directory);
  return replayed;
}

CommandResult with_server_replay(CommandResult own, const ServerReplay& replayed, bool is_json) {
  const conformance::Reenactment& result = replayed.result;
  const bool differs = !result.visit.interrupted && !result.ends_the_same();
  return {is_json ? with_reenactment(own.output, result)
                  : std::move(own.output) + reenactment_text(result, replayed.tables),
          differs ? reports::ExitStatus::broken : status_after(result.visit, own.status)};
}

}  // namespace revenant::scenarios
