#pragma once

#include <algorithm>
#include <cstdint>
#include <map>

namespace revenant::reports {

/// The kinds of step that a guided search has seen. It does not depend on the order of the runs.
struct Discovery {
  /// By the step's hash: whether more than one run has shown it.
  std::map<std::uint32_t, bool> has_recurred;

  void add(std::uint32_t step, bool is_repeated = false) {
    const auto [entry, is_new] = has_recurred.try_emplace(step, is_repeated);
    if (!is_new) entry->second = true;
  }

  void merge(const Discovery& other) {
    for (const auto& [step, is_repeated] : other.has_recurred) add(step, is_repeated);
  }

  [[nodiscard]] std::uint64_t steps() const { return has_recurred.size(); }

  /// The more there are of these, the more are still to be found.
  [[nodiscard]] std::uint64_t seen_once() const {
    return static_cast<std::uint64_t>(
        std::ranges::count_if(has_recurred, [](const auto& entry) { return !entry.second; }));
  }
};

}  // namespace revenant::reports
