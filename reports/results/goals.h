#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace revenant::reports {

/// What a command was asked to test. The default asks for nothing but a job that succeeds.
struct Goals {
  struct Statement {
    std::string text{};   ///< What tells it from the others: `into "totals"`.
    std::string error{};  ///< That it must end in, by the reference evaluator; or empty.
    std::optional<std::uint64_t> repeats{};  ///< The position of an earlier one that is the same.
    bool is_attacked =
        false;  ///< The scenario itself damages its input, or takes nodes that it needs.
  };

  std::vector<Statement> statements{};  ///< Empty if the runs share none.
  bool counts_rows = false;             ///< Whether the jobs are queries.
  bool expects_error = false;
  bool expects_no_rows = false;
  bool wants_faults = false;              ///< Random ones. A plan's are judged one by one.
  std::vector<std::string> properties{};  ///< Those that were asked for by name.
  std::vector<std::string> bugs{};        ///< The planted ones that are on.
  std::uint64_t node_changes = 0;
  std::uint64_t seeds = 0;    ///< Of the whole sweep; zero if no number was asked for.
  bool are_guessed = false;   ///< From shards that say neither what was asked nor what was tested.
  bool reads_states = false;  ///< A program reads its own table, which has properties of its own.
  bool runs_spark = false;    ///< So has a whole Spark job.
  std::optional<std::string> subject{};  ///< "the committer v2 (policy spark) on hdfs"

  /// Why runs that did not test `property` could not have broken it.
  [[nodiscard]] std::string why_untested(const std::string& property) const;
  /// What it demands; empty for a user's own.
  [[nodiscard]] std::string promise_of(const std::string& property) const;
};

}  // namespace revenant::reports
