#include "scenarios/query/shrink/query_input.h"

#include <nlohmann/json.hpp>

#include "scenarios/query/load/relation_reader.h"
#include "scenarios/query/load/table_reader.h"
#include "scenarios/query/run/query_workload.h"
#include "scenarios/query/shrink/reductions.h"

namespace revenant::scenarios {
namespace {

using faults::Json;

/// What the variants of one input share.
struct Origin {
  Json tables;  ///< As the scenario gave them.
  GivenRows rows;
  const Registry& registry;
  std::uint64_t calibration_runs;
  std::filesystem::path folder;  ///< What a program's directory is relative to.
};

class QueryInput final : public faults::Input {
 public:
  QueryInput(std::shared_ptr<const Origin> origin, Json scenario, GivenRows rows)
      : origin_(std::move(origin)), scenario_(std::move(scenario)), rows_(std::move(rows)) {}

  [[nodiscard]] std::shared_ptr<const faults::Workload> build() const override {
    const faults::JsonDocument document("the scenario", faults::to_text(scenario_));
    return std::make_shared<QueryWorkload>(
        read_query({faults::JsonValue(document),
                    origin_->folder,
                    origin_->registry,
                    {.calibration_runs = origin_->calibration_runs, .exports_tables = false}},
                   rows_));
  }

  [[nodiscard]] std::shared_ptr<const Input> smaller(std::size_t position) const override {
    if (reductions_.empty()) reductions_ = reductions_of(scenario_, rows_);
    if (position >= reductions_.size()) return nullptr;
    const auto variant = std::make_shared<QueryInput>(origin_, scenario_, rows_);
    reductions_[position](variant->scenario_, variant->rows_);
    return variant;
  }

  [[nodiscard]] std::optional<std::string> text() const override {
    Json whole = scenario_;
    std::size_t values = 0;
    std::size_t bytes = 0;
    for (const auto& [name, table] : rows_) {
      Json& entry = whole["tables"][name];
      const std::size_t more = table->data.rows * (table->schema.size() + 1);
      if (values + more <= kMostInlineValues && bytes + table->data.bytes() <= kMostInlineBytes) {
        values += more;
        bytes += table->data.bytes();
        write_inline_rows(*table, entry);
        continue;
      }
      if (table != origin_->rows.at(name)) return std::nullopt;
      for (const auto& source : origin_->tables[name].items()) {
        if (!is_layout_key(source.key())) entry[source.key()] = source.value();
      }
    }
    return faults::to_text(whole);
  }

 private:
  std::shared_ptr<const Origin> origin_;
  Json scenario_;  ///< Its tables have only their layouts.
  GivenRows rows_;
  mutable std::vector<Reduction> reductions_;
};

}  // namespace

GivenRows rows_of(const ScenarioFile& file) {
  GivenRows rows;
  for (const faults::JsonValue& entry : file.scenario().at("tables").members())
    rows[entry.key()] = std::make_shared<model::Table>(read_table(entry, file.folder()).content);
  return rows;
}

std::shared_ptr<const faults::Input> query_input(const ScenarioFile& file, GivenRows rows,
                                                 const std::filesystem::path& destination,
                                                 const Registry& registry,
                                                 std::uint64_t calibration_runs) {
  Json scenario = Json::parse(file.relocated_to(destination));

  for (const faults::JsonValue& entry : file.scenario().at("tables").members()) {
    if (entry.find("manifest"))
      scenario["tables"][entry.key()]["relation"] =
          partitioning_to_json(read_table(entry, file.folder()).info);
  }
  const auto origin = std::make_shared<const Origin>(
      Origin{scenario["tables"], rows, registry, calibration_runs, destination});
  for (Json& table : scenario["tables"]) {
    Json layout = Json::object();
    for (const auto& entry : table.items()) {
      if (is_layout_key(entry.key())) layout[entry.key()] = entry.value();
    }
    table = std::move(layout);
  }
  return std::make_shared<QueryInput>(origin, std::move(scenario), std::move(rows));
}

}  // namespace revenant::scenarios
