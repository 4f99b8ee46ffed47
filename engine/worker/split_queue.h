#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/messages/task_messages.h"

namespace revenant::engine {

/// The splits that have reached one attempt and that it has not read yet.
class SplitQueue {
 public:
  void add(const SplitBatch& batch) {
    paths_.insert(paths_.end(), batch.paths.begin(), batch.paths.end());
    ended_ = ended_ || batch.no_more_splits;
    changed_.notify();
  }

  /// Drops the splits that are waiting, and all that are to come.
  void abandon() {
    paths_.clear();
    ended_ = true;
    changed_.notify();
  }

  /// Blocks for a split, or returns none at the end. Like a real worker's threads it takes them
  /// in no fixed order, so two attempts of a unit need not write the same bytes.
  [[nodiscard]] std::optional<std::string> take(sim::Process& process) {
    process.wait(changed_, "a split", [&] { return ended_ || !paths_.empty(); });
    if (paths_.empty()) return std::nullopt;
    std::swap(paths_[process.random("split order").below(paths_.size())], paths_.back());
    std::string path = std::move(paths_.back());
    paths_.pop_back();
    return path;
  }

 private:
  std::vector<std::string> paths_;
  bool ended_ = false;
  sim::Signal changed_;
};

}  // namespace revenant::engine
