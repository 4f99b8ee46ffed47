#pragma once

#include <deque>
#include <stdexcept>
#include <string>
#include <vector>

#include "sim/hooks/probe.h"

namespace revenant::scenarios::package {

/// The probes that one committer, property or protocol of a user declares.
class OwnProbes : sim::Pinned {
 public:
  explicit OwnProbes(std::vector<std::string> names) : names_(std::move(names)) {
    for (const std::string& name : names_) probes_.emplace_back(catalog_, name);
  }

  [[nodiscard]] const sim::Catalog<sim::Probe>& catalog() const { return catalog_; }

  /// An undeclared probe could never be listed as missed, so it fails the run.
  [[nodiscard]] const sim::Probe& named(std::string_view name) const {
    for (const sim::Probe& probe : probes_) {
      if (probe.name() == name) return probe;
    }
    throw std::logic_error("the probe \"" + std::string(name) + "\" was hit, and is not declared");
  }

 private:
  std::vector<std::string> names_;
  std::deque<sim::Probe> probes_;
  sim::Catalog<sim::Probe> catalog_;
};

}  // namespace revenant::scenarios::package
