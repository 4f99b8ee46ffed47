#include <nlohmann/json.hpp>

#include "faults/plan/case_file.h"
#include "reports/formats/experiment_formats.h"
#include "reports/formats/json_report.h"

namespace revenant::reports {
namespace {

constexpr int kMatrixFormat = 1;

faults::Json path_or_null(const std::string& path) {
  return path.empty() ? faults::Json{} : faults::Json(path);
}

faults::Json variants_json(const std::vector<Variant>& variants) {
  faults::Json list = faults::Json::array();
  for (const auto& [policy, names] : variants)
    list.push_back({{"policy", policy}, {"names", names}});
  return list;
}

faults::Json cell_json(const MatrixRow& row, const Cell& cell) {
  const Breach breach = cell.breach.value_or(Breach{});
  return {{"committer", row.committer},
          {"store", row.store},
          {"property", cell.property},
          {"verdict", kVerdictNames.at(sim::raw(cell.verdict()))},
          {"reason", path_or_null(cell.breach ? "" : cell.vacuous_because + cell.untested_because)},
          {"faults", cell.breach ? faults::Json(breach.plan.size()) : faults::Json{}},
          {"case", path_or_null(breach.case_path)},
          {"report", path_or_null(breach.page_path)},
          {"message", path_or_null(breach.message)},
          {"runs", cell.seeds + cell.placements},
          {"seeds", cell.seeds},
          {"known_cases", cell.known_cases},
          {"depth", cell.depth},
          {"confirmed", cell.is_confirmed},
          {"vacuous", !cell.vacuous_because.empty()},
          {"tried", variants_json(row.variants)},
          {"violated_under", variants_json(breach.under)},
          {"violating_runs", breach.runs},
          {"permanent_runs", breach.permanent_runs},
          {"silent_runs", breach.silent_runs}};
}

}  // namespace

std::string matrix_json(const Matrix& matrix) {
  faults::Json json{{"format", kMatrixFormat},
                    {"build", matrix.build},
                    {"digest", faults::format_digest(matrix.digest)}};
  for (const char* key : {"cells", "costs", "attributes"}) json[key] = faults::Json::array();
  for (const MatrixRow& row : matrix.rows) {
    for (const Cell& cell : row.cells) json["cells"].push_back(cell_json(row, cell));
    for (const CommitCost& cost : row.costs)
      json["costs"].push_back({{"committer", row.committer},
                               {"store", row.store},
                               {"files", cost.files},
                               {"task_commit_seconds", sim::in_seconds(cost.task_commit)},
                               {"job_commit_seconds", sim::in_seconds(cost.job_commit)},
                               {"stores", usage_json(cost.usage)}});
  }
  for (const Attribute& attribute : matrix.attributes)
    json["attributes"].push_back({{"committer", attribute.committer},
                                  {"attribute", attribute.name},
                                  {"holds", attribute.holds},
                                  {"runs", attribute.runs},
                                  {"case", path_or_null(attribute.case_path)}});
  json["impossible"] = matrix.impossible;
  json["refused"] = faults::Json::array();
  for (const MatrixRow& row : matrix.rows) {
    if (!row.refused_because.empty())
      json["refused"].push_back(
          {{"committer", row.committer}, {"store", row.store}, {"reason", row.refused_because}});
  }
  json["inconclusive"] = gap_json(matrix.inconclusive());
  json["broken"] = matrix.broken;
  json["interrupted"] = matrix.interrupted;
  return faults::to_text(json);
}

}  // namespace revenant::reports
