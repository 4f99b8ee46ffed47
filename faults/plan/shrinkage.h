#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace revenant::faults {

/// What the runs without each one of a case's faults showed.
enum class Minimality : std::uint8_t {
  unproven,     ///< They were not all made.
  passes,       ///< Each of them passed.
  breaks_other  ///< None had the case's failure, but some had another.
};

inline constexpr std::array<std::string_view, 3> kMinimalityNames{"unproven", "passes",
                                                                  "fails otherwise"};

inline constexpr std::uint64_t kOtherTimings = 8;

/// How a case came from the run that first failed.
struct Shrinkage {
  std::uint64_t faults_before = 0;
  std::uint64_t runs = 0;
  bool cut_short = false;  ///< By its budget, or by an interrupt.
  Minimality minimality = Minimality::unproven;
  std::optional<std::uint64_t> timings{};  ///< Under how many of `kOtherTimings` it still fails.
  std::uint64_t operations_before = 0;     ///< These two are zero unless its scenario lists some.
  std::uint64_t operations = 0;
  bool needs_no_fault = false;  ///< It failed as a race, and its fault only makes that certain.
};

}  // namespace revenant::faults
