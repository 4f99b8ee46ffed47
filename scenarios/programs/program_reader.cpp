#include <array>

#include "faults/plan/case_file.h"
#include "properties/history/judges.h"
#include "scenarios/frontends/front_ends.h"
#include "scenarios/frontends/iceberg/gateway.h"
#include "scenarios/programs/actor/key_names.h"
#include "scenarios/programs/process/jvm_reader.h"
#include "scenarios/programs/program_system.h"
#include "scenarios/programs/workloads/declaration.h"

namespace revenant::scenarios {
namespace {

using faults::JsonValue;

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
    pattern.refuse("this is longer than {} bytes", kLongestPattern);
  try {
    const KeyNames trial(pattern.text());
  } catch (const std::invalid_argument& error) {
    pattern.refuse("this is no POSIX extended regular expression: {}", error.what());
  }
  return pattern.text();
}

KnownFinding read_known_finding(const JsonValue& entry) {
  entry.allow_only({"property", "operation", "message", "faults"});
  const std::vector<std::string> names = names_of(properties::table_properties());
  KnownFinding known{names.at(entry.at("property").one_of("property", names))};
  if (const auto operation = entry.find("operation")) known.operation = read_name(*operation);
  if (const auto message = entry.find("message")) known.message = message->text();
  if (const auto kinds = entry.find("faults")) {
    for (const JsonValue& kind : kinds->one_or_many())
      known.faults.push_back(faults::read_fault_kind(kind));
  }
  if (known.operation.empty() && known.message.empty() && known.faults.empty())
    entry.refuse(
        R"(this would set the whole property aside; add "operation", "message" or "faults")");
  return known;
}

}  // namespace

bool names_a_command(const std::optional<JsonValue>& committer) {
  return committer && committer->is_object() && committer->find("command");
}

std::shared_ptr<const ProgramSpec> read_program(const JsonValue& committer,
                                                const std::filesystem::path& folder,
                                                sim::StoreKind store) {
  const auto writers = committer.find("writers");
  committer.allow_only({"command", "directory", "random_parts", "writers", "reader",
                        "repeatable_commit", "recovers_tasks", "overwrites", "clock", "network",
                        "operations", "initial_keys", "known_findings", "catalog"});
  for (const char* key : {"reader", "repeatable_commit", "recovers_tasks", "overwrites"}) {
    if (const auto value = committer.find(key); value && writers)
      value->refuse(
          R"(this is for a program with task and job steps, and cannot go with "writers")");
  }
  for (const char* key : {"operations", "initial_keys", "catalog"}) {
    if (const auto value = committer.find(key); value && !writers)
      value->refuse(R"(this is for competing writers, and needs "writers")");
  }
  if (front_end_for(store) == nullptr)
    committer.refuse(R"(a program reaches only the stores "s3", "s3-eventual" and "hdfs")");

  const auto program = std::make_shared<ProgramSpec>();
  program->command = read_command(committer.at("command"));
  program->directory = read_directory(committer, folder);
  if (const auto pattern = committer.find("random_parts"))
    program->random_parts = read_random_parts(*pattern);
  const auto reader = committer.find("reader");
  program->has_own_format =
      writers || (reader && reader->one_of("reader", std::array{"directory", "program"}) == 1);
  if (program->has_own_format && !is_s3(store))
    committer.refuse(
        R"(only S3 can be frozen for a program that reads its own table, so this needs the store "s3" or "s3-eventual")");
  if (const auto catalog = committer.find("catalog"))
    program->has_catalog = catalog->one_of("catalog", std::array{"none", "iceberg-rest"}) == 1;
  if (const auto clock = committer.find("clock"))
    program->wants_real_clock = clock->one_of("clock", std::array{"virtual", "real"}) == 1;
  if (const auto network = committer.find("network"))
    program->wants_host_network = network->one_of("network", std::array{"isolated", "host"}) == 1;
  if (const auto known = committer.find("known_findings")) {
    if (!program->has_own_format) known->refuse(R"(this needs "writers", or "reader": "program")");
    for (const JsonValue& entry : known->items())
      program->known_findings.push_back(read_known_finding(entry));
  }
  // The shrinker's variants of a scenario keep its fork server and its table.
  std::vector<std::string> key = program->command;
  key.push_back(program->directory);
  if (program->has_catalog) key.emplace_back("with a catalog");
  program->sandbox = Sandbox::shared(key, !program->wants_host_network);
  program->front_end = program->has_catalog ? &iceberg_front_end() : front_end_for(store);
  return program;
}

}  // namespace revenant::scenarios
