#pragma once

#include <map>
#include <optional>
#include <vector>

#include "engine/messages/task_messages.h"

namespace revenant::engine {

/// The splits that have reached one attempt and that it has not read yet, for each of its scans.
class SplitQueue {
 public:
  void add(const SplitBatch& batch) {
    auto& [splits, ended, manifest] = scans_[batch.scan];
    manifest = batch.manifest;
    splits.insert(splits.end(), batch.splits.begin(), batch.splits.end());
    ended = ended || batch.no_more_splits;
    changed_.notify();
  }

  /// Makes `take` fail from now on.
  void abandon() {
    abandoned_ = true;
    changed_.notify();
  }

  /// Blocks for a split, or returns none at the end. Like a real worker's threads it takes them
  /// in no fixed order, so two attempts of a unit need not write the same bytes.
  [[nodiscard]] Fallible<std::optional<model::Split>> take(sim::Process& process,
                                                           model::ScanId id) {
    Scan& scan = scans_[id];
    process.wait(changed_, "a split",
                 [&] { return abandoned_ || scan.ended || !scan.splits.empty(); });
    if (abandoned_) return task_killed();
    if (scan.splits.empty()) return std::nullopt;
    std::swap(scan.splits[process.random("split order").below(scan.splits.size())],
              scan.splits.back());
    model::Split split = std::move(scan.splits.back());
    scan.splits.pop_back();
    return split;
  }

  /// Null unless it scans a relation. Ask after a split was taken.
  [[nodiscard]] const model::Manifest* manifest_of(model::ScanId id) const {
    return scans_.at(id).manifest.get();
  }

 private:
  struct Scan {
    std::vector<model::Split> splits;
    bool ended = false;
    model::SharedManifest manifest;
  };

  std::map<model::ScanId, Scan> scans_;
  bool abandoned_ = false;
  sim::Signal changed_;
};

}  // namespace revenant::engine
