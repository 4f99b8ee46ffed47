#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "engine/config/cache_knobs.h"
#include "engine/config/probes.h"
#include "faults/input/knob_json.h"
#include "properties/core/observer.h"
#include "properties/history/judges.h"
#include "scenarios/cli/commands.h"
#include "scenarios/frontends/http/program_knobs.h"
#include "scenarios/query/run/inventory.h"

namespace revenant::scenarios {
namespace {

std::string knobs_text(std::string_view heading, const sim::Catalog<sim::Knob>& knobs) {
  std::string text = fmt::format("\n{}\n", heading);
  for (const sim::Knob* knob : knobs) {
    std::vector<std::string> tried;
    tried.reserve(knob->swarm.size());
    for (const std::int64_t value : knob->swarm)
      tried.push_back(faults::knob_to_json(*knob, value).dump());
    text +=
        fmt::format("  {} = {}", knob->name, faults::knob_to_json(*knob, knob->standard).dump());
    if (!knob->choices.empty()) text += fmt::format("; one of {}", fmt::join(knob->choices, ", "));
    if (!tried.empty()) text += fmt::format("; the swarm also tries {}", fmt::join(tried, ", "));
    text += fmt::format("\n      {}\n", knob->meaning);
  }
  return text;
}

}  // namespace

CommandResult list_command(Parser& parser, const Registry& registry) {
  parser.parse();
  std::string text = "committers\n";
  for (const engine::CommitterType& committer : registry.committers) {
    text += fmt::format("  {}{}; usual policy {}\n", committer.name,
                        committer.traits.needs_s3_because.empty() ? "" : "; only on S3",
                        engine::kPolicyNames.at(sim::raw(committer.traits.usual_policy)));
    for (const auto& [name, values] : committer.options)
      text += fmt::format("      {}: {}\n", name, fmt::join(values, " or "));
  }
  text += fmt::format("\nstores\n  {}\n\npolicies\n  {}\n", fmt::join(sim::kStoreNames, "\n  "),
                      fmt::join(engine::kPolicyNames, "\n  "));
  text += knobs_text("options of a policy", engine::policy_knobs::all);
  text +=
      "  policy.fail_fast = false\n      Fail the job if an attempt is lost in a task commit that "
      "cannot be redone.\n";
  text += "\nproperties\n";
  for (const properties::Property& property : registry.properties) {
    const char* condition = property.needs_relations ? " (where there are relations)" : "";
    text += fmt::format("  {}{}\n", property.name,
                        property.by_default ? condition : " (only if \"check\" names it)");
    if (!property.promise.empty()) text += fmt::format("      {}\n", property.promise);
  }
  text += fmt::format("  where a program has its own table format: {}\n",
                      fmt::join(names_of(properties::table_properties()), ", "));
  if (!registry.protocols.empty()) text += "\nprotocols\n";
  for (const Protocol& protocol : registry.protocols)
    text += fmt::format("  {}; judges {}\n", protocol.name,
                        fmt::join(properties::names_of(protocol.properties), ", "));
  text += knobs_text("settings", engine::settings::all) + knobs_text("knobs", limit_knobs()) +
          knobs_text("knobs for programs", program_knobs::all) +
          knobs_text("keys of the cache", engine::cache_knobs::all) + "\nfaults\n";
  for (const faults::FaultKindInfo& kind : faults::fault_kinds())
    text += fmt::format("  {}\n", kind.name);
  text += "\nprobes\n";
  for (const sim::Probe* probe : every_probe(registry))
    text += fmt::format("  {}\n", probe->name());
  return {text};
}

}  // namespace revenant::scenarios
