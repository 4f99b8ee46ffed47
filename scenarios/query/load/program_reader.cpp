#include "scenarios/query/load/program_reader.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "scenarios/programs/process/key_names.h"
#include "scenarios/programs/workloads/competing_writers.h"
#include "scenarios/programs/workloads/program_committer.h"

namespace revenant::scenarios {
namespace {

using faults::JsonValue;

constexpr std::int64_t kMostWriters = 16;

std::vector<std::string> read_command(const JsonValue& command) {
  if (!command.is_list() || command.items().empty())
    command.refuse(
        R"(expected a list of words, such as ["python3", "writer.py"]: no shell splits it)");
  std::vector<std::string> words;
  for (const JsonValue& word : command.items()) {
    if (words.emplace_back(word.scalar_text()).find('\0') != std::string::npos)
      word.refuse("a word cannot hold a null byte");
  }
  return words;
}

std::string read_random_parts(const JsonValue& pattern) {
  constexpr std::size_t kLongestPattern = 200;
  if (pattern.text().size() > kLongestPattern)
    pattern.refuse(fmt::format("this is longer than {} bytes", kLongestPattern));
  try {
    const KeyNames trial(pattern.text());
  } catch (const std::invalid_argument& error) {
    pattern.refuse(fmt::format("this is no POSIX extended regular expression: {}", error.what()));
  }
  return pattern.text();
}

bool flag_in(const JsonValue& committer, std::string_view key) {
  const auto value = committer.find(key);
  return value && value->boolean();
}

}  // namespace

bool names_a_command(const std::optional<JsonValue>& committer) {
  return committer && committer->is_object() && committer->find("command");
}

void read_program(const JsonValue& committer, const std::filesystem::path& folder,
                  Scenario& scenario) {
  const auto writers = committer.find("writers");
  committer.allow_only({"command", "directory", "random_parts", "writers", "reader",
                        "repeatable_commit", "recovers_tasks"});
  for (const char* key : {"reader", "repeatable_commit", "recovers_tasks"}) {
    if (const auto value = committer.find(key); value && writers)
      value->refuse(
          R"(this is for a program with task and job steps, and cannot go with "writers")");
  }
  if (!is_s3(scenario.store))
    committer.refuse(R"(a program reaches only the stores "s3" and "s3-eventual")");

  const auto program = std::make_shared<ProgramSpec>();
  program->command = read_command(committer.at("command"));
  const auto directory = committer.find("directory");
  std::error_code error;
  program->directory = std::filesystem::weakly_canonical(
      std::filesystem::absolute(folder / (directory ? directory->text() : ".")), error);
  if (error) committer.refuse("cannot find its directory: " + error.message());
  if (const auto pattern = committer.find("random_parts"))
    program->random_parts = read_random_parts(*pattern);
  const auto reader = committer.find("reader");
  program->has_own_format =
      writers || (reader && reader->one_of("reader", std::array{"directory", "program"}) == 1);
  scenario.program = program;
  if (writers) {
    scenario.protocol =
        competing_writers(program, static_cast<std::size_t>(writers->integer(1, kMostWriters)));
    return;
  }
  scenario.program_committer = std::make_shared<engine::CommitterType>(
      program_committer(program, {.repeatable_commit = flag_in(committer, "repeatable_commit"),
                                  .recovers_tasks = flag_in(committer, "recovers_tasks")}));
  scenario.committer.type = scenario.program_committer.get();
}

void refuse_unreadable_output(const JsonValue& sql, const Scenario& scenario) {
  for (const Job& job : scenario.jobs) {
    const auto scans = scans_of(job.statement);
    const bool reads_output = std::any_of(scans.begin(), scans.end(), [&](const model::Scan* scan) {
      return !scenario.tables.contains(scan->table);
    });
    if (reads_output || !job.statement.creates_target || job.statement.target.relation ||
        job.plan->has_temporary_tables()) {
      sql.refuse(
          "the engine cannot read a program's own format, so each statement must create a table "
          R"(from those under "tables", without a materialized exchange)");
    }
  }
}

}  // namespace revenant::scenarios
