#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "faults/input/json_document.h"
#include "faults/input/json_value.h"

namespace revenant::scenarios {

/// A scenario file, or a case file with its scenario inside, after `--set`.
class ScenarioFile {
 public:
  /// Each of `assignments` is "dotted.key=value"; a value that is not JSON is text.
  /// Throws `BadInput`.
  ScenarioFile(const std::filesystem::path& path, const std::vector<std::string>& assignments);

  /// The same for `text`, as if it had been read from `path`.
  ScenarioFile(const std::filesystem::path& path, std::string text,
               const std::vector<std::string>& assignments);

  [[nodiscard]] bool is_case() const { return is_case_; }
  [[nodiscard]] faults::JsonValue root() const { return faults::JsonValue(*document_); }
  [[nodiscard]] faults::JsonValue scenario() const;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// What the scenario's paths are relative to.
  [[nodiscard]] std::filesystem::path folder() const { return path_.parent_path(); }

  /// The scenario as JSON text whose paths hold in a file in `destination`. It must be valid.
  [[nodiscard]] std::string relocated_to(const std::filesystem::path& destination) const;

  /// What its tables are read from, if not all are in its text: "CSV file" or "relation's files".
  [[nodiscard]] std::string outside_data() const;

 private:
  void assign(const std::string& assignment);

  std::filesystem::path path_;
  std::unique_ptr<faults::JsonDocument> document_;
  bool is_case_ = false;
};

/// Makes a scenario smaller in one way.
using ScenarioEdit = std::function<void(faults::Json& scenario)>;

/// The counts to try in place of `count`.
[[nodiscard]] std::set<std::int64_t> counts_below(std::int64_t count);

/// Each drops a setting, a knob or a key that a case has no use for.
[[nodiscard]] std::vector<ScenarioEdit> edits_of_settings(const faults::Json& scenario);

/// The key by which a `committer` names code that would be started, or nothing.
[[nodiscard]] std::string_view key_of_real_code(const faults::Json& committer);

}  // namespace revenant::scenarios
