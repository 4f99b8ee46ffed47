#include "sim/kernel/check.h"

#include <fmt/core.h>

namespace revenant::sim {

CheckFailed::CheckFailed(std::string_view claim, std::source_location where)
    : std::logic_error(
          fmt::format("assertion failed: {} ({}:{})", claim, where.file_name(), where.line())) {}

}  // namespace revenant::sim
