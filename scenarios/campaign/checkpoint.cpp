#include "scenarios/campaign/checkpoint.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "faults/input/bad_input.h"
#include "faults/input/read_file.h"
#include "faults/plan/case_file.h"
#include "reports/results/stored_results.h"
#include "reports/text/terminal_text.h"
#include "scenarios/campaign/output_files.h"

namespace revenant::scenarios {
reports::SweepIdentity identify(const LoadedScenario& loaded, const char* command) {
  // The order of keys is the order of --set, and means nothing.
  const std::string text = nlohmann::json(loaded.file.scenario().json())
                               .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  reports::SweepIdentity identity = loaded.system().fingerprint();
  identity.insert({{"command", command},
                   {"hash of the scenario", faults::format_digest(sim::hash_bytes(text))}});
  return identity;
}

const std::string& executable_hash() {
  static const std::string hash = faults::format_digest(faults::hash_of_file("/proc/self/exe"));
  return hash;
}

std::optional<reports::SearchProgress> Checkpoint::load(std::string& remarks) {
  if (std::error_code ignored; !std::filesystem::exists(path(), ignored)) return std::nullopt;
  try {
    reports::SearchProgress search_progress =
        reports::read_checkpoint(faults::JsonValue(*faults::read_json_file(path())), every_knob());
    remarks += reports::printable(fmt::format("revenant: resumed after {}, from {}\n",
                                              reports::counted(search_progress.summary.runs, "run"),
                                              path().string()));
    return search_progress;
  } catch (const faults::BadInput& error) {
    remarks += reports::printable(
        fmt::format("revenant: started anew, since the checkpoint is damaged: {}\n", error.what()));
    return std::nullopt;
  }
}

void Checkpoint::save(const reports::SearchProgress& search_progress) {
  try {
    trouble_.clear();
    write_output(path(), outputs::checkpoint, reports::checkpoint_text(search_progress, identity_));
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
