#include "reports/results/goals.h"

#include "properties/built_in.h"
#include "properties/history/batch_job.h"
#include "properties/history/judges.h"

namespace revenant::reports {

std::string Goals::why_untested(const std::string& property) const {
  if (runs_spark) return properties::why_untested(property, properties::batch_properties());
  return properties::why_untested(
      property, reads_states ? properties::table_properties() : properties::Properties{});
}

}  // namespace revenant::reports
