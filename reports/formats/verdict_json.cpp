#include <nlohmann/json.hpp>

#include "reports/formats/json_report.h"

namespace revenant::reports {

faults::Json gap_json(const std::optional<Gap>& gap) {
  return gap ? faults::Json{{"reason", gap->reason}, {"advice", gap->advice}} : faults::Json{};
}

faults::Json verdict_keys(const Report& report) {
  using faults::Json;
  Json json{{"verdicts", Json::array()},
            {"inconclusive", gap_json(report.inconclusive())},
            {"committed", nullptr}};
  for (const auto& [property, verdict, runs, reason] : report.verdicts())
    json["verdicts"].push_back({{"property", property},
                                {"verdict", kVerdictNames.at(sim::raw(verdict))},
                                {"testing_runs", runs},
                                {"reason", reason.empty() ? Json{} : Json(reason)}});

  if (const Reach& reach = report.summary.reach; report.goals.counts_rows)
    json["committed"] = {{"rows", reach.rows}, {"files", reach.files}};
  return json;
}

}  // namespace revenant::reports
