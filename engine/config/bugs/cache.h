#pragma once

#include "engine/config/bugs/catalog.h"

/// Of the partition cache.
namespace revenant::engine::bugs {

inline const Bug keyed_by_path(
    "keyed-by-path",
    "A cache key has no version, so a replaced partition is read from its old entry.",
    "presto#22019", "cache-fresh", in_cache);
inline const Bug keyed_by_length("keyed-by-length", "A file's length stands in for its version.",
                                 "trino#23605", "cache-fresh", in_cache);
inline const Bug hit_takes_no_pin("hit-takes-no-pin",
                                  "A reader looks an entry up, and reads it without a pin.",
                                  "rubix#372", "cache-bounded", in_cache);
inline const Bug evicts_while_in_use("evicts-while-in-use",
                                     "An entry can be evicted as soon as its file is open.",
                                     "trino#3580", "cache-bounded", in_cache);
inline const Bug load_takes_no_pin(
    "load-takes-no-pin", "The room that a load has reserved can be evicted before it is written.",
    "velox#17158", "cache-bounded", in_cache);
inline const Bug trusts_disk_after_crash(
    "trusts-disk-after-crash", "After a crash, a file counts as whole because its name is there.",
    "velox#6371", "cache-fresh", in_cache);
inline const Bug bad_entry_fails_query("bad-entry-fails-query",
                                       "A torn entry is kept, and fails each query that reads it.",
                                       "alluxio#18498", "live", in_cache);
inline const Bug waits_for_dead_loader(
    "waits-for-dead-loader",
    "A load that is given up stays in progress, and readers wait for it for ever.",
    "design: shared loads", "live", in_cache);
inline const Bug ignores_ownership("ignores-ownership",
                                   "Partitions of other nodes are not evicted first.",
                                   "design: eviction order", "cache-order", in_cache);

}  // namespace revenant::engine::bugs
