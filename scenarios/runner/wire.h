#pragma once

#include <string>
#include <vector>

#include "reports/story/story.h"
#include "reports/summary.h"

namespace revenant::scenarios {

/// What a child process sends back. Both ends are the same program, so this is no stored format.
struct Parcel {
  reports::Summary summary{};
  std::string headline{};  ///< The property that `story` is about.
  reports::Story story{};
  std::vector<sim::Artifact> artifacts{};
};

[[nodiscard]] std::string pack(const Parcel& parcel);
[[nodiscard]] Parcel unpack(const std::string& bytes);

}  // namespace revenant::scenarios
