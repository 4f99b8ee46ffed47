#pragma once

#include "sim/hooks/bug.h"

namespace revenant::engine {

/// The planted bugs. They model the mistakes that were reported, and are not the upstream code.
namespace bugs {

inline sim::Catalog<sim::Bug> all;

}  // namespace bugs

}  // namespace revenant::engine
