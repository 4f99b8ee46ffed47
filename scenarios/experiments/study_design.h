#pragma once

#include <string>
#include <vector>

#include "faults/input/json_value.h"
#include "reports/study/study.h"

/// These throw `BadInput`.
namespace revenant::scenarios {

/// What a scenario's key `study` and the options `--vary` ask for.
struct StudyDesign {
  static constexpr std::size_t kMostPoints = 500;
  static constexpr std::uint64_t kMostSeeds = 1'000'000;

  struct Level {
    std::string label;
    std::vector<std::string> assignments;  ///< As for `--set`.
  };
  struct Axis {
    std::string key;
    std::vector<Level> levels{};
  };
  struct Point {
    std::vector<std::string> labels{};
    std::vector<std::string> assignments{};
  };

  std::vector<Axis> axes{};
  std::optional<std::string> title{};
  std::optional<std::uint64_t> seeds{};
  std::uint32_t warm_up = 0;
  std::vector<const reports::Metric*> shown{};

  [[nodiscard]] static StudyDesign of(const faults::JsonValue& scenario);

  /// Takes "KEY=a,b,c", in place of any axis of that key.
  void vary(const std::string& option);

  /// The last axis changes fastest. None may set a key that another or `pinned` sets.
  [[nodiscard]] std::vector<Point> grid(const std::vector<std::string>& pinned) const;
};

}  // namespace revenant::scenarios
