#pragma once

#include <array>
#include <chrono>
#include <filesystem>
#include <optional>
#include <string>

#include "scenarios/programs/sandbox/descriptor.h"

namespace revenant::scenarios {

/// Our ends of a program's standard streams, which are FIFOs in a folder.
class StandardStreams {
 public:
  /// Makes those that are not there yet. Throws `std::runtime_error` if the system refuses.
  explicit StandardStreams(const std::filesystem::path& folder);

  void send_line(const std::string& line) { unsent_.append(line) += '\n'; }

  /// Waits at most `limit` for news from the program or on the two `others`, and moves what the
  /// streams allow. Returns whether there was any, beside text on its standard error.
  bool exchange(std::array<int, 2> others, std::chrono::microseconds limit);

  /// The next whole line of its standard output that is not blank.
  [[nodiscard]] std::optional<std::string> take_line();

  /// What it has printed and no line has taken.
  [[nodiscard]] const std::string& unread_output() const { return output_; }

  /// The end of its standard error.
  [[nodiscard]] const std::string& errors() const { return errors_; }

 private:
  std::array<Descriptor, 3> files_;
  std::string unsent_;
  std::string output_;
  std::size_t searched_ = 0;  ///< So much of `output_` has no line break.
  std::string errors_;
};

}  // namespace revenant::scenarios
