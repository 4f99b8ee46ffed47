#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/data/page.h"

/// A relation is a table of a fixed number of partitions, one file each, that a manifest names.
namespace revenant::model {

enum class Bucket : std::uint32_t {};

/// Counts a relation's contents from 1. The files of one never change.
enum class RelationVersion : std::uint32_t {};

struct Partitioning {
  enum class Function : std::uint8_t { hash, range, round_robin };

  Function function = Function::round_robin;
  std::uint32_t count = 1;
  Channels columns{};  ///< One for `range`, and none for `round_robin`.
  /// For `range`: the least value of each partition after the first. NULL is above them all.
  std::vector<Value> bounds{};
};

inline constexpr std::array<std::string_view, 3> kFunctionNames{"hash", "range", "round_robin"};

/// What a catalog knows of a relation beside its schema.
struct Relation {
  Partitioning partitioning;
  RelationVersion version{1};  ///< The one that an ingest writes. A scan asks the manifest.
  std::string source{};
};

/// The partition of each row. Round robin deals the first to partition `turn`, modulo their number.
[[nodiscard]] std::vector<Bucket> partitions_of(const Partitioning& partitioning, const Page& rows,
                                                std::uint64_t turn = 0);

/// A power of two from 8 to 256: the least that keeps the mean partition within 1 MiB.
[[nodiscard]] std::uint32_t partition_count_for(double bytes);

/// Bounds that cut `column` into `count` ranges of about as many rows each.
[[nodiscard]] std::vector<Value> even_bounds(const Column& column, std::size_t rows,
                                             std::uint32_t count);

/// Rendezvous hashing: a partition belongs to the node that scores highest with it. A node that
/// joins takes its share from all the others, and nothing moves between those.

/// The hash of a node's name.
enum class NodeKey : std::uint64_t {};

[[nodiscard]] NodeKey node_key(std::string_view name);

/// The position of the owner in `nodes`, which must not be empty. It is the same for all versions.
[[nodiscard]] std::size_t owner_of(std::string_view relation, Bucket partition,
                                   std::span<const NodeKey> nodes);

}  // namespace revenant::model
