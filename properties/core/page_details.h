#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/kernel/ids.h"

namespace revenant::properties {

/// One content under one name, for as long as readers see it.
struct VisibleSpan {
  std::string path;
  sim::Stamp owner = sim::Stamp::none;
  std::uint64_t bytes = 0;
  sim::EventId from{};      ///< Zero if it was there before the run.
  sim::EventId until{};     ///< Zero if it stays.
  bool is_missing = false;  ///< A log names it, and the store lacks it.
};

struct TableTimeline {
  std::string name;
  std::string directory;
  std::vector<VisibleSpan> files{};  ///< In the order they appear.
};

/// What a program's own reader gets from a table, from one event on.
struct ReadState {
  sim::EventId from{};
  std::vector<std::vector<std::string>> rows{};  ///< As SQL would print the values; the first ones.
  std::uint64_t count = 0;
  std::string trouble{};  ///< Why it gets no rows, if so.
  bool is_wrong = false;  ///< The change to it has broken a property.
};

struct ReadTable {
  std::string name;
  std::vector<std::string> columns{};
  std::vector<ReadState> states{};
};

/// How the rows that a job added differ from those that it owes.
struct WrongRows {
  struct Sample {
    std::uint64_t count = 0;
    std::vector<std::vector<std::string>> first{};  ///< As SQL would print the values.
  };

  std::string table;
  std::string when;  ///< "permanently"
  std::vector<std::string> columns{};
  Sample missing{};
  Sample extra{};
  std::string unreadable{};  ///< Why a reader fails, if one does.
};

/// What a failure report shows beside the history. They are made only on request.
struct PageDetails {
  std::vector<TableTimeline> tables;
  std::vector<TableTimeline> missing_files;  ///< Here a span is one in which readers lack the file.
  std::vector<ReadTable> read_tables;
  std::vector<WrongRows> wrong_rows;
  bool rows_were_compared = false;
  std::string query_plans;
  std::string setup;                    ///< "the committer v2 on hdfs"
  std::vector<std::string> statements;  ///< What each job was to do, and beside which others.
};

}  // namespace revenant::properties
