#pragma once

#include <set>

#include "scenarios/cli/reporting.h"

/// Cases and their pages, in `--out`.
namespace revenant::scenarios {

/// The folder in `out` for the cases of one `scenario` of a list. It is added to those `taken`.
[[nodiscard]] std::string folder_for(const std::string& scenario, const std::string& out,
                                     std::set<std::string>& taken);

/// "no-zombie-17"
[[nodiscard]] std::string case_stem(const std::string& kind, sim::Seed seed);

/// Saves the case of `evidence` under a name like `stem`, and its page beside it if it has a
/// portrait. Notes both paths. Throws `BadInput`.
void save_evidence(reports::Evidence& evidence, const std::string& stem, bool has_program,
                   const Arguments& arguments);

/// Saves the page of a case that is saved already. Throws `BadInput`.
void save_page(reports::Evidence& evidence, bool has_program, const Arguments& arguments);

/// Saves each case that `report` has, and notes there what could not be written.
void save_cases(reports::Report& report, bool has_program, const Arguments& arguments);

/// Shrinks each failure of `report` first.
void shrink_and_save_cases(reports::Report& report, const Inputs& inputs, const Scenario& scenario,
                           const Arguments& arguments);

}  // namespace revenant::scenarios
