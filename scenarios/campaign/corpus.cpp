// A corpus has a line for each scenario, and after it one for each of its cases. That starts with a
// checksum of both.

#include "scenarios/campaign/corpus.h"

#include <set>
#include <sstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "faults/input/read_file.h"
#include "faults/plan/case_file.h"
#include "reports/text/terminal_text.h"
#include "scenarios/campaign/output_files.h"
#include "scenarios/spec/scenario.h"

namespace revenant::scenarios {
namespace {

constexpr std::size_t kLargestCorpusMebibytes = 256;
constexpr std::string_view kScenario = "scenario ";
constexpr std::string_view kAdditions = ".additions";

std::string checksum(const std::string& scenario, std::string_view run) {
  return faults::format_digest(sim::mix(sim::hash_bytes(scenario), sim::hash_bytes(run))) + ' ';
}

std::optional<faults::Case> case_in(const std::string& line, const std::string& scenario,
                                    const sim::Catalog<sim::Knob>& knobs) {
  const std::string run = line.substr(line.find(' ') + 1);
  if (!line.starts_with(checksum(scenario, run))) return std::nullopt;
  try {
    const faults::JsonDocument document("a case", run);
    return faults::read_case(faults::JsonValue(document), knobs).run;
  } catch (const faults::BadInput&) {
    return std::nullopt;
  }
}

}  // namespace

CorpusFile::CorpusFile(const std::filesystem::path& folder, const reports::SweepIdentity& subject)
    : path_(folder /
            (faults::format_digest(sim::hash_bytes(faults::to_line(subject))) + ".corpus")) {}

std::vector<faults::Specimen> CorpusFile::load(std::string& remarks) const {
  check_writable(path_.parent_path());
  if (std::error_code ignored; !std::filesystem::exists(path_, ignored)) return {};
  std::istringstream lines(faults::read_file(path_, kLargestCorpusMebibytes));
  const sim::Catalog<sim::Knob> knobs = every_knob();
  std::vector<faults::Specimen> specimens;
  std::string scenario;
  std::uint64_t left_out = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    if (line.starts_with(kScenario))
      scenario = line.substr(kScenario.size());
    else if (auto run = case_in(line, scenario, knobs))
      specimens.push_back({scenario, std::move(run)});
    else
      ++left_out;
  }
  if (left_out > 0)
    remarks += reports::printable(
        fmt::format("revenant: left out {} of {}, as damaged or not for this build\n",
                    reports::counted(left_out, "line"), path_.string()));
  return specimens;
}

void CorpusFile::add(std::vector<faults::Specimen> specimens) const {
  std::string said_already;
  std::ranges::move(load(said_already), std::back_inserter(specimens));
  std::map<std::string, std::string> by_scenario;
  std::set<std::string> saved;
  for (const auto& [scenario, run] : specimens) {
    const std::string text = faults::to_line(run_to_json(run.value()));
    const std::string sum = checksum(scenario, text);
    if (saved.size() < kMostCases && saved.insert(sum).second)
      by_scenario[scenario] += sum + text + '\n';
  }
  std::string content;
  for (const auto& [scenario, cases] : by_scenario)
    content += fmt::format("{}{}\n{}", kScenario, scenario, cases);
  write_output(path_, outputs::corpus, content);
}

CorpusFile CorpusFile::additions_of(faults::Shard shard) const {
  return CorpusFile(fmt::format("{}.{}{}", path_.string(), shard.index, kAdditions));
}

void CorpusFile::absorb_additions(const std::filesystem::path& folder, std::string& remarks) {
  std::set<std::filesystem::path> found;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (entry.path().extension() == kAdditions &&
        entry.path().stem().stem().extension() == ".corpus")
      found.insert(entry.path());
  }
  if (error) throw faults::BadInput("cannot read {}: {}", folder.string(), error.message());
  for (const std::filesystem::path& path : found) {
    CorpusFile(folder / path.stem().stem()).add(CorpusFile(path).load(remarks));
    std::filesystem::remove(path, error);
  }
}

}  // namespace revenant::scenarios
