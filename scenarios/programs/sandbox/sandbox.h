#pragma once

#include <array>
#include <atomic>
#include <filesystem>
#include <memory>
#include <optional>

#include <sys/types.h>

#include "scenarios/programs/sandbox/descriptor.h"
#include "sim/kernel/pinned.h"

namespace revenant::scenarios {

/// Where all the processes of one program run: a temporary folder, a network and a supervisor. It
/// starts on first use, and processes that are forked after that share it. Nothing in it outlives
/// the object, or the last of those processes. All of it throws `std::runtime_error` if the system
/// refuses.
class Sandbox : sim::Pinned {
 public:
  static constexpr const char* kPreloadedLibrary = "librevenant_preload.so";

  /// What has been found out about the program, for all who share it.
  struct Findings {
    using Text = std::array<char, 64>;

    std::atomic<bool> escapes_clock;
    std::atomic<bool> has_fork_server;
    std::atomic<bool> draws_id_before_fork;
    pid_t fork_server;
    Text fork_server_folder;  ///< Within `folder`.
    Text endpoint;            ///< These two are the fork server's.
    Text access_key;
  };

  explicit Sandbox(bool isolates_network) : isolates_network_(isolates_network) {}
  ~Sandbox();

  /// The one that is in use for `key`, or a new one.
  [[nodiscard]] static std::shared_ptr<Sandbox> shared(const std::vector<std::string>& key,
                                                       bool isolates_network);

  void start();
  [[nodiscard]] bool has_started() const { return findings_ != nullptr; }

  /// It has the preloaded library, python/ with our package, java/ with the driver's sources, the
  /// folder empty/ and the file no_authority.pem.
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  [[nodiscard]] Findings& findings() {
    start();
    return *findings_;
  }

  /// Why the system has refused a network namespace, or nothing.
  [[nodiscard]] const std::string& namespace_obstacle() const { return namespace_obstacle_; }

  /// Waits until no other process holds the lock `name`, which lasts as long as the result.
  [[nodiscard]] Descriptor lock(const char* name);

  /// The same, but it is empty if another holds the lock, even in this process.
  [[nodiscard]] Descriptor try_lock(const std::string& name);

  /// Keeps `bytes` for all who share it, if the disk has room. They see all of it or nothing.
  void remember(const std::string& name, std::string_view bytes) const;
  [[nodiscard]] std::optional<std::string> recall(const std::string& name) const;

 private:
  friend class Supervised;

  bool isolates_network_;
  std::filesystem::path folder_;
  std::string namespace_obstacle_;
  Findings* findings_ = nullptr;
  Descriptor lifeline_;
  pid_t supervisor_ = -1;
};

/// A new folder in a sandbox, and perhaps a process. Its destructor waits until both are gone, with
/// all that the process has started.
class Supervised : sim::Pinned {
 public:
  explicit Supervised(Sandbox& sandbox);
  ~Supervised();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  /// A socket that listens on 127.0.0.1 of the sandbox's network.
  [[nodiscard]] Descriptor listen() const;

  /// Starts `file` in `directory`, with the folder's FIFOs as its streams. If that fails, the
  /// process says why and ends.
  [[nodiscard]] pid_t execute(const std::string& directory, const std::string& file,
                              const std::vector<std::string>& arguments,
                              const std::vector<std::string>& environment) const;

  /// Takes charge of a fork server's child.
  void adopt(pid_t process) const;

  /// Lets both stay for as long as the sandbox.
  void keep() const;

 private:
  [[nodiscard]] Packet ask(std::vector<std::string> words) const;

  std::filesystem::path folder_;
  Descriptor socket_;
};

}  // namespace revenant::scenarios
