#include "scenarios/spec/scenario_file.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "engine/config/settings.h"
#include "faults/input/bad_input.h"
#include "faults/input/read_file.h"
#include "faults/plan/case_file.h"
#include "model/data/input_error.h"
#include "model/data/text_encoding.h"
#include "scenarios/spec/scenario.h"

namespace revenant::scenarios {
namespace {

using faults::Json;

constexpr std::size_t kLargestScenarioMebibytes = 16;
constexpr std::size_t kDeepestAssignment = 16;

/// The names of settings and knobs have dots of their own.
std::vector<std::string> split_key(std::string key) {
  std::vector<std::string> names;
  for (auto dot = key.find('.'); dot != std::string::npos; dot = key.find('.')) {
    names.push_back(key.substr(0, dot));
    key.erase(0, dot + 1);
    if (names.back() == "settings" &&
        (names.size() == 1 || names == std::vector<std::string>{"committer", "settings"}))
      break;
    if (names.front() == "knobs") break;
  }
  names.push_back(std::move(key));
  return names;
}

void refuse_bare_name(const std::string& origin, std::string_view key, std::string_view group,
                      const sim::Catalog<sim::Knob>& knobs) {
  for (const sim::Knob* knob : knobs) {
    if (knob->name == key) throw faults::BadInput("{}: did you mean {}.{}?", origin, group, key);
  }
}

Json assigned_value(const std::string& origin, const std::string& text) {
  const bool is_json = text.starts_with('[') || text.starts_with('{') || Json::accept(text);
  return is_json ? faults::JsonDocument(origin, text).root() : Json(text);
}

}  // namespace

ScenarioFile::ScenarioFile(const std::filesystem::path& path,
                           const std::vector<std::string>& assignments)
    : ScenarioFile(path, faults::read_file(path, kLargestScenarioMebibytes), assignments) {}

ScenarioFile::ScenarioFile(const std::filesystem::path& path, std::string text,
                           const std::vector<std::string>& assignments)
    : path_(path) {
  try {
    document_ =
        std::make_unique<faults::JsonDocument>(path.string(), model::to_utf8(std::move(text)));
  } catch (const model::InputError& error) {
    throw faults::BadInput("{}: {}", path.string(), error.what());
  }
  is_case_ = faults::is_case(root());
  std::ignore = scenario().members();
  // Whole objects go first, so that replacing one does not discard a key set inside it.
  std::vector<std::string> in_order = assignments;
  const auto depth = [](const std::string& assignment) {
    return split_key(assignment.substr(0, assignment.find('='))).size();
  };
  std::ranges::stable_sort(in_order,
                           [&](const auto& a, const auto& b) { return depth(a) < depth(b); });
  for (const std::string& assignment : in_order) assign(assignment);
}

faults::JsonValue ScenarioFile::scenario() const {
  return is_case_ ? faults::scenario_of_case(root()) : root();
}

std::string ScenarioFile::relocated_to(const std::filesystem::path& destination) const {
  Json copy = scenario().json();
  const auto relocate = [&](Json& path) {
    const std::filesystem::path file =
        std::filesystem::absolute(folder() / path.get<std::string>());
    std::error_code error;
    const auto relative =
        std::filesystem::proximate(file, std::filesystem::absolute(destination), error);
    path = (error ? file : relative).string();
  };
  if (copy.contains("committer") && !key_of_real_code(copy["committer"]).empty())
    relocate(*copy["committer"].emplace("directory", ".").first);
  if (!copy.contains("tables")) return faults::to_text(copy);
  for (Json& table : copy["tables"]) {
    const char* key = table.contains("csv") ? "csv" : "manifest";
    if (table.contains(key)) relocate(table[key]);
  }
  return faults::to_text(copy);
}

std::string ScenarioFile::outside_data() const {
  std::string found;
  if (const auto tables = scenario().find("tables")) {
    for (const faults::JsonValue& table : tables->members()) {
      if (table.find("csv")) return "CSV file";
      if (table.find("manifest")) found = "relation's files";
    }
  }
  return found;
}

void ScenarioFile::assign(const std::string& assignment) {
  const std::string origin = fmt::format("--set {:.80}", assignment);
  const auto equals = assignment.find('=');
  const std::vector<std::string> names = split_key(assignment.substr(0, equals));
  if (equals == std::string::npos || equals == 0 || names.size() > kDeepestAssignment)
    throw faults::BadInput(origin + ": expected KEY=VALUE, such as cluster.workers=8");
  refuse_bare_name(origin, assignment.substr(0, equals), "knobs", limit_knobs());
  refuse_bare_name(origin, assignment.substr(0, equals), "settings", engine::settings::all);
  if (is_case_ && names.front() == "faults")
    throw faults::BadInput(origin + R"(: a case has its own faults; edit its "plan")");
  std::string path = is_case_ ? "scenario" : "";
  Json* target = is_case_ ? &document_->root()["scenario"] : &document_->root();
  for (const std::string& name : names) {
    if (target->is_string() && &name == &names.back() &&
        (names.front() == "committer" || names.front() == "policy"))
      *target = Json{{"name", *target}};
    if (!target->is_object() && !target->is_null())
      throw faults::BadInput("{}: {} is not an object, so it has no key \"{}\"", origin, path,
                             name);
    path = faults::member_path(path, name);
    if (!target->contains(name) || &name == &names.back()) document_->attribute(path, origin);
    target = &(*target)[name];
  }
  *target = assigned_value(origin, assignment.substr(equals + 1));
}

std::string_view key_of_real_code(const Json& committer) {
  if (committer.contains("command")) return "command";
  // Beside a name, these would be options of that committer.
  for (const char* key : {"class", "pyspark"}) {
    if (committer.contains(key) && !committer.contains("name")) return key;
  }
  return {};
}

std::set<std::int64_t> counts_below(std::int64_t count) {
  std::set<std::int64_t> counts{1, 2, count / 2, count - 1};
  std::erase_if(counts, [&](std::int64_t each) { return each < 1 || each >= count; });
  return counts;
}

std::vector<ScenarioEdit> edits_of_settings(const Json& scenario) {
  std::vector<ScenarioEdit> all;
  for (const char* group : {"settings", "knobs", "cache"}) {
    if (!scenario.contains(group)) continue;
    all.emplace_back([=](Json& json) { json.erase(group); });
    for (const auto& entry : scenario[group].items())
      all.emplace_back([group, key = entry.key()](Json& json) { json[group].erase(key); });
  }
  // A case has its own faults, and must show its failure whatever was expected.
  for (const char* key : {"faults", "expect"}) {
    if (scenario.contains(key)) all.emplace_back([=](Json& json) { json.erase(key); });
  }
  return all;
}

}  // namespace revenant::scenarios
