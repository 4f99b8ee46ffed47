#pragma once

#include <array>
#include <string_view>

namespace revenant::scenarios {

/// A built-in committer that a long test holds against the real class on `hdfs`, under every
/// placement of one fault. docs/evidence.md has the method.
struct ConfirmedModel {
  std::string_view committer;
  std::string_view scenario;  ///< With that class, in scenarios/library/programs/.
  bool with_overwrites =
      false;  ///< Whether Spark's protocol around it is held against the real one too.
};

inline constexpr auto kConfirmedModels =
    std::to_array<ConfirmedModel>({{"v1", "hadoop-v1.json", true},
                                   {"v2", "hadoop-v2.json"},
                                   {"manifest", "hadoop-manifest.json"}});

}  // namespace revenant::scenarios
