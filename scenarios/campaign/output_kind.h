#pragma once

#include <string>
#include <string_view>

namespace revenant::scenarios {

/// What a file that Revenant writes is, and how an earlier one of its kind is known.
struct OutputKind {
  std::string_view name;    ///< "a JUnit report"
  std::string start{};      ///< Such a file begins with this,
  std::string_view mark{};  ///< and has this near its beginning.

  bool may_be_users = false;  ///< A user's own file can begin so too.

  /// Its header tells a dump of the same columns.
  [[nodiscard]] static OutputKind dump_like(std::string_view csv) {
    return {"a dump of this table", std::string(csv.substr(0, csv.find('\n') + 1)), {}, true};
  }
};

namespace outputs {

inline const OutputKind page{"a page of Revenant's", "<!DOCTYPE html>",
                             R"(<meta name="generator" content="Revenant">)"};
inline const OutputKind junit{"a JUnit report", "<?xml", "?>\n<testsuite"};
inline const OutputKind chrome_trace{"a trace", R"({"traceEvents":)"};
inline const OutputKind cache_trace{"a cache trace", "format,microseconds,node,event,"};
inline const OutputKind study_table{"a study's table", "", "runs,success_rate,success_rate_low,"};
inline const OutputKind plot{"a study's plot", "<svg", "(simulated; "};
inline const OutputKind manifest{"a relation's manifest", "{", R"("partition)"};
inline const OutputKind partition{"a relation's partition", "PGCOPY"};
inline const OutputKind checkpoint{"a checkpoint", "{", R"("sweep")"};
inline const OutputKind corpus{"a corpus"};  // Its name tells it, even if it is damaged.

}  // namespace outputs
}  // namespace revenant::scenarios
