#pragma once

#include "faults/input/json_document.h"

/// A table's metadata in the JSON of Iceberg's specification, format versions 1 and 2. Null stands
/// for a table that does not exist. All of it throws `UpdateRefusal`, and the JSON library's
/// exception for a key that is missing or of the wrong type. Times are in milliseconds since 1970.
namespace revenant::scenarios::iceberg {

struct UpdateRefusal {
  unsigned status = 0;  ///< 400, or 501 for what the specification has and we lack.
  std::string reason;
};

/// The table that a CreateTableRequest asks for. It keeps the ids that it is given.
[[nodiscard]] faults::Json new_table(const faults::Json& request, const std::string& uuid,
                                     const std::string& usual_location, std::int64_t now);

[[nodiscard]] bool holds(const faults::Json& requirement, const faults::Json& metadata);

[[nodiscard]] faults::Json updated(const faults::Json& base, const faults::Json& updates,
                                   std::int64_t now);

/// The answer to a load, once `metadata` has replaced that of the answer `earlier`, which may be
/// empty.
[[nodiscard]] faults::Json table_entry(const faults::Json& earlier, faults::Json metadata);

}  // namespace revenant::scenarios::iceberg
