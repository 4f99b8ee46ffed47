#pragma once

#include <string_view>

#include "sim/hooks/catalog.h"
#include "sim/kernel/pinned.h"

namespace revenant::sim {

/// A named rare moment. A sweep counts the runs that reach it, and lists it if none does.
class Probe : Pinned {
 public:
  Probe(Catalog<Probe>& catalog, std::string_view name) : name_(name) { catalog.push_back(this); }

  [[nodiscard]] std::string_view name() const { return name_; }

 private:
  std::string_view name_;
};

}  // namespace revenant::sim
