#pragma once

#include "engine/config/bugs/catalog.h"

/// Reported mistakes of commit protocols, made in the two safe committers.
namespace revenant::engine::bugs {

inline const Bug task_commit_publishes(
    "task-commit-publishes",
    "Task commit puts an attempt's files into the table, where they stay if it is lost.",
    "MAPREDUCE-7282", "exclusive", in_fenced);
inline const Bug cleanup_by_listing(
    "cleanup-by-listing",
    "Attempts write into the table, and job commit deletes the losers' that it can list.",
    "trino#10252", "continuity", in_fenced);
inline const Bug no_cleanup_in_old_table(
    "no-cleanup-in-old-table",
    "Attempts publish their own files, and job commit deletes the losers' only in a new table.",
    "trino#11196", "exclusive", in_fenced);
inline const Bug writes_in_place("writes-in-place", "Attempts write straight to their final paths.",
                                 "SPARK-10063", "no-zombie", in_fenced);
inline const Bug commits_both_attempts(
    "commits-both-attempts", "Two attempts of a unit pass for two units, and both are committed.",
    "SPARK-41448", "exclusive", in_fenced);
inline const Bug pending_set_not_replaced(
    "pending-set-not-replaced",
    "Task commit saves its list under the unit's name, and fails if a lost attempt's is there.",
    "HADOOP-17258", "live", in_fenced);
inline const Bug aborts_all_uploads(
    "aborts-all-uploads", "Clean-up aborts every upload to the table, those of other jobs too.",
    "HADOOP-17318", "settles", in_fenced);
inline const Bug job_ids_collide("job-ids-collide", "Two jobs on one table have the same id.",
                                 "SPARK-33402", "complete", in_fenced);
inline const Bug attempt_numbers_reused(
    "attempt-numbers-reused",
    "A job's second coordinator gives its attempts the names that the first's had.", "SPARK-24552",
    "no-zombie", {"committer=snapshot", "policy=mapreduce"});
inline const Bug commits_all_it_finds(
    "commits-all-it-finds", "Job commit takes every file in the job's place, a dead attempt's too.",
    "gluten#9801", "no-zombie", in_snapshot);
inline const Bug abort_during_finish(
    "abort-during-finish", "A cancellation deletes the output while the commit goes on to succeed.",
    "trino#30411", "complete", in_snapshot);
inline const Bug finish_not_idempotent("finish-not-idempotent",
                                       "A job commit that is repeated appends its files again.",
                                       "trino#31246", "exclusive", in_snapshot);
inline const Bug own_write_is_a_rival(
    "own-write-is-a-rival",
    "A create that is refused by its own first try blames another job, and commits again.",
    "trino#27388", "exclusive", in_snapshot);
inline const Bug unknown_means_aborted(
    "unknown-means-aborted", "When the outcome of a commit is unknown, its files are deleted.",
    "iceberg#4686", "durable", in_snapshot);
inline const Bug any_error_rolls_back(
    "any-error-rolls-back",
    "Any error from creating the log's entry deletes the files, without a look at the log.",
    "ClickHouse#112096", "durable", in_snapshot);

}  // namespace revenant::engine::bugs
