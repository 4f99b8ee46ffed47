#include "scenarios/query/query_system.h"

#include "faults/plan/case_file.h"
#include "model/data/copy_format.h"
#include "properties/core/observer.h"
#include "scenarios/programs/program_system.h"
#include "scenarios/query/run/exports.h"
#include "scenarios/query/run/query_workload.h"
#include "scenarios/query/shrink/query_input.h"

namespace revenant::scenarios {
namespace {

class QuerySystem : public System {
 public:
  explicit QuerySystem(QueryScenario scenario) : scenario_(std::move(scenario)) {}

  [[nodiscard]] std::shared_ptr<const faults::Workload> workload() const override {
    return engine();
  }

  [[nodiscard]] std::shared_ptr<const faults::Input> input(
      const ScenarioFile& file, const std::filesystem::path& destination,
      const Registry& registry) const override {
    GivenRows rows;
    for (const auto& [name, table] : scenario_.tables)
      rows[name] = std::make_shared<model::Table>(table.content);
    return query_input(file, std::move(rows), destination, registry);
  }

  [[nodiscard]] std::string subject() const override { return committer_text(scenario_); }

  void annotate(reports::Report& report) const override {
    if (scenario_.expected_error)
      report.expected_probes.emplace_back(properties::probes::expected_error.name());
    if (scenario_.options.keys_only) return add_goals(scenario_, {}, report.goals);
    add_goals(scenario_, owed(), report.goals);
    for (const auto& notes : {scenario_.notes, caveats_of(scenario_, owed())})
      report.notes.insert(report.notes.end(), notes.begin(), notes.end());
  }

  [[nodiscard]] reports::SweepIdentity fingerprint() const override {
    std::uint64_t rows = 0;
    constexpr std::size_t kRowsAtOnce = 10'000;
    for (const auto& entry : scenario_.tables) {
      const model::Page& all = entry.second.content.data;
      for (std::size_t first = 0; first <= all.rows; first += kRowsAtOnce) {
        const model::Page some = all.slice(first, std::min(kRowsAtOnce, all.rows - first));
        rows = sim::mix(rows, sim::hash_bytes(model::encode_copy_file(some)));
      }
    }
    return {{"hash of the tables", faults::format_digest(rows)}};
  }

  void require_testable(const faults::JsonValue& root) const override {
    refuse_untestable(scenario_, owed(), root);
  }

  [[nodiscard]] std::vector<std::filesystem::path> data_files() const override {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : scenario_.tables)
      files.insert(files.end(), entry.second.files.begin(), entry.second.files.end());
    return files;
  }

  [[nodiscard]] bool has_caches() const override { return scenario_.has_relations; }

  [[nodiscard]] std::optional<std::string> explain(PlanFormat format) const override {
    if (format == PlanFormat::json) return plans_as_json(scenario_);
    return format == PlanFormat::text ? plans_as_text(scenario_)
                                      : plans_as_graphviz(scenario_.jobs);
  }

  [[nodiscard]] std::optional<StoreLayout> store_layout() const override {
    StoreLayout layout{engine()->initial_files()};
    for (const auto& output : engine()->exports().tables())
      layout.written_directories.push_back(output.second.directory);
    return layout;
  }

  [[nodiscard]] std::vector<properties::Artifact> blank_dumps() const override {
    if (scenario_.is_read_by_program())
      throw faults::BadInput("--dump: only the program can read its own format");
    return engine()->exports().blank_files();
  }

 private:
  [[nodiscard]] const std::shared_ptr<const QueryWorkload>& engine() const {
    if (!workload_) workload_ = std::make_shared<QueryWorkload>(scenario_);
    return workload_;
  }
  [[nodiscard]] ObligationSpan owed() const { return engine()->obligations().all(); }

  QueryScenario scenario_;
  mutable std::shared_ptr<const QueryWorkload> workload_;
};

Scenario read_query_system(const ScenarioSource& source) {
  QueryScenario query = read_query(source);
  Scenario scenario{query, nullptr};
  if (const auto program = query.program)
    scenario.system = std::make_shared<WithProgram<QuerySystem>>(program, std::move(query));
  else
    scenario.system = std::make_shared<QuerySystem>(std::move(query));
  return scenario;
}

}  // namespace

SystemKind query_kind() {
  return {[](const faults::JsonValue& /*root*/) { return true; }, read_query_system};
}

}  // namespace revenant::scenarios
