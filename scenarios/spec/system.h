#pragma once

#include <filesystem>

#include "faults/input/bad_input.h"
#include "faults/input/json_value.h"
#include "faults/workload/input.h"
#include "reports/results/report.h"
#include "sim/storage/stores.h"

namespace revenant::scenarios {

class ScenarioFile;
struct Registry;

enum class PlanFormat : std::uint8_t { text, json, graphviz };

/// Where a run's store calls start from, and what they write.
struct StoreLayout {
  std::span<const sim::StoredFile> initial_files;
  std::vector<std::string> written_directories{};
};

/// What a scenario puts under test: the query engine, a real program or a protocol. Commands know
/// it only by this interface. Whatever it refuses, it refuses with `BadInput`.
class System {
 public:
  virtual ~System() = default;

  /// The first call does all that is the same for every seed.
  [[nodiscard]] virtual std::shared_ptr<const faults::Workload> workload() const = 0;

  /// The scenario of `file` as something to shrink, and to put into a case in the folder
  /// `destination`. `registry` must outlive it.
  [[nodiscard]] virtual std::shared_ptr<const faults::Input> input(
      const ScenarioFile& file, const std::filesystem::path& destination,
      const Registry& registry) const = 0;

  /// "the committer v2 (policy spark)"
  [[nodiscard]] virtual std::string subject() const = 0;

  /// Adds to `report` what its runs must test, and what the user should know before trusting a
  /// pass.
  virtual void annotate(reports::Report& /*report*/) const {}

  /// Hashes of what decides its runs, beside the scenario's own text.
  [[nodiscard]] virtual reports::SweepIdentity fingerprint() const { return {}; }

  /// What a replay would start with the user's rights, and so needs consent for; or nothing.
  [[nodiscard]] virtual std::string needs_consent_to() const { return ""; }

  /// These refuse a system that cannot be started, and one that is known not to test what the
  /// scenario `root` asks for.
  virtual void require_startable(const faults::JsonValue& /*root*/) const {}
  virtual void require_testable(const faults::JsonValue& /*root*/) const {}

  /// The files that its data was read from.
  [[nodiscard]] virtual std::vector<std::filesystem::path> data_files() const { return {}; }

  /// The rest serve one option or command each, and a system may have none of them.
  [[nodiscard]] virtual bool has_caches() const { return false; }
  [[nodiscard]] virtual std::optional<std::string> explain(PlanFormat /*format*/) const {
    return {};
  }
  [[nodiscard]] virtual std::optional<StoreLayout> store_layout() const { return {}; }

  /// The files that `--dump` may write, without rows.
  [[nodiscard]] virtual std::vector<properties::Artifact> blank_dumps() const {
    throw faults::BadInput("--dump: this scenario runs no query");
  }
};

}  // namespace revenant::scenarios
