#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/hooks/catalog.h"
#include "sim/kernel/pinned.h"
#include "sim/kernel/time.h"

namespace revenant::sim {

enum class KnobUnit : std::uint8_t {
  count,
  bytes,
  duration,  ///< In microseconds.
  fraction,  ///< In millionths.
  on_off,    ///< A switch.
  choice,    ///< A position in `choices`.
};

inline constexpr std::int64_t kWhole = 1'000'000;
inline constexpr std::int64_t kMillisecond = 1000;
inline constexpr std::int64_t kSecond = 1000 * kMillisecond;
inline constexpr std::int64_t kMebibyte = std::int64_t{1024} * 1024;

struct KnobSpec {
  std::string_view name;
  KnobUnit unit = KnobUnit::count;
  std::int64_t standard = 0;  ///< The real system's value.
  std::int64_t least = 0;
  std::int64_t most = std::int64_t{1} << 40U;
  std::vector<std::int64_t> swarm{};  ///< Other values that the swarm tries.
  std::uint64_t one_seed_in = 0;      ///< How often it does; zero for each as often as `standard`.
  std::vector<std::string_view> choices{};
  std::string_view meaning;
};

/// A limit, setting or switch. Its value belongs to a run: see `KnobValues`.
class Knob : public KnobSpec, Pinned {
 public:
  Knob(Catalog<Knob>& catalog, KnobSpec spec) : KnobSpec(std::move(spec)) {
    if (unit == KnobUnit::on_off) most = 1;
    catalog.push_back(this);
  }

 protected:
  explicit Knob(KnobSpec spec) : KnobSpec(std::move(spec)) {}
};

/// The values of knobs in one run. A knob that was not set has its standard value.
class KnobValues {
 public:
  using Entry = std::pair<const Knob*, std::int64_t>;

  void set(const Knob& knob, std::int64_t value) {
    for (Entry& entry : entries_) {
      if (entry.first == &knob) {
        entry.second = value;
        return;
      }
    }
    entries_.emplace_back(&knob, value);
  }

  [[nodiscard]] bool is_set(const Knob& knob) const { return find(knob) != nullptr; }

  [[nodiscard]] std::int64_t number(const Knob& knob) const {
    const Entry* entry = find(knob);
    return entry == nullptr ? knob.standard : entry->second;
  }
  [[nodiscard]] std::size_t size(const Knob& knob) const {
    return static_cast<std::size_t>(number(knob));
  }
  [[nodiscard]] Duration duration(const Knob& knob) const { return Duration{number(knob)}; }
  [[nodiscard]] bool is_on(const Knob& knob) const { return number(knob) != 0; }
  [[nodiscard]] std::string_view choice(const Knob& knob) const {
    return knob.choices.at(size(knob));
  }

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

 private:
  [[nodiscard]] const Entry* find(const Knob& knob) const {
    for (const Entry& entry : entries_) {
      if (entry.first == &knob) return &entry;
    }
    return nullptr;
  }

  std::vector<Entry> entries_;
};

}  // namespace revenant::sim
