#pragma once

#include <algorithm>

#include "properties/history/anomalies.h"

namespace revenant::testing {

using properties::TableOperation;

/// A row, as its key and the operation that wrote it.
using Cell = std::pair<std::int64_t, std::string>;

/// Writes a table's history, in which each call is a later event.
class TableRig {
 public:
  TableRig() { state({}); }

  void begin(const std::string& name, TableOperation::Kind kind,
             const std::vector<std::int64_t>& keys = {}) {
    TableOperation& added = history.operations.emplace_back(TableOperation{name, name, kind});
    added.begun = tick();
    for (const std::int64_t key : keys) {
      added.keys.push_back(properties::RowKey{key});
      if (kind != TableOperation::Kind::erase) added.rows.push_back({key, name});
    }
  }

  void answer(const std::string& name,
              TableOperation::Claim claim = TableOperation::Claim::committed) {
    named(name).claim = claim;
    named(name).answered = tick();
  }

  /// `by` has made the change.
  void state(const std::vector<Cell>& cells, const std::string& by = "") {
    state(reading_of(cells), by);
  }

  void state(properties::Reading reading, const std::string& by) {
    history.states.push_back({tick(), std::move(reading)});
    if (!by.empty())
      history.states.back().by =
          properties::OperationId{static_cast<std::size_t>(&named(by) - history.operations.data())};
  }

  static properties::Reading reading_of(const std::vector<Cell>& cells) {
    properties::Reading reading;
    for (const auto& [key, name] : cells) reading.rows.push_back({key, name});
    return reading;
  }

  TableOperation& named(const std::string& name) {
    return *std::ranges::find(history.operations, name, &TableOperation::name);
  }

  /// "property: first line" of each.
  [[nodiscard]] std::vector<std::string> anomalies() const {
    const properties::Timeline timeline(history);
    std::vector<std::string> lines;
    for (const properties::Anomaly& each : find_anomalies(timeline))
      lines.push_back(std::string(each.property) + ": " +
                      each.message.substr(0, each.message.find('\n')));
    return lines;
  }

  properties::TableHistory history;

 private:
  sim::EventId tick() { return sim::EventId{++events_}; }

  std::uint64_t events_ = 0;
};

}  // namespace revenant::testing
