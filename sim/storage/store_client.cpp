#include "sim/storage/store_client.h"

#include "sim/storage/knobs.h"

namespace revenant::sim {

bool StoreClient::back_off(int tries) const {
  if (tries >= knobs().number(store_knobs::tries)) return false;
  const std::int64_t ceiling = (50 * kMillisecond) << tries;
  process_->sleep(Duration{process_->random("back-off").between(ceiling / 2, ceiling)});
  return true;
}

}  // namespace revenant::sim
