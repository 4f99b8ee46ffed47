#include "engine/committers/built_in.h"

#include "properties/built_in.h"
#include "scenarios/programs/program_system.h"
#include "scenarios/query/query_system.h"
#include "scenarios/spec/protocol_system.h"

namespace revenant::scenarios {

Registry Registry::built_in() {
  return {{protocol_kind(), program_kind(), spark_kind(), query_kind()},
          engine::built_in_committers(),
          properties::built_in_properties()};
}

}  // namespace revenant::scenarios
