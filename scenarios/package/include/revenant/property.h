#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <revenant/job.h>

namespace revenant {

/// A true change to a file on the table's store, whatever its caller was told. The views last as
/// long as the judge.
struct FileChange {
  std::string_view path;
  bool is_removal = false;
  std::string_view content;
  bool is_visible = false;       ///< Whether it changes what readers see of this job's output.
  std::optional<Attempt> owner;  ///< The attempt of this job whose bytes these are, if any.
  std::optional<Attempt> actor;  ///< The attempt of this job that made the change, if any.
};

/// How a judge speaks. Only Revenant implements this class.
class Findings {
 public:
  virtual ~Findings() = default;

  /// The directory of the table that the job writes.
  [[nodiscard]] virtual const std::string& table() const = 0;

  /// The property is broken, at the step that the judge is being shown. The first message counts.
  virtual void convict(std::string message) = 0;

  /// See `Actor::hit`.
  virtual void hit(std::string_view probe) = 0;
};

/// Is shown the steps of one job in their true order, after the run. It is made anew for each job.
class Judge {
 public:
  virtual ~Judge() = default;

  virtual void on_change(const FileChange& /*change*/, Findings& /*findings*/) {}
  virtual void on_accept(const Attempt& /*attempt*/, Findings& /*findings*/) {}

  /// A coordinator has given its last word. Several can.
  virtual void on_decision(Decision /*decision*/, Findings& /*findings*/) {}

  /// After the janitor's last pass.
  virtual void on_end(Findings& /*findings*/) {}
};

/// It is judged on every query whose `check` does not leave it out. A protocol, or a program with a
/// format of its own, shows it no table.
struct Property {
  std::string name;
  std::vector<std::string> probes;
  std::function<std::unique_ptr<Judge>()> make_judge;
};

template <class OwnJudge>
[[nodiscard]] Property property(std::string name, std::vector<std::string> probes = {}) {
  return {std::move(name), std::move(probes), [] { return std::make_unique<OwnJudge>(); }};
}

}  // namespace revenant
