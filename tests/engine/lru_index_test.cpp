#include "engine/cache/lru_index.h"

#include <algorithm>
#include <numeric>

#include <rapidcheck/state.h>

#include "engine/cache/size_controller.h"
#include "tests/support/matchers.h"
#include "tests/support/seeded_property.h"

namespace revenant::testing {
namespace {

model::PartitionKey partition_key(int id) {
  return {"r", static_cast<model::RelationVersion>(1 + id % 2), static_cast<model::Bucket>(id / 2)};
}

/// One list in the order of use, searched from end to end.
struct PlainCache {
  struct Item {
    int id = 0;
    std::uint64_t bytes = 0;
    std::size_t pins = 0;
  };

  [[nodiscard]] auto place_of(int id) const {
    return std::find_if(items.begin(), items.end(),
                        [&](const Item& item) { return item.id == id; });
  }
  [[nodiscard]] bool has(int id) const { return place_of(id) != items.end(); }
  [[nodiscard]] bool is_pinned(int id) const { return has(id) && place_of(id)->pins > 0; }

  [[nodiscard]] std::uint64_t bytes(bool only_pinned) const {
    return std::accumulate(items.begin(), items.end(), std::uint64_t{0},
                           [&](std::uint64_t sum, const Item& item) {
                             return sum + (only_pinned && item.pins == 0 ? 0 : item.bytes);
                           });
  }

  std::vector<model::PartitionKey> make_room(std::uint64_t wanted) {
    std::vector<model::PartitionKey> victims;
    while (bytes(false) + wanted > capacity) {
      auto victim = std::find_if(items.begin(), items.end(), [&](const Item& item) {
        return item.pins == 0 && ((owned >> (item.id / 2)) & 1) == 0;
      });
      if (victim == items.end())
        victim = std::find_if(items.begin(), items.end(),
                              [](const Item& item) { return item.pins == 0; });
      victims.push_back(partition_key(victim->id));
      items.erase(victim);
    }
    return victims;
  }

  std::vector<Item> items;
  std::uint64_t capacity = 30;
  int owned = 0xff;  ///< A bit for each partition.
};

constexpr int kCacheIds = 12;

struct CacheCommand : rc::state::Command<PlainCache, engine::LruIndex> {
  enum class Kind : std::uint8_t { read, release, discard, resize, change_owners };
  using Victims = std::optional<std::vector<model::PartitionKey>>;

  Kind kind = *rc::gen::weightedElement<Kind>({{8, Kind::read},
                                               {8, Kind::release},
                                               {1, Kind::discard},
                                               {1, Kind::resize},
                                               {1, Kind::change_owners}});
  int id = *rc::gen::resize(100, rc::gen::inRange(0, kCacheIds));
  int amount = *rc::gen::resize(100, rc::gen::inRange(0, 64));

  [[nodiscard]] std::uint64_t size() const { return 1 + static_cast<std::uint64_t>(amount) / 4; }

  void checkPreconditions(const PlainCache& cache) const override {
    RC_PRE(kind != Kind::release || cache.is_pinned(id));
    RC_PRE(kind != Kind::discard || (cache.has(id) && !cache.is_pinned(id)));
  }

  Victims on_model(PlainCache& cache) const {
    const auto place = cache.items.begin() + (cache.place_of(id) - cache.items.begin());
    if (kind == Kind::release) --place->pins;
    if (kind == Kind::discard) cache.items.erase(place);
    if (kind == Kind::change_owners) cache.owned = amount;
    if (kind == Kind::resize)
      cache.capacity = std::max(cache.bytes(true), static_cast<std::uint64_t>(amount));
    if (kind != Kind::read) return cache.make_room(0);
    if (cache.has(id)) {
      ++place->pins;
      std::rotate(place, place + 1, cache.items.end());
      return cache.make_room(0);
    }
    if (cache.bytes(true) + size() > cache.capacity) return std::nullopt;
    Victims victims = cache.make_room(size());
    cache.items.push_back({id, size(), 1});
    return victims;
  }

  std::optional<engine::LruIndex::Victims> on_index(engine::LruIndex& index) const {
    const model::PartitionKey key = partition_key(id);
    if (kind == Kind::resize) return index.resize(static_cast<std::uint64_t>(amount));
    if (kind == Kind::read && index.find(key) == nullptr) return index.admit(key, size(), 0);
    if (kind == Kind::read) index.pin(key);
    if (kind == Kind::release) index.unpin(key);
    if (kind == Kind::discard) index.erase(key);
    if (kind == Kind::change_owners)
      index.set_ownership([owned = amount](const model::PartitionKey& each) {
        return ((owned >> number(each.partition)) & 1) != 0;
      });
    return engine::LruIndex::Victims{};
  }

  void apply(PlainCache& cache) const override { on_model(cache); }

  void run(const PlainCache& before, engine::LruIndex& index) const override {
    PlainCache cache = before;
    const Victims expected = on_model(cache);
    Victims found;
    if (const auto victims = on_index(index)) {
      found.emplace();
      for (const auto& victim : *victims) found->push_back(victim.key);
    }
    RC_ASSERT(found == expected);
    RC_ASSERT(index.used() == cache.bytes(false));
    RC_ASSERT(index.capacity() == cache.capacity);
    for (int each = 0; each < kCacheIds; ++each)
      RC_ASSERT((index.find(partition_key(each)) != nullptr) == cache.has(each));
  }

  void show(std::ostream& out) const override {
    out << "kind " << static_cast<int>(kind) << ", id " << id << ", amount " << amount;
  }
};

TEST(LruIndex, DoesWhatAPlainListDoes) {
  check_property(400, [] {
    const PlainCache cache;
    engine::LruIndex index(cache.capacity);
    rc::state::check(cache, index, rc::state::gen::execOneOfWithArgs<CacheCommand>());
  });
}

TEST(SizeController, GrowsOnlyForLackOfRoomAndStaysWithinItsBounds) {
  sim::KnobValues knobs;
  knobs.set(engine::cache_knobs::target_miss_ratio, sim::kWhole / 5);
  knobs.set(engine::cache_knobs::window, 10);
  knobs.set(engine::cache_knobs::max_size, 1500);
  const auto after_window = [&](int misses, bool lacks_room, std::uint64_t size) {
    engine::SizeController controller(knobs);
    for (int i = 0; i < 10; ++i) {
      EXPECT_EQ(controller.next_size(size, size), std::nullopt);
      controller.on_access(i < misses, 100);
    }
    if (lacks_room) controller.on_lack_of_room();
    return controller.next_size(size, size).value_or(size);
  };
  EXPECT_EQ(after_window(10, true, 1000), 1400);
  EXPECT_EQ(after_window(10, false, 1000), 1000);
  EXPECT_EQ(after_window(2, true, 1000), 1000);
  EXPECT_EQ(after_window(0, false, 1000), 900);
  EXPECT_EQ(after_window(10, true, 1400), 1500);
  EXPECT_EQ(after_window(0, false, 105), 100);
}

}  // namespace

}  // namespace revenant::testing
