#include <set>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "scenarios/query/load/table_reader.h"
#include "scenarios/spec/scenario_file.h"
#include "scenarios/starters/starters.h"

namespace revenant::scenarios {
namespace {

/// One that a shell and a dotted key take as it is.
std::string table_name_for(const std::filesystem::path& file) {
  std::string name = model::lower_case(file.stem().string().substr(0, 40));
  const auto is_plain = [](unsigned char letter) { return std::isalnum(letter) != 0; };
  if (std::ranges::none_of(name, is_plain)) return "data";
  std::ranges::replace_if(name, std::not_fn(is_plain), '_');
  return name;
}

std::string in_double_quotes(const std::string& name) {
  return '"' + boost::replace_all_copy(name, "\"", "\"\"") + '"';
}

/// The first whose values both differ and repeat, so that several tasks have groups to count.
const std::string& column_to_group_by(const model::Table& table) {
  const std::size_t sampled = std::min<std::size_t>(table.data.rows, 10'000);
  for (std::size_t i = 0; i < table.schema.size(); ++i) {
    if (table.schema[i].type == model::Type::float8) continue;
    std::set<model::Value> values;
    for (std::size_t row = 0; row < sampled; ++row) values.insert(table.data.columns[i].value(row));
    if (values.size() > 1 && values.size() < sampled) return table.schema[i].name;
  }
  return table.schema.front().name;
}

}  // namespace

Starter csv_starter(const std::string& path, const std::vector<std::string>& assignments,
                    const std::string& command, const Registry& registry) {
  const std::string name = table_name_for(path);
  const std::string file_name = name + ".json";
  std::vector<std::string> of_table;
  of_table.reserve(assignments.size());
  for (const std::string& each : assignments)
    of_table.push_back(fmt::format("tables.{}.{}", name, each));
  const ScenarioFile draft(file_name, faults::to_text({{"tables", {{name, {{"csv", path}}}}}}),
                           of_table);
  model::Table table;
  try {
    table = read_table(draft.scenario().at("tables").at(name), {}).content;
  } catch (const faults::BadInput& error) {
    throw faults::BadInput("{}\ninit takes such a key as --set KEY=VALUE", error.what());
  }
  if (table.data.rows == 0) throw faults::BadInput(path + " has a header, and no row");

  const std::string& column = column_to_group_by(table);
  faults::Json scenario = draft.scenario().json();
  scenario["tables"][name].update({{"bucketed_by", {column}}, {"buckets", 4}});
  scenario["sql"] =
      fmt::format("CREATE TABLE {0} AS SELECT {1}, count(*) AS {2} FROM {3} GROUP BY {1}",
                  in_double_quotes(name + "_counts"), in_double_quotes(column),
                  model::lower_case(column) == "n" ? "count" : "n", in_double_quotes(name));
  scenario.update({{"committer", "fenced"}, {"store", "s3"}});
  const std::string text = faults::to_compact_text(scenario);
  const ScenarioFile whole(file_name, text, {});
  std::ignore = read_scenario({whole.scenario(), whole.folder(), registry});

  std::string notes;
  for (const std::string& note : table.notes) notes += fmt::format("! {}: {}\n", path, note);
  return {
      {{file_name, text}},
      notes + fmt::format(
                  R"(wrote {1}, whose query counts the rows of {2} by "{3}". Put your own in "sql".
These show each column's type, test the safe committer, and find a flaw of Hadoop's v2:

    {0} explain {1}
    {0} run {1}
    {0} run {1} --set committer=v2 --set store=hdfs
)",
                  command, file_name, path, column)};
}

}  // namespace revenant::scenarios
