#pragma once

#include <chrono>
#include <optional>
#include <string>

#include <sys/types.h>

#include "scenarios/programs/process/launcher.h"
#include "sim/kernel/pinned.h"

namespace revenant::scenarios {

/// A running program and its standard streams. Nothing that it starts outlives this object, or
/// this process. No call here waits for the program, unless it says so.
class Subprocess : sim::Pinned {
 public:
  /// Throws `std::runtime_error` if the system refuses. A program that cannot be executed ends.
  Subprocess(const Launcher& launcher, std::vector<std::string> environment);

  /// Kills it, and waits until it is gone.
  ~Subprocess();

  void send_line(const std::string& line) { unsent_.append(line) += '\n'; }

  /// Waits at most `limit` for news from it or on `other`, and moves what its streams allow.
  /// Returns whether there was any, beside text on its standard error.
  bool exchange(int other, std::chrono::milliseconds limit);

  /// The next whole line of its standard output.
  [[nodiscard]] std::optional<std::string> take_line();

  /// What it has printed and no line has taken.
  [[nodiscard]] const std::string& unread_output() const { return output_; }

  /// The end of its standard error.
  [[nodiscard]] const std::string& errors() const { return errors_; }

  /// "exited with status 1" or "was killed by SIGSEGV", once it has ended.
  [[nodiscard]] const std::optional<std::string>& ending() const { return ending_; }

  /// None if any thread of it or of its descendants can run. Two equal results mean that none has
  /// run in between.
  [[nodiscard]] std::optional<std::string> idle_snapshot() const;

  /// Freezes or thaws its process group.
  void stop() const;
  void resume() const;

 private:
  /// An open file, closed with the object.
  struct Descriptor : sim::Pinned {
    ~Descriptor() { close(); }
    void close();
    int number = -1;
  };

  static void open_pipe(Descriptor& reader, Descriptor& writer);
  static bool drain(Descriptor& source, std::string& text);
  bool notice_ending();

  Descriptor input_;
  Descriptor input_reader_;  ///< While it is open, a write to a dead program raises no SIGPIPE.
  Descriptor output_reader_;
  Descriptor error_reader_;
  Descriptor lifeline_;
  pid_t supervisor_ = -1;
  pid_t group_ = -1;
  std::string unsent_;
  std::string output_;
  std::size_t searched_ = 0;  ///< So much of `output_` has no line break.
  std::string errors_;
  std::optional<std::string> ending_;
};

}  // namespace revenant::scenarios
