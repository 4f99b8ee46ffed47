#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/hooks/knob.h"

namespace revenant::sim {

struct BugSpec {
  std::string_view name;
  std::string_view mistake;   ///< A sentence.
  std::string_view report;    ///< Where it was reported, or which rule it drops.
  std::string_view property;  ///< The one that it should break.
  /// The committer or feature that it lives in, as arguments of `--set`. A hunt may know no more.
  std::vector<std::string> needs{};
};

/// A switch that plants a known mistake, to test the search with. No seed ever turns it on.
class Bug : public Knob {
 public:
  Bug(Catalog<Bug>& catalog, BugSpec about)
      : Knob({.name = about.name, .unit = KnobUnit::on_off, .most = 1, .meaning = about.mistake}),
        spec(std::move(about)) {
    catalog.push_back(this);
  }

  BugSpec spec;
};

}  // namespace revenant::sim
