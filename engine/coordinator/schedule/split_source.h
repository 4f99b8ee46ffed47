#pragma once

#include <vector>

#include "model/protocol/ids.h"
#include "model/table/split.h"

namespace revenant::engine {

/// The splits of each unit, as discovery finds them. It keeps those it has handed out, so a unit
/// can be rewound at any time, also while discovery is running.
class SplitSource {
 public:
  struct Batch {
    std::vector<model::Split> splits;
    bool is_last = false;
  };

  explicit SplitSource(std::size_t units) : units_(units) {}

  void add(model::Unit unit, model::Split split) {
    units_.at(number(unit)).all.push_back(std::move(split));
  }
  void end_discovery() { discovering_ = false; }
  [[nodiscard]] bool is_discovering() const { return discovering_; }

  /// The splits of `unit` that were not taken since its last rewind.
  [[nodiscard]] Batch take(model::Unit unit) {
    Splits& splits = units_.at(number(unit));
    Batch batch{{splits.all.begin() + splits.taken, splits.all.end()}, !discovering_};
    splits.taken = std::ssize(splits.all);
    return batch;
  }

  [[nodiscard]] bool has_given_any(model::Unit unit) const {
    return units_.at(number(unit)).taken > 0;
  }

  void rewind(model::Unit unit) { units_.at(number(unit)).taken = 0; }

 private:
  struct Splits {
    std::vector<model::Split> all;
    std::ptrdiff_t taken = 0;
  };

  std::vector<Splits> units_;
  bool discovering_ = true;
};

}  // namespace revenant::engine
