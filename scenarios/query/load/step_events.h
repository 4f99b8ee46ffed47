#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/protocol/ids.h"
#include "sim/kernel/bytes.h"
#include "sim/kernel/time.h"

namespace revenant::scenarios {

/// Counts a scenario's clusters from 0, which is the one under `cluster`.
enum class ClusterId : std::uint32_t {};

struct NodeSpec {
  std::string name;
  std::size_t workers = 1;
};

struct NodeChange {
  enum class Kind : std::uint8_t {
    join,
    leave,    ///< It gets no new work, and is switched off when the running jobs have ended.
    preempt,  ///< It is switched off at once.
    stop,     ///< All the cluster's nodes are preempted.
  };

  Kind kind = Kind::join;
  ClusterId cluster{};
  std::vector<NodeSpec> nodes{};
  std::optional<sim::Duration>
      after{};  ///< From the start of the jobs that follow; else before it.
};

/// What somebody does to an object on S3 behind the engine's back.
struct Damage {
  /// That somebody, as the history knows them.
  static constexpr model::JobId kAuthor{0xffff};

  std::string relation;
  std::string path;
  std::optional<sim::Bytes> content{};  ///< None if it goes missing.
};

/// What a scenario has happen before a step's jobs, or from their start on.
struct StepEvents {
  std::vector<NodeChange> changes;
  std::vector<Damage> damages;
};

}  // namespace revenant::scenarios
