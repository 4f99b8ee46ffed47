#include <nlohmann/json.hpp>

#include "faults/input/json_document.h"
#include "scenarios/conformance/server_reports.h"

namespace revenant::scenarios::conformance {
namespace {

faults::Json text_or_null(const std::string& text) {
  return text.empty() ? faults::Json{} : faults::Json(text);
}

faults::Json session_json(const ServerSession& session) {
  return {{"endpoint", session.url},
          {"bucket", session.bucket},
          {"prefix", session.prefix},
          {"leftovers", text_or_null(session.leftovers)},
          {"interrupted", session.interrupted}};
}

faults::Json exchange_json(const ToldExchange& told) {
  return {{"request", told.request}, {"model", told.model}, {"server", text_or_null(told.server)}};
}

}  // namespace

std::string conformance_json(const Conformance& result, sim::Seed seed, const std::string& build) {
  faults::Json json{{"format", 1}, {"build", build}};
  json.update(session_json(result.session));
  json["seed"] = raw(seed);
  json["operations"] = result.operations;
  json["sequences"] = result.sequences;
  json["outcomes"] = result.outcomes;
  json["departures"] = faults::Json::object();
  for (const auto& [name, departed] : result.departures) json["departures"][name] = departed.times;
  json["difference_count"] = result.difference_count;
  json["differences"] = faults::Json::array();
  for (const auto& [sequence, page_size, exchanges] : result.differences) {
    faults::Json steps = faults::Json::array();
    for (const ToldExchange& told : exchanges) steps.push_back(exchange_json(told));
    json["differences"].push_back(
        {{"sequence", sequence}, {"page_size", page_size}, {"operations", steps}});
  }
  return faults::to_text(json);
}

std::string with_server_replay(const std::string& report_json, const ServerReplay& result) {
  faults::Json server = session_json(result.session);
  server["same"] = result.ends_the_same();
  server["differences"] = result.differences;
  server["calls"] = result.calls;
  server["calls_left_out"] = result.calls_left_out;
  server["padded_parts"] = result.padded_parts;
  server["other_answers"] = faults::Json::array();
  for (const auto& [first, departure, times] : result.other_answers)
    server["other_answers"].push_back({{"first", exchange_json(first)},
                                       {"departure", text_or_null(departure)},
                                       {"times", times}});
  server["listing"] = faults::Json::array();
  for (const auto& [key, size] : result.listing)
    server["listing"].push_back({{"key", key}, {"size", size}});
  server["pending_uploads"] = result.pending_uploads;
  faults::Json json = faults::Json::parse(report_json);
  json["server"] = std::move(server);
  return faults::to_text(json);
}

}  // namespace revenant::scenarios::conformance
