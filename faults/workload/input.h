#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "faults/workload/workload.h"

namespace revenant::faults {

/// What a workload is made from, as the shrinker sees it. It never changes.
class Input {
 public:
  virtual ~Input() = default;

  /// May run the code under test. Throws `BadInput` if the input makes no sense.
  [[nodiscard]] virtual std::shared_ptr<const Workload> build() const = 0;

  /// The smaller variant number `position`, or null past the last. Each is smaller by some
  /// measure, so that taking them ends; it need not make sense.
  [[nodiscard]] virtual std::shared_ptr<const Input> smaller(std::size_t position) const = 0;

  /// Itself with what `seed` generates written out, so that a case holds that; or null if there is
  /// nothing of the kind.
  [[nodiscard]] virtual std::shared_ptr<const Input> pinned(sim::Seed /*seed*/) const {
    return nullptr;
  }

  /// How many operations it lists.
  [[nodiscard]] virtual std::size_t operations() const { return 0; }

  /// The JSON text that stands for it in a case; none if that would be too large to load.
  [[nodiscard]] virtual std::optional<std::string> text() const = 0;
};

/// The input of a workload that has none. The workload must outlive it.
class NoInput final : public Input {
 public:
  explicit NoInput(const Workload& workload) : workload_(workload) {}

  [[nodiscard]] std::shared_ptr<const Workload> build() const override {
    return {&workload_, [](const Workload* /*borrowed*/) {}};
  }
  [[nodiscard]] std::shared_ptr<const Input> smaller(std::size_t /*position*/) const override {
    return nullptr;
  }
  [[nodiscard]] std::optional<std::string> text() const override { return "{}"; }

 private:
  const Workload& workload_;
};

}  // namespace revenant::faults
