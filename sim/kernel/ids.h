#pragma once

#include <cstdint>
#include <type_traits>

namespace revenant::sim {

enum class Seed : std::uint64_t {};
enum class HostId : std::uint32_t {};
enum class ScopeId : std::uint32_t {};

/// An event's position in its run, from 1. Zero is "no event".
enum class EventId : std::uint64_t {};

/// Whom a fiber works for, and so whose bytes a file holds. Its meaning belongs to the workload.
enum class Stamp : std::uint64_t { none = 0, mixed = ~0ULL };

/// Tells apart the facts of one type that mean different things, such as a start and an end.
enum class FactKind : std::uint32_t {};

template <class Id>
  requires std::is_enum_v<Id>
[[nodiscard]] constexpr auto raw(Id id) {
  return static_cast<std::underlying_type_t<Id>>(id);
}

}  // namespace revenant::sim
