#pragma once

#include <vector>

namespace revenant::sim {

/// The knobs or probes of one subsystem. Each adds itself where it is declared, so all of them
/// can be listed before a run.
template <class Entry>
using Catalog = std::vector<const Entry*>;

template <class Entry>
[[nodiscard]] Catalog<Entry> joined(Catalog<Entry> first, const Catalog<Entry>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace revenant::sim
