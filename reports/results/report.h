#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "reports/results/gaps.h"
#include "reports/results/goals.h"
#include "reports/results/shard.h"
#include "reports/results/summary.h"

namespace revenant::reports {

/// The exit status of the command line.
enum class ExitStatus : int {
  as_expected = 0,
  violation = 1,
  bad_input = 2,
  broken = 3,  ///< Also if the command is inconclusive.
  interrupted = 130
};

/// Stands for the scenario in a report on generated ones.
inline constexpr std::string_view kFuzzName = "fuzz";

/// A property held only if some run could have broken it.
enum class Verdict : std::uint8_t { violated, held, not_tested };

inline constexpr std::array<std::string_view, 3> kVerdictNames{"violated", "held", "not tested"};

struct PropertyVerdict {
  std::string property;
  Verdict verdict = Verdict::not_tested;
  std::uint64_t runs = 0;  ///< That could have broken it.
  std::string reason{};    ///< Why it was not tested.
};

/// What an exhaustive search covered.
struct Coverage {
  struct Depth {
    std::uint64_t placements = 0;
    bool complete = false;
  };

  std::uint64_t points = 0;   ///< Of the protocol, in the run without faults.
  std::vector<Depth> depths;  ///< For one fault, two and so on, as far as was asked.

  std::vector<std::string> bounds;

  [[nodiscard]] bool is_complete() const { return !depths.empty() && depths.back().complete; }
};

/// How the variations of a case went.
struct Neighbourhood {
  std::uint64_t variations = 0;
  std::uint64_t failing = 0;
  std::uint64_t stale = 0;  ///< They passed, but a fault of theirs never struck.
};

/// Failures whose cases have like faults at like points.
struct Cause {
  std::string faults;
  std::vector<std::string> broke{};  ///< Properties, or kinds of run error.
  std::vector<sim::Seed> seeds{};
  RunError first{};  ///< Its first case, whose `kind` may be a property.
};

/// A summary, with what it takes to judge it and to act on it.
struct Report {
  Summary summary;
  std::vector<std::string> property_order{};  ///< The properties judged.
  std::vector<std::string> expected_violations{};
  bool expectations_decide = true;  ///< If not, every violation fails and none is missed.
  bool interrupted = false;
  bool files_unwritten = false;
  std::string build{};
  std::function<std::string(sim::Seed)> replay_seed{};  ///< Commands to paste; this may be unset.
  std::function<std::string(const std::string&)> replay_case{};
  std::vector<std::string> notes{};
  std::vector<std::string> expected_probes{};  ///< Each must be hit in some run.
  std::optional<Coverage> coverage{};
  std::optional<Neighbourhood> nearby{};
  std::string name{};  ///< Of the scenario.
  /// A part of a sweep may lack what the whole must show, so it is not held to that.
  std::optional<ShardInfo> shard{};
  std::optional<std::vector<Cause>> causes{};  ///< Of merged shards.
  Goals goals{};
  std::string assignments{};  ///< Each `--set`, with spaces between them.

  /// What was tested, in words: the scenario, the committer and store, and each `--set`.
  [[nodiscard]] std::string subject() const;

  /// The properties that were broken, in the order they were judged.
  [[nodiscard]] std::vector<std::string> broken_properties() const;
  [[nodiscard]] bool expects(const std::string& property) const;
  /// The expected violations and probes that no run showed.
  [[nodiscard]] std::vector<std::string> expected_but_not_found() const;

  /// The planned faults that struck in no run. A pass without them would mean nothing.
  [[nodiscard]] std::vector<std::string> stale_faults() const;

  /// Whether it is of one seed, one replay or one shard, which may test little.
  [[nodiscard]] bool is_part() const { return shard || goals.seeds == 1; }

  /// If it has found nothing and has not tested what it was asked to, the first reason why.
  [[nodiscard]] std::optional<Gap> inconclusive() const;

  /// For each property that was judged or broken. A gap that makes the report inconclusive leaves
  /// them all untested, unless it is that of one property.
  [[nodiscard]] std::vector<PropertyVerdict> verdicts() const;

  /// How it fell short of the runs that were asked for, or nothing.
  [[nodiscard]] std::string cut_short() const;

  [[nodiscard]] ExitStatus exit_status() const;
};

/// The reports of one command.
struct Reports {
  std::vector<Report> all;
  bool is_list = false;  ///< Several scenarios or a folder were given, and not one scenario.

  /// That of the worst. A violation in one counts for more than another that is inconclusive.
  [[nodiscard]] ExitStatus exit_status() const;
};

}  // namespace revenant::reports
