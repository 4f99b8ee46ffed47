#pragma once

#include "scenarios/campaign/options.h"
#include "scenarios/spec/system.h"

namespace revenant::scenarios {

/// Saves cases and their pages in the folder `options.out`.
struct CaseFolder {
  WorkOptions options;
  std::string origin{};  ///< The scenario's file, if it has one.
  bool needs_consent = false;

  /// Saves the case of `evidence` under a name like `stem`, and its page beside it if it has one.
  /// Notes both paths. These two throw `BadInput`.
  void save(reports::Evidence& evidence, const std::string& stem) const;
  void save_page(reports::Evidence& evidence) const;

  /// Saves each case that `report` has, and notes there what could not be written.
  void save_all(reports::Report& report) const;
};

/// Shrinks each failure of `report`, which is about `system`, and saves it.
void shrink_and_save_cases(reports::Report& report, const Inputs& inputs, const System& system,
                           const WorkOptions& options, const std::string& origin);

/// The folder in `out` for the cases of one `scenario` of a list. It is added to those `taken`.
[[nodiscard]] std::string folder_for(const std::string& scenario, const std::string& out,
                                     std::set<std::string>& taken);

/// "no-zombie-17"
[[nodiscard]] std::string case_stem(const std::string& kind, sim::Seed seed);

}  // namespace revenant::scenarios
