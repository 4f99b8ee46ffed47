#pragma once

#include "engine/config/bugs/catalog.h"

/// Reported mistakes of overwrites, made in the two safe committers.
namespace revenant::engine::bugs {

inline const Bug empty_overwrite_keeps_rows("empty-overwrite-keeps-rows",
                                            "A static overwrite replaces only the partitions that "
                                            "get a row, so an empty one replaces nothing.",
                                            "hudi#9811", "rows", in_snapshot);
inline const Bug overwrite_takes_whole_table(
    "overwrite-takes-whole-table",
    "The partition that the statement names is not matched, and the whole table is replaced.",
    "SPARK-18659", "durable", in_snapshot);
inline const Bug overwrite_forgets_partitions(
    "overwrite-forgets-partitions",
    "A dynamic overwrite does not note the partitions that it writes to, and so appends.",
    "SPARK-56588", "rows", in_snapshot);
inline const Bug deletes_before_decision(
    "deletes-before-decision",
    "The old files are deleted before the commit is decided, and an abort cannot bring them back.",
    "trino#29428", "durable", in_fenced);
inline const Bug failed_delete_ignored(
    "failed-delete-ignored",
    "An error from deleting the old files is ignored, and the job succeeds.", "SPARK-25193", "rows",
    in_fenced);
inline const Bug each_publisher_deletes(
    "each-publisher-deletes",
    "Whoever publishes first empties the target, also of what another has just published.",
    "paimon#9433", "complete", in_fenced);

}  // namespace revenant::engine::bugs
