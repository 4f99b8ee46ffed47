#include "scenarios/conformance/client/fresh_prefix.h"

#include <array>

#include <fmt/format.h>
#include <unistd.h>

#include "faults/input/bad_input.h"
#include "scenarios/runner/console.h"
#include "sim/kernel/check.h"

namespace revenant::scenarios::conformance {
namespace {

// Not from the seed: two runs of one seed must be able to share a bucket.
std::string unused_name() {
  std::array<std::uint8_t, 12> entropy{};
  sim::check(getentropy(entropy.data(), entropy.size()) == 0, "the system gives random bytes");
  return fmt::format("revenant-{:02x}/", fmt::join(entropy, ""));
}

}  // namespace

FreshPrefix::FreshPrefix(const Endpoint& endpoint) : http_(endpoint), name_(unused_name()) {
  if (!RemoteFolder(http_, name_).objects().empty())
    throw faults::BadInput("{} lists keys under {}, which nobody has used", endpoint.url, name_);
}

ServerSession FreshPrefix::work_in(const Endpoint& endpoint,
                                   const std::function<void(FreshPrefix&)>& work) {
  FreshPrefix prefix(endpoint);
  const InterruptTrap trap;
  try {
    work(prefix);
  } catch (const std::exception& error) {
    const std::string leftovers = prefix.remove();
    if (leftovers.empty()) throw;
    throw faults::BadInput("{}\n{}", error.what(), leftovers);
  }
  const bool interrupted = InterruptTrap::is_triggered();
  return {endpoint.url, endpoint.bucket, prefix.name_, prefix.remove(), interrupted};
}

RemoteFolder& FreshPrefix::next_folder(std::size_t page_size) {
  if (folder_) folder_->clear();
  return folder_.emplace(http_, fmt::format("{}{}/", name_, ++folders_), page_size);
}

std::string FreshPrefix::remove() {
  try {
    if (folder_) folder_->clear();
  } catch (const faults::BadInput& error) {
    return fmt::format("could not clean up, so remove {} from the bucket \"{}\" yourself: {}",
                       name_, http_.endpoint().bucket, error.what());
  }
  try {
    std::ignore = RemoteFolder(http_, name_).send(s3::DeleteObject{});
  } catch (const faults::BadInput&) {
    // This only removes an empty directory, on a server that keeps them.
  }
  return "";
}

}  // namespace revenant::scenarios::conformance
