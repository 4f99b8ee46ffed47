#pragma once

#include <bit>
#include <sstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/chrono.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/tuple.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include "reports/results/fields.h"

/// Messages between a process and its children. Both ends are the same program, so this is no
/// stored format. It is slow to compile: only the runner's own files include it.

namespace cereal {

template <class Archive, class Type, class = decltype(revenant::reports::Fields<Type>::kNames)>
void serialize(Archive& archive, Type& object) {
  std::apply(archive, revenant::reports::Fields<Type>::of(object));
}

// Knobs are declared before any fork, so their addresses are the same at both ends.
using KnobAddress = std::array<char, sizeof(void*)>;

template <class Archive>
void save(Archive& archive, const revenant::sim::KnobValues& values) {
  archive(values.entries().size());
  for (const auto& [knob, value] : values.entries())
    archive(std::bit_cast<KnobAddress>(knob), value);
}

template <class Archive>
void load(Archive& archive, revenant::sim::KnobValues& values) {
  std::size_t count = 0;
  for (archive(count); count > 0; --count) {
    KnobAddress address{};
    std::int64_t value = 0;
    archive(address, value);
    values.set(*std::bit_cast<const revenant::sim::Knob*>(address), value);
  }
}

}  // namespace cereal

namespace revenant::scenarios {

template <class Value>
[[nodiscard]] std::string pack(const Value& value) {
  std::ostringstream bytes;
  cereal::BinaryOutputArchive archive(bytes);
  archive(value);
  return bytes.str();
}

template <class Value>
[[nodiscard]] Value unpack(const std::string& bytes) {
  std::istringstream input(bytes);
  cereal::BinaryInputArchive archive(input);
  Value value;
  archive(value);
  return value;
}

}  // namespace revenant::scenarios
