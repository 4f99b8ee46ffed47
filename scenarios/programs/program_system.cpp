#include "scenarios/programs/program_system.h"

#include <fmt/format.h>

#include "faults/input/bad_input.h"
#include "faults/input/read_file.h"
#include "faults/plan/case_file.h"
#include "faults/workload/verdict.h"
#include "reports/text/terminal_text.h"
#include "scenarios/programs/process/launcher.h"
#include "scenarios/programs/process/proxy.h"
#include "scenarios/programs/spark/spark_job.h"
#include "scenarios/programs/workloads/workloads.h"
#include "scenarios/spec/protocol_system.h"
#include "scenarios/spec/shared_keys.h"

namespace revenant::scenarios {
namespace {

Scenario read_writers(const ScenarioSource& source) {
  Scenario scenario{read_store(source), nullptr};
  const faults::JsonValue committer = source.root.at("committer");
  const auto program = read_program(committer, source.folder, scenario.store);
  const auto count =
      static_cast<std::size_t>(committer.at("writers").integer(1, kMostActorsOfARole));
  const Protocol writers =
      competing_writers(program, count, PinnedWorkload::read(committer, count));
  scenario.system =
      std::make_shared<WithProgram<ProtocolSystem>>(program, source, writers, true, scenario);
  return scenario;
}

Scenario read_spark(const ScenarioSource& source) {
  Scenario scenario{read_store(source), nullptr};
  const SparkJob job = read_spark_job(source.root.at("committer"), source.folder, scenario.store);
  scenario.system = std::make_shared<WithProgram<ProtocolSystem>>(
      job.program, source, spark_protocol(job), true, scenario);
  return scenario;
}

}  // namespace

void add_program_notes(const ProgramSpec& program, reports::Report& report) {
  if (std::ranges::count(report.summary.run_errors, faults::Symptom::kNondeterminism,
                         &reports::RunError::kind) > 0)
    report.notes.emplace_back(
        program.jvm
            ? "! a thread that sleeps, or that races with others, can do that; docs/hadoop.md "
              "and docs/spark.md have the limits"
            : R"(! if only a random name differs, "random_parts" can cover it; docs/program-clock.md has the other causes)");
  if (program.sandbox->has_started()) report.notes.push_back(describe_network(program));
  if (program.sandbox->has_started() && program.sandbox->findings().has_fork_server &&
      !report.summary.findings.empty())
    report.notes.emplace_back(
        "  its actors are forks of one process; if the story shows two of them choosing the same "
        "random name, give your Driver forks = False");
  report.goals.reads_states = program.has_own_format;
  report.goals.runs_spark = program.jvm && program.jvm->has_one_user;
  if (program.has_own_format && program.wants_host_network)
    report.notes.emplace_back(
        "! another service cannot be frozen, so the table is read only at the end of each run, and "
        "only appends are tested");
}

// The files that its command names, and their neighbours of the same kind, which it may import.
std::string hash_of_sources(const ProgramSpec& program) {
  namespace fs = std::filesystem;
  std::set<fs::path> sources;
  if (program.jvm) sources.insert(program.jvm->files.begin(), program.jvm->files.end());
  std::error_code error;
  for (const std::string& word : program.jvm ? std::vector<std::string>{} : program.command) {
    const fs::path named = program.directory / word;
    if (!fs::is_regular_file(named, error)) continue;
    sources.insert(named);
    if (!named.has_extension() || named.extension() == ".json") continue;
    for (const auto& entry : fs::directory_iterator(named.parent_path(), error)) {
      if (entry.path().extension() == named.extension() && entry.is_regular_file(error))
        sources.insert(entry.path());
    }
  }
  std::uint64_t hash = 0;
  for (const fs::path& source : sources) hash = sim::mix(hash, faults::hash_of_file(source));
  return faults::format_digest(hash);
}

std::string subject_of(const ProgramSpec& program) {
  return program.jvm ? program.jvm->subject
                     : fmt::format("the program \"{}\"", fmt::join(program.command, " "));
}

std::string describe_start(const ProgramSpec& program) {
  if (program.jvm)
    return fmt::format("run {} in {}, with your rights", program.jvm->subject,
                       program.directory.string());
  std::string words;
  for (const std::string& word : program.command) words += ' ' + reports::shell_word(word);
  return fmt::format("start this in {}, with your rights:{}", program.directory.string(), words);
}

void prepare_program(const ProgramSpec& program, const faults::JsonValue& committer) {
  if (std::error_code error; !std::filesystem::is_directory(program.directory, error))
    committer.refuse("there is no directory {}", program.directory.string());
  if (const std::string& name = program.command.at(0); !executable_of(program) && program.jvm)
    committer.refuse("there is no executable file \"{}\"; see JAVA_HOME and PATH", name);
  if (const std::string& name = program.command.at(0); !executable_of(program))
    committer.at("command").refuse(
        "there is no executable file \"{}\" {}", name,
        name.find('/') == std::string::npos ? "on PATH" : "from " + program.directory.string());
  try {
    program.sandbox->start();
    if (program.jvm) program.jvm->check(program, committer);
  } catch (const faults::BadInput&) {
    throw;
  } catch (const std::runtime_error& error) {
    committer.refuse(error.what());
  }
}

SystemKind program_kind() {
  return {[](const faults::JsonValue& root) {
            return names_a_command(root.find("committer")) && root.at("committer").find("writers");
          },
          read_writers};
}

SystemKind spark_kind() {
  return {[](const faults::JsonValue& root) {
            const auto committer = root.find("committer");
            return committer && key_of_real_code(committer->json()) == "pyspark";
          },
          read_spark};
}

}  // namespace revenant::scenarios
