#include "scenarios/query/run/replacements.h"

#include "faults/input/bad_input.h"
#include "sim/storage/core/paths.h"

namespace revenant::scenarios {
namespace {

using DirectoryList = std::vector<std::string>;

std::optional<std::string> overlap_of(const DirectoryList& some, const DirectoryList& others) {
  for (const std::string& each : some) {
    if (model::is_within_any(others, each)) return each;
  }
  for (const std::string& each : others) {
    if (model::is_within_any(some, each)) return each;
  }
  return std::nullopt;
}

[[noreturn]] void refuse_overlap(std::size_t first, std::size_t second,
                                 const std::string& directory, bool both_replace) {
  throw faults::BadInput(
      R"(statements {} and {} of "sql" cannot run side by side: {} would replace what is in "{}"{})",
      first + 1, second + 1, both_replace ? "both" : "one", model::short_name(directory),
      both_replace ? "" : ", and the other adds to it");
}

}  // namespace

engine::Replaces replaces_of(const QueryScenario& scenario) {
  const auto conflict = scenario.committer.options.find("conflict");
  return conflict != scenario.committer.options.end() && conflict->second == "replace"
             ? scenario.committer.type->traits.replaces
             : engine::Replaces::nothing;
}

DirectoryList directories_written(const model::TableInfo& table, const properties::Answer& rows) {
  if (table.layout.partitioned_by.empty()) return {table.directory};
  if (!rows) return {};
  std::set<std::string> directories;
  for (const auto& entry : rows_by_place(table, *rows))
    directories.insert(sim::parent_of(table.directory + '/' + entry.first.partition));
  return {directories.begin(), directories.end()};
}

DirectoryList directories_replaced(const model::Statement& statement, engine::Replaces option,
                                   const properties::Answer& rows) {
  const model::TableInfo& table = statement.target;
  if (const auto& overwrite = statement.overwrite)
    return overwrite->is_dynamic ? directories_written(table, rows)
                                 : DirectoryList{overwrite->directory_in(table.directory)};
  if (option == engine::Replaces::nothing) return {};
  return option == engine::Replaces::table ? DirectoryList{table.directory}
                                           : directories_written(table, rows);
}

void refuse_overlaps(const QueryScenario& scenario, const std::vector<properties::Obligation>& owed,
                     const std::vector<bool>& is_uncertain) {
  const std::vector<Job>& jobs = scenario.jobs;
  const auto replaces = [&](std::size_t i) {
    return jobs[i].statement.overwrite || replaces_of(scenario) != engine::Replaces::nothing;
  };
  const auto touched_by = [&](std::size_t i) {
    const model::Statement& statement = jobs[i].statement;
    if (is_uncertain[i])
      return DirectoryList{statement.overwrite.value_or(model::Overwrite{})
                               .directory_in(statement.target.directory)};
    return replaces(i) ? owed[i].replaced : directories_written(statement.target, owed[i].answer);
  };
  for (std::size_t first = 0; first < jobs.size(); ++first) {
    for (std::size_t second = first + 1;
         second < jobs.size() && jobs[second].step == jobs[first].step; ++second) {
      if ((!replaces(first) && !replaces(second)) ||
          jobs[first].statement.target.directory != jobs[second].statement.target.directory)
        continue;
      if (const auto shared = overlap_of(touched_by(first), touched_by(second)))
        refuse_overlap(first, second, *shared, replaces(first) && replaces(second));
    }
  }
}

}  // namespace revenant::scenarios
