#include <array>

#include <nlohmann/json.hpp>

#include "faults/plan/case_file.h"

namespace revenant::faults {
namespace {

constexpr std::array<std::string_view, 3> kMomentNames{"request", "effect", "reply"};
constexpr std::array<std::string_view, 2> kDirectionNames{"outbound", "inbound"};
constexpr std::size_t kMostFaults = 10'000;

bool is_partition(FaultKind kind) {
  return kind == FaultKind::partition || kind == FaultKind::one_way_partition;
}

JsonValue::Names keys_of(const FaultKindInfo& kind) {
  JsonValue::Names keys{"fault", "at"};
  if (kind.target == FaultKindInfo::Target::host) keys.emplace_back("host");
  if (kind.lasts) keys.insert(keys.end(), {"for", "until"});
  if (is_partition(kind.kind)) keys.emplace_back("from");
  if (kind.kind == FaultKind::one_way_partition) keys.emplace_back("direction");
  if (kind.kind == FaultKind::pause) keys.emplace_back("then");
  if (kind.kind == FaultKind::slow_host) keys.emplace_back("factor");
  if (kind.kind == FaultKind::clock_drift) keys.emplace_back("ppm");
  if (kind.kind == FaultKind::clock_offset) keys.emplace_back("by");
  return keys;
}

PointName read_point(const JsonValue& value, sim::Moment usual_moment) {
  value.allow_only({"scope", "operation", "ordinal", "moment"});
  PointName point;
  point.scope = value.at("scope").text();
  point.operation = value.at("operation").text();
  point.moment = usual_moment;
  if (const auto ordinal = value.find("ordinal"))
    point.ordinal = static_cast<std::uint32_t>(ordinal->integer(1, UINT32_MAX));
  if (const auto moment = value.find("moment"))
    point.moment = static_cast<sim::Moment>(moment->one_of("moment", kMomentNames));
  return point;
}

Release read_release(const JsonValue& owner) {
  Release release;
  if (const auto span = owner.find("for")) release.after = span->duration();
  if (const auto point = owner.find("until")) release.at = read_point(*point, sim::Moment::request);
  return release;
}

Fault read_fault(const JsonValue& value) {
  const FaultKindInfo& kind = info(read_fault_kind(value.at("fault")));
  value.allow_only(keys_of(kind));

  const auto first_moment = static_cast<sim::Moment>(std::countr_zero(kind.moments));
  Fault fault{kind.kind, read_point(value.at("at"), first_moment)};
  if (!kind.strikes_at(fault.at.moment)) {
    value.at("at").refuse(R"("{}" cannot strike at the moment "{}"; try "{}")", kind.name,
                          kMomentNames.at(raw(fault.at.moment)),
                          kMomentNames.at(raw(first_moment)));
  }
  fault.until = read_release(value);
  if (const auto host = value.find("host")) fault.host = host->text();
  if (const auto peers = value.find("from")) fault.peers = peers->text();
  if (const auto way = value.find("direction"))
    fault.inbound = way->one_of("direction", kDirectionNames) == 1;
  if (const auto then = value.find("then")) {
    then->allow_only({"calls", "for", "until"});
    fault.then = Burst{then->at("calls").integer(1, 1000), read_release(*then)};
  }
  if (kind.kind == FaultKind::slow_host) fault.factor = value.at("factor").integer(1, 10'000);
  if (kind.kind == FaultKind::clock_drift)
    fault.drift_ppm = value.at("ppm").integer(-500'000, 1'000'000);
  if (kind.kind == FaultKind::clock_offset)
    fault.offset = value.at("by").duration(-sim::kLongestDuration);
  return fault;
}

Json point_to_json(const PointName& point) {
  return {{"scope", point.scope},
          {"operation", point.operation},
          {"ordinal", point.ordinal},
          {"moment", kMomentNames.at(raw(point.moment))}};
}

void write_release(const Release& release, Json& owner) {
  if (release.after) owner["for"] = sim::format_duration(*release.after);
  if (release.at) owner["until"] = point_to_json(*release.at);
}

Json fault_to_json(const Fault& fault) {
  Json json{{"fault", info(fault.kind).name}};
  if (!fault.host.empty()) json["host"] = fault.host;
  json["at"] = point_to_json(fault.at);
  write_release(fault.until, json);
  if (fault.then) {
    json["then"]["calls"] = fault.then->calls;
    write_release(fault.then->until, json["then"]);
  }
  if (!fault.peers.empty()) json["from"] = fault.peers;
  if (fault.kind == FaultKind::one_way_partition)
    json["direction"] = kDirectionNames.at(fault.inbound ? 1 : 0);
  if (fault.kind == FaultKind::slow_host) json["factor"] = fault.factor;
  if (fault.kind == FaultKind::clock_drift) json["ppm"] = fault.drift_ppm;
  if (fault.kind == FaultKind::clock_offset) json["by"] = sim::format_duration(fault.offset);
  return json;
}

}  // namespace

FaultKind read_fault_kind(const JsonValue& name) {
  JsonValue::Names names;
  for (const FaultKindInfo& kind : fault_kinds()) names.emplace_back(kind.name);
  return static_cast<FaultKind>(name.one_of("fault", names));
}

Plan read_plan(const JsonValue& list) {
  const auto items = list.items();
  if (items.size() > kMostFaults) list.refuse("a plan has at most {} faults", kMostFaults);
  Plan plan;
  for (const JsonValue& item : items) plan.push_back(read_fault(item));
  return plan;
}

std::string point_text(const PointName& point) { return to_line(point_to_json(point)); }

Json plan_to_json(const Plan& plan) {
  Json list = Json::array();
  for (const Fault& fault : plan) list.push_back(fault_to_json(fault));
  return list;
}

}  // namespace revenant::faults
