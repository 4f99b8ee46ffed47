#pragma once

#include <cstdint>

#include "faults/workload/verdict.h"

namespace revenant::faults {

/// Variation `number`, from 1, of a case whose own run gave `verdict`. Each has other latencies;
/// some also have another schedule, a fault moved by a few points, or a wait of another length. A
/// fault that the case missed is aimed at a like point.
[[nodiscard]] Case variation_of(const Case& original, const Verdict& verdict, std::uint64_t number);

}  // namespace revenant::faults
