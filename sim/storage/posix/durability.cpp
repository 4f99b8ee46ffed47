// What a POSIX filesystem keeps through a crash.

#include <algorithm>

#include "sim/storage/core/paths.h"
#include "sim/storage/posix/store.h"

namespace revenant::sim::posix {
namespace {

/// Up to where they differ it is `synced`. From some byte after that it ends, or is all zeros.
Bytes torn(std::string_view synced, std::string_view current, Random& random) {
  const auto same = static_cast<std::size_t>(
      std::mismatch(current.begin(), current.end(), synced.begin(), synced.end()).first -
      current.begin());
  std::string content(current.substr(0, same + random.below(current.size() - same)));
  if (random.percent(50)) content.resize(current.size());
  return Bytes(std::move(content));
}

}  // namespace

// Names reach the disk in order, as through a journal.
Result<Done> Store::apply(const Sync& request, Effect& /*effect*/) {
  const auto inode = find(request.path);
  if (!inode) return fail(Error::not_found);
  file(*inode).synced.reset();
  const auto last = std::find_if(journal_.rbegin(), journal_.rend(), [&](const Undo& undo) {
    return std::ranges::any_of(
        undo, [&](const auto& entry) { return parent_of(entry.first) == request.path; });
  });
  journal_.erase(journal_.begin(), last.base());
  return Done{};
}

void Store::lose_power(Random random, Effect& effect) {
  std::vector<Undo> unsynced = std::exchange(journal_, {Undo{}});
  for (const std::size_t kept = random.below(unsynced.size() + 1); unsynced.size() > kept;
       unsynced.pop_back()) {
    for (Undo& undo = unsynced.back(); !undo.empty(); undo.pop_back())
      name(undo.back().first, undo.back().second, effect);
  }
  journal_.clear();
  for (File& each : files_) {
    if (!each.synced || each.path.empty()) continue;
    const Version synced = *each.synced;
    const std::uint64_t disposition = random.below(3);
    if (disposition == 1) fill(each, synced, effect);
    if (disposition == 2)
      fill(each,
           {torn(synced.content.view(), each.current.content.view(), random), each.current.owner},
           effect);
    each.synced.reset();
  }
}

}  // namespace revenant::sim::posix
