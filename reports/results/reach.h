#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "properties/core/outcome.h"
#include "reports/results/discovery.h"

namespace revenant::reports {

using Counts = std::map<std::string, std::uint64_t, std::less<>>;

void count(Counts& counts, std::string_view name, std::uint64_t times);
void add_counts(Counts& counts, const Counts& more);

/// How the jobs of one statement ended.
struct StatementTally {
  std::uint64_t succeeded = 0;
  std::uint64_t failed_as_expected = 0;
  Counts failures{};  ///< By cause.

  void merge(const StatementTally& other);
};

/// What a set of runs put to the test. Like a summary, it does not depend on their order.
struct Reach {
  void add(const properties::Outcome& outcome);
  void add_active_bug(std::string_view name);
  void merge(const Reach& other);

  [[nodiscard]] bool has_acted(std::string_view bug) const {
    return std::ranges::binary_search(active_bugs, bug);
  }
  [[nodiscard]] std::uint64_t runs_testing(std::string_view property) const {
    const auto found = runs_by_property.find(property);
    return found == runs_by_property.end() ? 0 : found->second;
  }

  std::uint64_t rows = 0;  ///< These two were committed by the jobs that succeeded.
  std::uint64_t files = 0;
  Counts runs_by_property;                 ///< Those that could have broken it.
  std::vector<StatementTally> statements;  ///< As far as any run came.
  std::vector<std::string> active_bugs;    ///< The planted bugs that changed some run, sorted.
  std::uint64_t node_changes = 0;          ///< The most of the scenario's that one run made.
  Counts runs_by_caveat;                   ///< These two are as in `sim::History`.
  std::string state_out_of_reach;
  std::map<std::string, StatementTally> operations;  ///< Of a program, by their step.
  Counts runs_by_known_finding;
  Discovery discovery;
};

}  // namespace revenant::reports
