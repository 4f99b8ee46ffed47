#include "scenarios/programs/workloads/declaration.h"

#include <algorithm>

namespace revenant::scenarios {
namespace {

constexpr std::size_t kMostMaintenanceSteps = 16;
constexpr std::array<std::string_view, 5> kOtherSteps{"start", "create", "jump", "fork",
                                                      "serve_forks"};

bool writes_rows(const std::string& step) {
  const OperationKind kind = kind_of_step(step);
  return kind < OperationKind::maintenance && kind != OperationKind::erase;
}

}  // namespace

Declaration Declaration::read(const faults::JsonValue& answer) {
  const auto operations = answer.find("operations");
  const auto maintenance = answer.find("maintenance");
  if (!operations && !maintenance) return {};
  Declaration declaration{{}};
  std::vector<std::string>& steps = declaration.steps;
  for (const faults::JsonValue& name : answer.at("operations").items())
    steps.emplace_back(kRowSteps.at(name.one_of("operation", kRowSteps)));
  if (std::ranges::none_of(steps, writes_rows))
    operations->refuse("name at least one of append, overwrite and upsert");
  for (const faults::JsonValue& name :
       maintenance ? maintenance->items() : std::vector<faults::JsonValue>{}) {
    const std::string& step = steps.emplace_back(read_name(name));
    if (kind_of_step(step) != OperationKind::maintenance ||
        std::ranges::count(kOtherSteps, step) > 0)
      name.refuse("the protocol has another use for this name");
    if (steps.size() > kRowSteps.size() + kMostMaintenanceSteps)
      name.refuse("there can be at most {} kinds of maintenance", kMostMaintenanceSteps);
  }
  declaration.isolation = static_cast<properties::Isolation>(
      answer.at("isolation").one_of("isolation", properties::kIsolationNames));
  if (const auto retention = answer.find("retention"); retention && !retention->is_null())
    declaration.retention = retention->duration();
  return declaration;
}

bool Declaration::has(std::string_view step) const { return std::ranges::count(steps, step) > 0; }

model::Schema Declaration::schema() const {
  using model::Type;
  if (is_empty()) return {{"write", Type::text}, {"row", Type::bigint}};
  return {{"key", Type::bigint}, {"value", Type::text}};
}

model::Row Declaration::row(properties::RowKey key, const std::string& operation) const {
  if (is_empty()) return {operation, sim::raw(key)};
  return {sim::raw(key), operation};
}

const std::string& Declaration::loading_step() const {
  return *std::ranges::find_if(steps, writes_rows);
}

OperationKind kind_of_step(std::string_view step) {
  if (step == "write") return OperationKind::append;
  if (step == "read") return OperationKind::read;
  return static_cast<OperationKind>(std::ranges::find(kRowSteps, step) - kRowSteps.begin());
}

std::string read_name(const faults::JsonValue& name, std::size_t longest) {
  std::string text = name.text();
  if (text.empty() || text.size() > longest ||
      text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos)
    name.refuse("a name has 1 to {} small letters, digits, _ and -", longest);
  return text;
}

}  // namespace revenant::scenarios
