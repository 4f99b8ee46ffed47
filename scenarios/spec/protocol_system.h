#pragma once

#include "scenarios/spec/scenario.h"
#include "scenarios/spec/scenario_file.h"

namespace revenant::scenarios {

/// A protocol under test, with the shared keys of its scenario.
class ProtocolSystem : public System {
 public:
  /// Reads the rest of `source` into `keys`, which has the store. Throws `BadInput`.
  ProtocolSystem(const ScenarioSource& source, const Protocol& protocol, bool has_program,
                 SharedKeys& keys);

  [[nodiscard]] std::shared_ptr<const faults::Workload> workload() const override {
    return workload_;
  }
  [[nodiscard]] std::shared_ptr<const faults::Input> input(const ScenarioFile& file,
                                                           const std::filesystem::path& destination,
                                                           const Registry& registry) const override;

  [[nodiscard]] std::string subject() const override { return "the protocol " + name_; }

 private:
  std::string name_;
  ProtocolInput input_;
  std::shared_ptr<const faults::Workload> workload_;
};

/// Scenarios with the key `protocol`.
[[nodiscard]] SystemKind protocol_kind();

}  // namespace revenant::scenarios
