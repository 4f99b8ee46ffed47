#include "reports/results/goals.h"

#include "properties/built_in.h"
#include "properties/history/batch_job.h"
#include "properties/history/judges.h"

namespace revenant::reports {

namespace {

properties::Property judged_as(const Goals& goals, const std::string& name) {
  if (goals.runs_spark) return properties::property_named(name, properties::batch_properties());
  return properties::property_named(
      name, goals.reads_states ? properties::table_properties() : properties::Properties{});
}

}  // namespace

std::string Goals::why_untested(const std::string& property) const {
  return judged_as(*this, property).untested_if;
}

std::string Goals::promise_of(const std::string& property) const {
  return judged_as(*this, property).promise;
}

}  // namespace revenant::reports
