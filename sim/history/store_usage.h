#pragma once

#include <cstdint>

namespace revenant::sim {

/// The requests that stores have served, by how they are billed. Local disks do not count.
struct StoreUsage {
  std::uint64_t s3_writes = 0;  ///< PUT, COPY, POST and LIST.
  std::uint64_t s3_reads = 0;   ///< GET and HEAD.
  std::uint64_t s3_deletes = 0;
  std::uint64_t filesystem_calls = 0;
  std::uint64_t bytes_copied = 0;  ///< Within S3.

  [[nodiscard]] std::uint64_t requests() const {
    return s3_writes + s3_reads + s3_deletes + filesystem_calls;
  }

  /// At $0.005 for a thousand writes and $0.0004 for a thousand reads. The rest is free.
  [[nodiscard]] double dollars() const {
    return static_cast<double>(50 * s3_writes + 4 * s3_reads) / 1e7;
  }

  void add(const StoreUsage& other) {
    s3_writes += other.s3_writes;
    s3_reads += other.s3_reads;
    s3_deletes += other.s3_deletes;
    filesystem_calls += other.filesystem_calls;
    bytes_copied += other.bytes_copied;
  }
};

}  // namespace revenant::sim
