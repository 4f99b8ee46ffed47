#include "scenarios/query/run/workloads.h"

#include "scenarios/query/run/query_workload.h"
#include "scenarios/query/run/vocabulary.h"

namespace revenant::scenarios {

std::shared_ptr<const faults::Workload> workload_of(const Scenario& scenario) {
  if (!scenario.protocol) return std::make_shared<QueryWorkload>(scenario);
  return std::make_shared<ProtocolWorkload>(*scenario.protocol, scenario.store, scenario.checked,
                                            scenario.regime, vocabulary_of(scenario));
}

}  // namespace revenant::scenarios
