#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "faults/workload/workload.h"

namespace revenant::faults {

/// A point that a run passed before calm.
struct Site {
  PointName name;
  std::string caller;
  std::string callee;
  sim::Instant time;
};

/// What a search needs to know of one run, small enough to leave its process.
struct Verdict {
  /// A message for each property that was broken, or for the way in which the run itself broke.
  std::map<std::string, std::string> failures{};
  std::vector<std::size_t> unreached{};
  std::vector<std::size_t> unreleased{};
  std::vector<Site> sites{};
  Tolerance tolerance{};
  sim::KnobValues other_timing{};
  bool has_programs = false;  ///< Real ones, whose runs take some hundred times as long.
  std::uint64_t events = 0;

  /// `run` must be recorded in full.
  [[nodiscard]] static Verdict on(const Run& run, const Workload& workload);
};

/// A real program under test has hung, died or broken the protocol. It ends the run.
class ProgramBroke : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The system has found out something that changes how it must be run, and the run begins anew.
class StartOver : public std::exception {};

/// One way to fail: a property, or one of the ways in which a run itself breaks.
struct Symptom {
  static constexpr std::string_view kAssertion = "assertion";
  static constexpr std::string_view kCrash = "crash";
  static constexpr std::string_view kHang = "hang";
  static constexpr std::string_view kProgram = "program";
  /// The machine or the simulator cannot hold the run. It gets no case, since nothing is at fault.
  static constexpr std::string_view kLimit = "limit";
  /// Nor do a run that gave another digest when it was made again, and an input that does not load.
  static constexpr std::string_view kNondeterminism = "nondeterminism";
  static constexpr std::string_view kRefusal = "refusal";

  std::string kind;
  std::string message;

  [[nodiscard]] static bool is_run_error(std::string_view name) {
    return name == kAssertion || name == kCrash || name == kHang || name == kProgram;
  }

  /// Of a run from which `error` has escaped.
  [[nodiscard]] static Symptom of(const std::exception& error);

  /// An assertion, a crash and `live` each have many causes, so their messages must agree too,
  /// numbers aside.
  [[nodiscard]] bool is_like(const Symptom& other) const;
  [[nodiscard]] bool shows_in(const Verdict& verdict) const;

  /// Whether its messages in two verdicts agree, numbers aside. It must show in both.
  [[nodiscard]] bool is_worded_alike(const Verdict& one, const Verdict& other) const;
};

}  // namespace revenant::faults
