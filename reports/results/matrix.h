#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "reports/results/report.h"
#include "sim/history/store_usage.h"

namespace revenant::reports {

inline constexpr std::string_view kListingLegend =
    "`consistent` judges `complete` and `exclusive` when listings lag, and `following-query` the "
    "rows of a query that then reads the table.";
inline constexpr std::string_view kConcurrentLegend =
    "`concurrent` runs two jobs into neighbouring directories, without faults.";
inline constexpr std::string_view kSameTableLegend =
    "`same-table` runs two jobs that insert into one table, without faults.";
inline constexpr std::string_view kOverwriteLegend =
    "`static-overwrite` and `dynamic-overwrite` judge `durable` and `rows` of an INSERT OVERWRITE.";
inline constexpr std::string_view kConfirmedLegend =
    "† confirmed on the real class, which agrees with the model under every placement of one "
    "fault. "
    "The other cells, and so all those of S3A's committers, are verdicts on models.";

/// What is varied around one committer on one store.
struct Variant {
  std::string policy;
  std::string names;  ///< "equal", "unique", or "own" if the committer chooses them.

  friend bool operator==(const Variant&, const Variant&) = default;
};

/// How a property was broken. All but the variants and the counts describes the smallest case.
struct Breach {
  std::vector<Variant> under{};
  std::uint64_t runs = 0;
  std::uint64_t permanent_runs = 0;
  std::uint64_t silent_runs = 0;
  std::string message{};
  faults::Plan plan{};
  std::string case_path{};  ///< Empty if none was written.
  std::string page_path{};
};

struct Cell {
  std::string property;
  std::uint64_t seeds = 0;
  std::uint64_t placements = 0;
  std::size_t depth = 0;          ///< Every placement of so many faults was tried.
  std::string vacuous_because{};  ///< Why what the condition is about cannot happen, if so.
  std::optional<Breach> breach{};
  std::uint64_t known_cases = 0;  ///< Runs of cases that are known to break it.
  std::string untested_because{};
  bool is_confirmed = false;  ///< See `kConfirmedLegend`.

  [[nodiscard]] Verdict verdict() const {
    if (breach) return Verdict::violated;
    return vacuous_because.empty() && untested_because.empty() ? Verdict::held
                                                               : Verdict::not_tested;
  }
};

/// One job without faults that writes so many files.
struct CommitCost {
  std::uint64_t files = 0;
  sim::Duration task_commit{};  ///< The mean, from an attempt's last file to its acceptance.
  sim::Duration job_commit{};   ///< From the last acceptance to the job's end.
  sim::StoreUsage usage{};      ///< Of the whole job.
};

struct MatrixRow {
  std::string committer;
  std::string store;
  std::vector<Variant> variants;
  std::vector<Cell> cells{};
  std::vector<CommitCost> costs{};
  std::uint64_t jobs_succeeded = 0;  ///< These four are of the runs that judge the properties.
  std::uint64_t jobs_failed = 0;
  std::uint64_t faults_struck = 0;
  std::vector<std::string> never_hit{};
  std::string refused_because{};  ///< Why the real system does not allow this pair, if so.
};

/// One line of the committer paper's table, for one committer.
struct Attribute {
  std::string committer;
  std::string name;
  bool holds = false;
  std::uint64_t runs = 0;
  std::string case_path{};  ///< Of a run that disproves it, if that took faults or luck.
  std::string page_path{};
};

/// What `matrix` found: verdicts, or else attributes.
struct Matrix {
  std::vector<MatrixRow> rows{};
  std::vector<Attribute> attributes{};
  std::vector<std::string> impossible{};  ///< Why each pair that was left out cannot exist.
  std::vector<std::string> broken{};      ///< Runs that gave no verdict.
  std::uint64_t digest = 0;               ///< The sum of the runs' digests.
  bool interrupted = false;
  std::string build{};
  std::string unwritten{};    ///< Why a case could not be saved, if one could not.
  std::string assignments{};  ///< Each `--set`, with spaces between them.

  /// If no cell is violated, and one that could be was not tested: which, why, and what to change.
  [[nodiscard]] std::optional<Gap> inconclusive() const {
    std::optional<Gap> gap;
    for (const MatrixRow& row : rows) {
      for (const Cell& cell : row.cells) {
        if (cell.breach || interrupted) return std::nullopt;
        if (gap || cell.untested_because.empty()) continue;
        gap = {Gap::Kind::property,
               cell.property + " was not tested for " + row.committer + " on " + row.store +
                   ", since " + cell.untested_because,
               "raise --seeds or --faults"};
      }
    }
    return gap;
  }

  /// A violation is what the matrix is for, and no failure of it.
  [[nodiscard]] ExitStatus exit_status() const {
    if (!broken.empty() || inconclusive()) return ExitStatus::broken;
    if (interrupted) return ExitStatus::interrupted;
    return unwritten.empty() ? ExitStatus::as_expected : ExitStatus::bad_input;
  }
};

}  // namespace revenant::reports
