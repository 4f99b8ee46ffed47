#include "sim/storage/core/store_client.h"

#include <algorithm>

namespace revenant::sim {

bool StoreClient::back_off(int tries, const Knob& budget) const {
  if (tries >= knobs().number(budget)) return false;
  const std::int64_t ceiling = (50 * kMillisecond) << std::min(tries, 7);
  process_->sleep(Duration{process_->random("back-off").between(ceiling / 2, ceiling)});
  return true;
}

}  // namespace revenant::sim
