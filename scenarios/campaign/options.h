#pragma once

#include <filesystem>

#include "model/csv/writer.h"
#include "scenarios/runner/console.h"
#include "scenarios/runner/pool.h"
#include "scenarios/runner/triage.h"

/// What the commands that make runs are told, by the command line or by the library.
/// docs/commands.md describes each option.
namespace revenant::scenarios {

/// The commit that this program was built from.
[[nodiscard]] const char* build_commit();
/// "0.2.0"
[[nodiscard]] const char* version_number();

/// The files that a command is to write, beside its cases.
struct OutputFiles {
  std::optional<std::string> html{};
  std::optional<std::string> junit{};
  std::optional<std::string> perfetto{};
  std::optional<std::string> csv{};
  std::optional<std::string> cache_trace{};
  std::optional<std::string> dump{};  ///< A folder.
  model::Formulas formulas = model::Formulas::as_text;

  [[nodiscard]] bool wants_run_files() const { return dump || cache_trace; }
};

struct WorkOptions {
  static constexpr std::size_t kMostJobs = 512;
  static constexpr const char* kUsualOut = "revenant-out";

  std::string program;                      ///< How to call this program again.
  std::optional<std::string> test_command;  ///< Runs the test again that has made this call.
  std::vector<std::string> assignments;
  std::size_t jobs = std::min(usable_processors(), kMostJobs);
  sim::Duration hang_after = PoolOptions{}.hang_after;
  std::string out = kUsualOut;
  std::optional<std::uint64_t> shrink_runs;  ///< Zero not to shrink.
  OutputFiles files;

  /// These stop at Ctrl-C while an `InterruptTrap` lives.
  [[nodiscard]] SweepOptions sweep_options(faults::SeedRange seeds) const {
    return {.seeds = seeds,
            .jobs = jobs,
            .hang_after = hang_after,
            .interrupted = InterruptTrap::is_triggered};
  }
  [[nodiscard]] TriageOptions triage_options() const {
    return {shrink_runs.value_or(faults::kUsualShrinkRuns), hang_after, build_commit(),
            InterruptTrap::is_triggered};
  }

  /// Commands to paste: this program's `command` on `file`, if that is not empty; the replay of
  /// `file`; and each `--set`, after a space.
  [[nodiscard]] std::string command_line(std::string_view command, const std::string& file) const;
  [[nodiscard]] std::string replay_line(const std::string& file, bool needs_consent) const;
  [[nodiscard]] std::string assignments_text() const;

  /// The replay of `file`, for a shell in the folder of `page`.
  [[nodiscard]] std::string replay_line_beside(const std::filesystem::path& page,
                                               const std::string& file, bool needs_consent) const;
};

struct SeedOptions {
  std::optional<std::uint64_t> first{};  ///< 1 if absent.
  std::optional<std::uint64_t> count{};

  [[nodiscard]] faults::SeedRange range(std::uint64_t usual_count) const {
    const std::uint64_t start = first.value_or(1);
    return {start,
            std::min(count.value_or(usual_count), UINT64_MAX - start + (start == 0 ? 0 : 1))};
  }
};

}  // namespace revenant::scenarios
