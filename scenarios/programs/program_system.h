#pragma once

#include "faults/input/json_value.h"
#include "scenarios/programs/process/program_spec.h"
#include "scenarios/spec/scenario.h"
#include "sim/storage/core/store_address.h"

namespace revenant::scenarios {

/// Whether the key `committer` names a command.
[[nodiscard]] bool names_a_command(const std::optional<faults::JsonValue>& committer);

/// Reads such a key. Its directory is relative to `folder`. Nothing is started. Throws `BadInput`.
[[nodiscard]] std::shared_ptr<const ProgramSpec> read_program(const faults::JsonValue& committer,
                                                              const std::filesystem::path& folder,
                                                              sim::StoreKind store);

void add_program_notes(const ProgramSpec& program, reports::Report& report);
[[nodiscard]] std::string hash_of_sources(const ProgramSpec& program);
[[nodiscard]] std::string subject_of(const ProgramSpec& program);
[[nodiscard]] std::string describe_start(const ProgramSpec& program);

/// Refuses a program that is missing, and starts its sandbox, so that all workers share that.
void prepare_program(const ProgramSpec& program, const faults::JsonValue& committer);

/// The system `Base`, where a real program is part of it.
template <class Base>
class WithProgram final : public Base {
 public:
  template <class... Parts>
  explicit WithProgram(std::shared_ptr<const ProgramSpec> program, Parts&&... parts)
      : Base(std::forward<Parts>(parts)...), program_(std::move(program)) {}

  [[nodiscard]] std::string subject() const override { return subject_of(*program_); }

  void annotate(reports::Report& report) const override {
    add_program_notes(*program_, report);
    Base::annotate(report);
  }

  [[nodiscard]] reports::SweepIdentity fingerprint() const override {
    reports::SweepIdentity hashes = Base::fingerprint();
    hashes["hash of the program"] = hash_of_sources(*program_);
    return hashes;
  }

  [[nodiscard]] std::string needs_consent_to() const override { return describe_start(*program_); }
  [[nodiscard]] std::optional<StoreLayout> store_layout() const override { return {}; }

  void require_startable(const faults::JsonValue& root) const override {
    prepare_program(*program_, root.at("committer"));
  }

 private:
  std::shared_ptr<const ProgramSpec> program_;
};

/// Scenarios whose `committer` has a `command` and `writers`.
[[nodiscard]] SystemKind program_kind();

/// Those whose `committer` has the key `pyspark`.
[[nodiscard]] SystemKind spark_kind();

}  // namespace revenant::scenarios
