#pragma once

#include <string>

#include "engine/commit/committer.h"
#include "engine/commit/sweep.h"

namespace revenant::engine {

/// The option of the committers that leave the names of files to the engine.
[[nodiscard]] inline CommitterOption names_option() { return {"names", {"equal", "unique"}}; }

/// "part-job1-3" for every attempt of unit 3, or with unique names "part-job1-3.1".
[[nodiscard]] inline std::string data_stem(const CommitContext& context,
                                           const model::AttemptId& attempt) {
  return data_prefix(context) + (context.option("names") == "unique"
                                     ? to_string(attempt)
                                     : std::to_string(number(attempt.unit)));
}

}  // namespace revenant::engine
