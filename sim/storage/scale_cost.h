#pragma once

#include <cstdint>

#include "sim/cluster/host.h"
#include "sim/storage/core/effect.h"

namespace revenant::sim {

/// What a store call would take beyond its own time and its one request, if the data in it
/// were `scale` times as large. Records, manifests and listings keep their size.
struct ScaleCost {
  Duration time{};
  std::uint64_t requests = 0;
  std::uint64_t bytes_copied = 0;

  /// For `body` on its way to or from `store`. A piece that does not begin its file counts as data.
  [[nodiscard]] static ScaleCost on_transfer(Host& store, const Bytes& body, bool begins_file,
                                             bool is_read);

  [[nodiscard]] static ScaleCost on_copy(Host& store, const Effect& effect);
};

}  // namespace revenant::sim
