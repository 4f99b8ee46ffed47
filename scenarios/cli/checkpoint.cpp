#include "scenarios/cli/checkpoint.h"

#include <fstream>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "faults/input/bad_input.h"
#include "faults/input/read_file.h"
#include "faults/plan/case_file.h"
#include "model/data/copy_format.h"
#include "reports/results/stored_results.h"
#include "reports/text/terminal_text.h"
#include "scenarios/runner/output_files.h"

namespace revenant::scenarios {
namespace {

/// 0 for a file that cannot be read. It goes block by block, since the executable is larger than
/// all that a sweep holds.
std::uint64_t hash_of_file(const std::filesystem::path& path) {
  constexpr std::streamsize kBlockBytes = 65'536;
  std::ifstream file(path, std::ios::binary);
  std::string block(kBlockBytes, '\0');
  std::uint64_t hash = 0;
  while (file.read(block.data(), kBlockBytes).gcount() > 0)
    hash = sim::mix(hash, sim::hash_bytes({block.data(), static_cast<std::size_t>(file.gcount())}));
  return hash;
}

/// The files that its command names, and their neighbours of the same kind, which it may import.
std::uint64_t hash_of_sources(const ProgramSpec& program) {
  namespace fs = std::filesystem;
  std::set<fs::path> sources;
  std::error_code error;
  for (const std::string& word : program.command) {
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
  for (const fs::path& source : sources) hash = sim::mix(hash, hash_of_file(source));
  return hash;
}

}  // namespace

reports::SweepIdentity identify(const Loaded& loaded, const char* command) {
  const Scenario& scenario = loaded.scenario;
  std::uint64_t rows = 0;
  for (const auto& entry : scenario.tables)
    rows = sim::mix(rows, sim::hash_bytes(model::encode_copy_file(entry.second.content.data)));
  // The order of keys is the order of --set, and means nothing.
  const std::string text = nlohmann::json(loaded.file.scenario().json())
                               .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return {{"command", command},
          {"hash of the scenario", faults::format_digest(sim::hash_bytes(text))},
          {"hash of the tables", faults::format_digest(rows)},
          {"hash of the program",
           scenario.program ? faults::format_digest(hash_of_sources(*scenario.program)) : ""}};
}

const std::string& executable_hash() {
  static const std::string hash = faults::format_digest(hash_of_file("/proc/self/exe"));
  return hash;
}

std::optional<reports::Headway> Checkpoint::load(std::string& remarks) {
  if (std::error_code ignored; !std::filesystem::exists(path(), ignored)) return std::nullopt;
  try {
    reports::Headway headway =
        reports::read_checkpoint(faults::JsonValue(*faults::read_json_file(path())), every_knob());
    remarks += reports::printable(fmt::format("revenant: resumed after {}, from {}\n",
                                              reports::counted(headway.summary.runs, "run"),
                                              path().string()));
    return headway;
  } catch (const faults::BadInput& error) {
    remarks += reports::printable(
        fmt::format("revenant: started anew, since the checkpoint is damaged: {}\n", error.what()));
    return std::nullopt;
  }
}

void Checkpoint::save(const reports::Headway& headway) {
  try {
    trouble_.clear();
    write_output(path(), outputs::checkpoint, reports::checkpoint_text(headway, identity_));
  } catch (const faults::BadInput& error) {
    trouble_ = error.what();
  }
}

void Checkpoint::remove() {
  std::error_code ignored;
  if (path_) std::filesystem::remove(*path_, ignored);
}

const std::filesystem::path& Checkpoint::path() {
  if (path_) return *path_;
  std::uint64_t hash =
      sim::mix(sim::mix(shard_.index, shard_.count), sim::hash_bytes(executable_hash()));
  for (const auto& entry : identity_) hash = sim::mix(hash, sim::hash_bytes(entry.second));
  return path_.emplace(folder_ / fmt::format("{:016x}.checkpoint", hash));
}

}  // namespace revenant::scenarios
