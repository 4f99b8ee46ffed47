#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "faults/input/json_document.h"
#include "reports/results/matrix.h"

/// The scenarios that committers are tried on. Unless said otherwise, a job has two units on two
/// workers, and each attempt writes two files with their rows in an order of its own.
namespace revenant::scenarios {

enum class Subject : std::uint8_t {
  one_unit,  ///< A new table; small enough to place every fault in.
  new_table,
  insert,           ///< Into a partitioned table that has rows.
  small_insert,     ///< The same by one unit.
  read_afterwards,  ///< A new table, and then a query of it.
  neighbours,       ///< Side by side into `dataset1` and `dataset10`.
  same_table,       ///< Two inserts side by side.
};

/// A committer on a store.
struct Pairing {
  std::string committer;
  std::string store;
};

[[nodiscard]] faults::Json scenario_for(Subject subject, const Pairing& pairing,
                                        const reports::Variant& variant);

/// Ten units write `files` files of a row each, without faults.
[[nodiscard]] faults::Json many_files_scenario(std::size_t files, const Pairing& pairing,
                                               const reports::Variant& variant);

/// A case that has broken a cell of the matrix.
struct KnownCase {
  std::string cell;
  std::string text;
};

/// Those of a row. They are the lines of known_cases.jsonl, which `./dev pages` writes and the
/// build compiles in, so a cell that took a long search once is violated under any budget.
[[nodiscard]] std::vector<KnownCase> known_cases_of(const Pairing& pairing);

}  // namespace revenant::scenarios
