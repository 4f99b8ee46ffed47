#include "sim/storage/scale_cost.h"

#include <cmath>

#include "sim/cluster/world.h"
#include "sim/storage/core/knobs.h"
#include "sim/storage/stores.h"

namespace revenant::sim {
namespace {

bool begins_data_file(const World& world, const Bytes& content) {
  return content.view().starts_with(world.data_signature);
}

}  // namespace

ScaleCost ScaleCost::on_transfer(Host& store, const Bytes& body, bool begins_file, bool is_read) {
  const World& world = store.world();
  if (body.empty() || (begins_file && !begins_data_file(world, body))) return {};
  const std::uint64_t scaled = body.size() * world.knobs().size(store_knobs::scale);
  const Latency& link = store.latency();
  const double seconds =
      static_cast<double>(scaled - body.size()) / static_cast<double>(link.bytes_per_second);
  const Duration transfer{std::llround(1e6 * seconds)};
  if (store.role() != kStoreRole) return {transfer};
  const std::uint64_t piece =
      world.knobs().size(is_read ? store_knobs::read_size : store_knobs::part_size);
  const std::uint64_t requests = (scaled - 1) / piece - (body.size() - 1) / piece;
  const Duration round_trip = 2 * link.least + link.jitter;
  return {transfer + round_trip * static_cast<std::int64_t>(requests), requests};
}

ScaleCost ScaleCost::on_copy(Host& store, const Effect& effect) {
  if (effect.bytes_copied == 0 || effect.changes.empty() ||
      !begins_data_file(store.world(), effect.changes.front().content))
    return {};
  const std::uint64_t more =
      effect.bytes_copied * (store.world().knobs().size(store_knobs::scale) - 1);
  return {copy_time(more), 0, more};
}

}  // namespace revenant::sim
