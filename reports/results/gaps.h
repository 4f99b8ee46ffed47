#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace revenant::reports {

struct Report;
struct Summary;

/// Something that a command was asked to test, and that its runs did not.
struct Gap {
  enum class Kind : std::uint8_t {
    scenario,  ///< No number of runs would close it.
    jobs,      ///< Jobs did not succeed, which may be the faults' doing.
    faults,    ///< Faults did not strike, or a planted bug did not act.
    property,  ///< One property could not have broken. The others may have.
  };

  Kind kind = Kind::scenario;
  std::string reason;
  std::string advice;  ///< What to change.

  /// Both, on one line.
  [[nodiscard]] std::string text() const;
};

/// The most telling first. There are none if no run was judged because all broke.
[[nodiscard]] std::vector<Gap> gaps_in(const Report& report);

/// If runs broke, and only on a limit of the simulator or the machine.
[[nodiscard]] std::optional<Gap> limit_reached(const Summary& summary);

}  // namespace revenant::reports
