#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "engine/messages/probes.h"
#include "engine/messages/settings.h"
#include "faults/plan/knob_json.h"
#include "properties/schedule/observer.h"
#include "scenarios/cli/commands.h"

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

CommandResult list_command(const Registry& registry) {
  std::string text = "committers\n";
  for (const engine::CommitterType& committer : registry.committers) {
    text += fmt::format("  {}\n", committer.name);
    for (const auto& [name, values] : committer.options)
      text += fmt::format("      {}: {}\n", name, fmt::join(values, " or "));
  }
  text += "\nproperties\n";
  for (const properties::Property& property : registry.properties) {
    text += fmt::format("  {}{}\n", property.name,
                        property.by_default ? "" : " (only if \"check\" names it)");
  }
  text += knobs_text("settings", engine::settings::all) + knobs_text("knobs", limit_knobs()) +
          "\nfaults\n";
  for (const faults::FaultKindInfo& kind : faults::fault_kinds())
    text += fmt::format("  {}\n", kind.name);
  text += "\nprobes\n";
  for (const auto& catalog : {engine::probes::all, engine::probes::if_restartable,
                              properties::probes::all, properties::probes::if_materialized}) {
    for (const sim::Probe* probe : catalog) text += fmt::format("  {}\n", probe->name());
  }
  return {text};
}

}  // namespace revenant::scenarios
