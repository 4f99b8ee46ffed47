#pragma once

#include <functional>
#include <map>
#include <span>

#include "properties/core/outcome.h"
#include "sim/hooks/probe.h"

namespace revenant::properties {

class Judge;
class JobView;
struct RunContext;

struct Judgement {
  bool was_tested = false;  ///< Whether the run could have broken the property.
  std::optional<Violation> violation{};
};

using Judgements = std::map<std::string_view, Judgement>;  ///< By property.

/// What the judges of a whole run are shown. Each system fills in what it has.
struct RunView {
  const Outcome& outcome;
  const RunContext* run_context = nullptr;  ///< Of the query engine.
  const Judgements* tables = nullptr;       ///< On those that a program's own reader reads.
  std::span<const Violation> reported{};    ///< What a protocol's own checks found.
};

/// Something that must hold, with its judge. That is of each write, or of the whole run, or both.
struct Property {
  std::string name;
  std::string promise{};  ///< What it demands, for a reader who has not met it.
  std::string untested_if = "no job wrote or succeeded";  ///< Why no run could have broken it.
  std::function<std::unique_ptr<Judge>(const JobView&)> make_judge{};
  std::function<Judgement(const RunView&)> judge_run{};
  bool by_default = true;
  bool of_temporary_tables = false;  ///< Each of them gets a judge of its own.
  bool needs_relations = false;
  sim::Catalog<sim::Probe> probes{};  ///< Those that its judges can hit.
};

using Properties = std::vector<Property>;

[[nodiscard]] inline std::vector<std::string> names_of(const Properties& properties) {
  std::vector<std::string> names;
  for (const Property& each : properties) names.push_back(each.name);
  return names;
}

/// The property that a run breaks by not ending, whatever is checked.
inline constexpr std::string_view kLive = "live";
inline constexpr std::string_view kLivePromise =
    "a job ends once faults stop, and succeeds if they were tolerable";

}  // namespace revenant::properties
