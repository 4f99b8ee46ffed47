#include "scenarios/spec/scenario.h"

#include "engine/config/cache_knobs.h"
#include "engine/config/settings.h"
#include "faults/inject/swarm_config.h"
#include "faults/input/knob_json.h"
#include "scenarios/frontends/http/program_knobs.h"
#include "scenarios/spec/shared_keys.h"

namespace revenant::scenarios {

SharedKeys read_store(const ScenarioSource& source) {
  constexpr std::int64_t kScenarioFormat = 1;
  const faults::JsonValue& root = source.root;
  if (const auto format = root.find("format");
      format && format->integer(1, INT32_MAX) > kScenarioFormat)
    format->refuse("this scenario needs a newer Revenant: this one reads formats up to {}",
                   kScenarioFormat);
  root.allow_only({"format", "tables", "sql", "cluster", "cache", "store", "committer", "policy",
                   "settings", "knobs", "faults", "check", "expect", "bugs", "protocol", "study"});
  SharedKeys keys;
  if (const auto store = root.find("store"))
    keys.store = static_cast<sim::StoreKind>(store->one_of("store", sim::kStoreNames));
  return keys;
}

void read_shared_keys(const ScenarioSource& source, const SystemRules& rules, SharedKeys& keys) {
  faults::RunConfig& run_config = keys.run_config;
  if (const auto knobs = source.root.find("knobs"))
    faults::read_knobs(*knobs, "knob", rules.knobs, run_config.pinned);
  // A program may count on S3's documented limit, which the swarm would shrink.
  if (const sim::Knob& batch = sim::store_knobs::delete_batch;
      rules.has_program && !run_config.pinned.is_set(batch))
    run_config.pinned.set(batch, batch.standard);
  if (const auto faults = source.root.find("faults")) read_faults(*faults, rules, run_config);
  if (source.options.draws_every_fault) run_config.profile = faults::Profile::swarm;
  run_config.calibration_runs = source.options.calibration_runs;
  read_checks(source.root, rules, keys);
}

Scenario read_scenario(const ScenarioSource& source) {
  return std::ranges::find_if(
             source.registry.systems,
             [&](const SystemKind& kind) { return kind.is_described_by(source.root); })
      ->read(source);
}

sim::Catalog<sim::Knob> world_knobs() {
  return sim::joined(sim::store_knobs::all,
                     sim::joined(sim::schedule_knobs::all, faults::swarm_knobs::all));
}

sim::Catalog<sim::Knob> limit_knobs() {
  return sim::joined(sim::joined(sim::store_knobs::all, engine::knobs::all),
                     sim::joined(sim::schedule_knobs::all, faults::swarm_knobs::all));
}

sim::Catalog<sim::Knob> every_knob() {
  return sim::joined(
      sim::joined(engine::settings::all, sim::joined(limit_knobs(), program_knobs::all)),
      sim::joined(engine::policy_knobs::all, engine::cache_knobs::all));
}

}  // namespace revenant::scenarios
