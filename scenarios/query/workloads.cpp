#include "scenarios/query/workloads.h"

#include "scenarios/query/query_workload.h"
#include "scenarios/query/vocabulary.h"

namespace revenant::scenarios {

std::shared_ptr<const faults::Workload> workload_of(const Scenario& scenario) {
  if (!scenario.protocol) return std::make_shared<QueryWorkload>(scenario);
  return std::make_shared<faults::ProtocolWorkload>(*scenario.protocol, scenario.store,
                                                    scenario.regime, vocabulary_of(scenario));
}

}  // namespace revenant::scenarios
