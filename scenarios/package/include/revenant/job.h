#pragma once

#include <cstdint>
#include <string>

namespace revenant {

/// One execution of a unit of a job.
struct Attempt {
  std::string name;  ///< Unique within the job, and fit for a file name: "3.1".
  std::string unit;  ///< What all attempts at the same work share: "3".

  friend bool operator==(const Attempt&, const Attempt&) = default;
};

/// How a job ends.
enum class Decision : std::uint8_t { committed, aborted, in_doubt };

}  // namespace revenant
