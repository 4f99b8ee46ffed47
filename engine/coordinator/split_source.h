#pragma once

#include <string>
#include <vector>

#include "model/protocol/ids.h"

namespace revenant::engine {

/// The splits of each unit, as discovery finds them. It keeps those it has handed out, so a unit
/// can be rewound at any time, also while discovery is running.
class SplitSource {
 public:
  struct Batch {
    std::vector<std::string> paths;
    bool is_last = false;
  };

  explicit SplitSource(std::size_t units) : units_(units) {}

  void add(model::Unit unit, std::string path) {
    units_.at(number(unit)).paths.push_back(std::move(path));
  }
  void end_discovery() { discovering_ = false; }
  [[nodiscard]] bool is_discovering() const { return discovering_; }

  /// The splits of `unit` that were not taken since its last rewind.
  [[nodiscard]] Batch take(model::Unit unit) {
    Splits& splits = units_.at(number(unit));
    Batch batch{{splits.paths.begin() + splits.taken, splits.paths.end()}, !discovering_};
    splits.taken = std::ssize(splits.paths);
    return batch;
  }

  void rewind(model::Unit unit) { units_.at(number(unit)).taken = 0; }

 private:
  struct Splits {
    std::vector<std::string> paths;
    std::ptrdiff_t taken = 0;
  };

  std::vector<Splits> units_;
  bool discovering_ = true;
};

}  // namespace revenant::engine
