#pragma once

#include <cstdint>
#include <string>

#include "faults/input/json_value.h"
#include "faults/plan/case.h"
#include "faults/plan/fault.h"
#include "faults/plan/shrinkage.h"

namespace revenant::faults {

inline constexpr std::int64_t kCaseFormat = 1;

/// A case as it is stored, with what its run gave when it was written.
struct CaseFile {
  Case run;
  std::string property;  ///< The one that it broke, or how the run itself broke.
  std::string digest;
  std::string build;
  std::optional<Shrinkage> shrinkage{};
};

/// The text of a case file. `scenario` is JSON text that describes the workload.
[[nodiscard]] std::string write_case(const CaseFile& file, const std::string& scenario);

/// The keys of a case that decide its run, which `read_case` reads.
[[nodiscard]] Json run_to_json(const Case& run);

/// As cases and reports state it.
[[nodiscard]] Json shrinkage_to_json(const Shrinkage& shrinkage);
[[nodiscard]] Shrinkage read_shrinkage(const JsonValue& shrunk);

/// Whether `root` claims to be a case, and not a scenario.
[[nodiscard]] bool is_case(const JsonValue& root);

/// Checks the format, and returns the scenario from which to build the workload.
[[nodiscard]] JsonValue scenario_of_case(const JsonValue& root);

/// Reads the rest, given that workload's knobs. Throws `BadInput`.
[[nodiscard]] CaseFile read_case(const JsonValue& root, const sim::Catalog<sim::Knob>& knobs);

/// Sixteen hex digits.
[[nodiscard]] std::string format_digest(std::uint64_t digest);

/// Reads a list of faults, in the form that docs/faults.md describes. Throws `BadInput`.
[[nodiscard]] Plan read_plan(const JsonValue& list);
[[nodiscard]] FaultKind read_fault_kind(const JsonValue& name);

[[nodiscard]] Json plan_to_json(const Plan& plan);

/// A point as a plan names it, on one line.
[[nodiscard]] std::string point_text(const PointName& point);

}  // namespace revenant::faults
