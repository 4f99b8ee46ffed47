#pragma once

#include <utility>

#include <revenant/result.h>

#include "sim/kernel/result.h"

namespace revenant::scenarios::package {

[[nodiscard]] Error to_public(sim::Error error);
[[nodiscard]] sim::Error to_internal(Error error);

template <class Value>
[[nodiscard]] Result<Value> to_public(sim::Result<Value> result) {
  return std::move(result).map_error([](sim::Error error) { return to_public(error); });
}

template <class Value>
[[nodiscard]] sim::Result<Value> to_internal(Result<Value> result) {
  return std::move(result).map_error([](Error error) { return to_internal(error); });
}

}  // namespace revenant::scenarios::package
