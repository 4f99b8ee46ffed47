#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/data/value.h"
#include "sim/kernel/ids.h"
#include "sim/kernel/time.h"

/// The judges of a table whose format only its own reader knows.
namespace revenant::properties {

enum class RowKey : std::int64_t {};

/// A position in `TableHistory::operations`.
enum class OperationId : std::size_t {};

enum class Isolation : std::uint8_t { serializable, snapshot };
inline constexpr std::array<std::string_view, 2> kIsolationNames{"serializable", "snapshot"};

/// What one reader got.
struct Reading {
  enum class Kind : std::uint8_t {
    rows,
    error,
    waits,  ///< For a writer, and so it sees nothing.
  };

  Kind kind = Kind::rows;
  std::vector<model::Row> rows{};
  std::optional<std::vector<std::string>> history{};  ///< The operation of each commit, if kept.
  std::string error{};
};

/// Something that a program was asked to do, and what it said of that.
struct TableOperation {
  enum class Kind : std::uint8_t { append, overwrite, erase, upsert, maintenance, read };
  enum class Claim : std::uint8_t { committed, failed, unknown };

  std::string name;
  std::string step;  ///< What the program calls its kind.
  Kind kind = Kind::append;
  std::vector<RowKey> keys{};      ///< Ascending, and one for each row; none if rows have no keys.
  std::vector<model::Row> rows{};  ///< As `sort_rows` orders them. No other operation has any.
  Claim claim = Claim::unknown;
  sim::EventId begun{};
  sim::EventId answered{};         ///< Zero if it never was.
  std::optional<Reading> found{};  ///< By a read, unless it failed for a reason that excuses it.
  bool is_initial = false;  ///< It wrote the rows to start with, before any fault could strike.
  bool is_overdue = false;  ///< It outlasted the retention, so its files may rightly be gone.

  [[nodiscard]] bool changes_rows() const { return kind < Kind::maintenance; }
};

inline constexpr std::array<std::string_view, 3> kClaimNames{"committed", "failed", "unknown"};

/// What a reader would have got from one change of the store until the next state.
struct TableState {
  sim::EventId event{};
  Reading reading{};
  std::optional<OperationId> by{};  ///< Whose request made the change. It only names the culprit.
};

struct TableHistory {
  std::vector<TableOperation> operations;
  std::vector<TableState> states{};  ///< In order. The table is empty before the first.
  Isolation isolation = Isolation::serializable;
  bool is_new = false;  ///< An operation creates it, so without rows it need not exist.

  [[nodiscard]] const TableOperation& operator[](OperationId id) const {
    return operations[sim::raw(id)];
  }
};

}  // namespace revenant::properties
