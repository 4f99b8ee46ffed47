#pragma once

#include <functional>
#include <optional>
#include <string>

#include "scenarios/conformance/client/remote_folder.h"

namespace revenant::scenarios::conformance {

/// Where a command worked on a real server, and how that ended.
struct ServerSession {
  std::string url;
  std::string bucket;
  std::string prefix;
  std::string leftovers{};  ///< Why the prefix could not be removed; empty if it was.
  bool interrupted = false;
};

/// A prefix of a real bucket that nobody has used, named at random.
class FreshPrefix : sim::Pinned {
 public:
  /// Checks the login and the bucket, runs `work`, and removes all that it wrote, also if it
  /// throws. Meanwhile Ctrl-C only springs the `InterruptTrap`, which `work` must heed.
  [[nodiscard]] static ServerSession work_in(const Endpoint& endpoint,
                                             const std::function<void(FreshPrefix&)>& work);

  [[nodiscard]] const std::string& name() const { return name_; }

  /// An empty folder in the prefix. The one before it is cleared, and must no longer be used.
  [[nodiscard]] RemoteFolder& next_folder(std::size_t page_size = RemoteFolder::kFullPage);

 private:
  explicit FreshPrefix(const Endpoint& endpoint);

  /// Returns what went wrong, if anything.
  [[nodiscard]] std::string remove();

  SignedHttp http_;
  std::string name_;
  std::size_t folders_ = 0;
  std::optional<RemoteFolder> folder_;
};

}  // namespace revenant::scenarios::conformance
