#pragma once

#include "engine/config/bugs/catalog.h"

/// Of lifespans, splits and exchanges.
namespace revenant::engine::bugs {

inline const Bug close_means_finish(
    "close-means-finish",
    "A writer whose input has failed is closed as if it had ended. The report has only the "
    "symptom; this cause is our guess.",
    "presto#21201", "rows");
inline const Bug stats_from_losers(
    "stats-from-losers",
    "The statistics of a rerun count, although its lifespan had been committed.", "presto#22314",
    "stats");
inline const Bug last_page_per_writer(
    "last-page-per-writer",
    "Each file's writer sends a last page, and the first commits the lifespan.", "presto#14038",
    "complete");
inline const Bug complete_before_ack(
    "complete-before-ack",
    "A lifespan is reported complete while its last page is still in the buffer.", "presto#12336",
    "live");
inline const Bug lazy_probe_tasks("lazy-probe-tasks",
                                  "A second probe task is not created while one will do, and "
                                  "the broadcast side fills its buffer for it.",
                                  "presto#12220", "live", in_streams);
inline const Bug no_instance_id(
    "no-instance-id",
    "A worker that has restarted passes for the same process, and its task is polled for ever.",
    "presto#2364", "live");
inline const Bug eof_from_task_status(
    "eof-from-task-status",
    "A stream ends when its task has finished, whether or not pages are left.", "presto#20299",
    "rows");
inline const Bug failed_producer_completes(
    "failed-producer-completes",
    "A task that has failed tells its consumers that its output is complete.",
    "design: end of a stream", "rows", in_streams);
inline const Bug unread_buffer_stays_open(
    "unread-buffer-stays-open",
    "The buffer of a consumer that has no task stays open, and fills up.",
    "design: buffers without a consumer", "live", in_streams);
inline const Bug late_get_is_fatal(
    "late-get-is-fatal", "A request for pages that were already acknowledged fails the query.",
    "velox#9207", "live");
inline const Bug drop_split_remainder(
    "drop-split-remainder",
    "The splits that come together with the end of discovery are not sent to a lifespan that has "
    "had some.",
    "trino#11825", "rows");
inline const Bug no_end_without_splits(
    "no-end-without-splits", "A lifespan that has no splits is never told that there are no more.",
    "presto#19628", "live");
inline const Bug no_rewind_in_discovery(
    "no-rewind-in-discovery",
    "A lifespan that is lost during discovery does not get its earlier splits again.",
    "design: split rewind", "rows");
inline const Bug source_never_removed(
    "source-never-removed",
    "A lost task stays a source of the exchange, which waits for it for ever.",
    "design: exchange removal", "live");
inline const Bug ignores_lifespan_cap(
    "ignores-lifespan-cap", "A task is given all the lifespans that wait, whatever its cap.",
    "design: lifespan cap", "schedule");
inline const Bug refuses_second_ask(
    "refuses-second-ask",
    "An attempt that asks again is refused by its own permission, which is then never released. "
    "Of our policies only mapreduce asks again.",
    "SPARK-18113", "live", {"policy=mapreduce"});
inline const Bug grants_lost_attempt("grants-lost-attempt",
                                     "An attempt that was given up is neither killed nor "
                                     "refused the permission to commit, which it then keeps.",
                                     "SPARK-19631", "live", {"policy=spark"});

}  // namespace revenant::engine::bugs
