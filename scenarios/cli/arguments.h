#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/csv/writer.h"

namespace revenant::scenarios {

/// An empty filter lets everything through.
struct MatrixArguments {
  std::vector<std::string> committers;
  std::vector<std::string> stores;
  std::vector<std::string> policies;
  std::vector<std::string> names;
  bool markdown = false;
  bool attributes = false;
};

struct StudyArguments {
  std::vector<std::string> vary;
  std::optional<std::string> baseline;
  std::optional<std::string> csv;
  std::optional<std::string> plots;
};

/// A command line as it was typed. docs/commands.md describes it.
struct Arguments {
  std::string program;  ///< How to call this program again.
  std::string file;
  std::optional<std::string> text;          ///< What stands in for the content of `file`.
  std::optional<std::string> test_command;  ///< Runs the test again that has given these arguments.
  std::vector<std::string> files;           ///< Of `run`, `replay` and `merge`.
  std::vector<std::string> assignments;
  std::optional<std::string> seed;
  std::optional<std::string> seeds;
  std::optional<std::string> runs;
  std::string faults = "1";
  std::optional<std::string> shrink_runs;
  std::optional<std::string> nearby;
  std::optional<std::string> host;
  std::optional<std::string> attempt;
  std::optional<std::string> path;
  std::optional<std::string> stop_at;
  std::optional<std::string> time;
  std::optional<std::string> jobs;
  std::string hang_after = "60s";
  std::string out = "revenant-out";
  std::optional<std::string> dump;
  std::optional<std::string> cache_trace;
  std::vector<std::string> sizes;
  std::optional<std::string> endpoint;
  std::string bucket;
  std::string region = "us-east-1";
  std::optional<std::string> operations;
  std::optional<std::string> html;
  std::optional<std::string> junit;
  std::optional<std::string> perfetto;
  std::optional<std::string> shard;
  std::optional<std::string> from_commit;
  MatrixArguments matrix;
  StudyArguments study;
  std::vector<std::string> bugs;
  bool hunt = false;
  bool resume = false;
  bool json = false;
  bool graphviz = false;
  bool trace = false;
  bool points = false;
  bool no_shrink = false;
  bool in_process = false;
  bool allow_command = false;
  bool exact_csv = false;

  [[nodiscard]] model::Formulas formulas() const {
    return exact_csv ? model::Formulas::exact : model::Formulas::as_text;
  }
};

}  // namespace revenant::scenarios
