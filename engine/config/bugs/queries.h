#pragma once

#include "engine/config/bugs/catalog.h"

/// Of plans, operators and materialization.
namespace revenant::engine::bugs {

inline const Bug bucket_is_read_bucket(
    "bucket-is-read-bucket",
    "Where buckets are merged for a join, $bucket gives the merged number.", "presto#12329",
    "rows");
inline const Bug build_freed_early(
    "build-freed-early",
    "A hash table that lifespans share is gone for those that start after it was first used.",
    "velox#13263", "rows");
inline const Bug right_join_by_lifespan(
    "right-join-by-lifespan",
    "A right join shares its build side, so each lifespan emits the rows that it did not match.",
    "velox#13235", "rows", in_streams);
inline const Bug lose_deferred_tail("lose-deferred-tail",
                                    "A segmented aggregation puts off a page's last segment, "
                                    "and loses it if the next page goes on with it.",
                                    "velox#17264", "rows");
inline const Bug trust_bucket_order(
    "trust-bucket-order",
    "The files of a sorted bucket are read one after another, as if that kept their order.",
    "trino#6585", "rows");
inline const Bug temp_read_from_replica(
    "temp-read-from-replica",
    "A section takes a lagging listing of a temporary table for all of it.", "presto#19744", "rows",
    {"committer=fenced", "store=s3-eventual", "policy=presto",
     "settings.exchange_materialization_strategy=ALL"});
inline const Bug rollback_skips_scratch("rollback-skips-scratch",
                                        "Only a job that succeeds drops its temporary tables.",
                                        "trino#2023", "clean");

}  // namespace revenant::engine::bugs
