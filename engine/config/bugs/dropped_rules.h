#pragma once

#include "engine/config/bugs/commits.h"

/// Each drops a rule of a safe committer. docs/committers.md gives the rules.
namespace revenant::engine::bugs {

inline const Bug fenced_overwrites_record(
    "fenced-overwrites-record", "The decision record is written whether or not there is one.",
    "fenced: create if absent", "abortable", in_fenced);
inline const Bug fenced_ignores_record(
    "fenced-ignores-record",
    "A create that is refused or unanswered counts as an abort, and the record is not read.",
    "fenced: obey the first record", "abortable", in_fenced);
inline const Bug fenced_others_publish(
    "fenced-others-publish",
    "A successor that reads \"commit\" trusts that the files are published.",
    "fenced: whoever reads commit publishes", "complete", in_fenced);
inline const Bug fenced_publishes_own(
    "fenced-publishes-own",
    "Whoever reads \"commit\" publishes the files that it accepted itself, not the record's.",
    "fenced: exactly those files", "complete", in_fenced);
inline const Bug fenced_aborts_halfway(
    "fenced-aborts-halfway",
    "A commit whose publishing fails is reported as aborted, and its files are swept.",
    "fenced: the decision is for good", "abortable", in_fenced);
inline const Bug fenced_never_looks(
    "fenced-never-looks",
    "A completion or rename that fails is not looked up under its final name.",
    "fenced: it may be done", "settles", in_fenced);
inline const Bug fenced_successor_only_reads(
    "fenced-successor-only-reads",
    "A successor that finds no record reports an abort, and writes none.",
    "fenced: a successor writes abort", "settles", in_fenced);
inline const Bug fenced_sweeps_undecided("fenced-sweeps-undecided",
                                         "The janitor sweeps a job that has no record yet.",
                                         "fenced: sweep after the decision", "settles", in_fenced);
inline const Bug fenced_sweeps_unpublished(
    "fenced-sweeps-unpublished", "The janitor sweeps a decided job without publishing it first.",
    "fenced: sweep after publishing", "settles", in_fenced);
inline const Bug fenced_deletes_record("fenced-deletes-record", "The sweep deletes the record too.",
                                       "fenced: keep the record", "abortable", in_fenced);
inline const Bug fenced_creates_over(
    "fenced-creates-over",
    "A data file is created with overwrite, so a late create on posix empties it.",
    "fenced: create without overwrite", "complete", {"committer=fenced", "store=posix"});
inline const Bug fenced_skips_unread_record("fenced-skips-unread-record",
                                            "A scan skips a record that it cannot read.",
                                            "fenced: a scan needs every record", "rows",
                                            in_fenced_with_lag);
inline const Bug fenced_trusts_listing("fenced-trusts-listing",
                                       "A later scan takes a lagging listing for the table.",
                                       "fenced: scans go by the record", "rows",
                                       in_fenced_with_lag);
inline const Bug record_written_in_place(
    "record-written-in-place",
    "On a filesystem a record is created under its name, where it is empty at first.",
    "both: write a record aside", "settles");
inline const Bug record_on_lagging_store(
    "record-on-lagging-store",
    "On an S3 without conditional writes, a record is written there after a look.",
    "both: records go on HDFS", "abortable", in_fenced_with_lag);

inline const Bug snapshot_shares_names("snapshot-shares-names",
                                       "All attempts of a unit write under the same names.",
                                       "snapshot: names of their own", "no-zombie", in_snapshot);
inline const Bug snapshot_creates_over(
    "snapshot-creates-over",
    "A data file is created with overwrite, so a late request writes it again.",
    "snapshot: no late request repeats a write", "continuity", in_snapshot);
inline const Bug snapshot_overwrites_entry(
    "snapshot-overwrites-entry", "The log's next entry is written whether or not there is one.",
    "snapshot: create if absent", "durable", in_snapshot);
inline const Bug snapshot_entries_anonymous(
    "snapshot-entries-anonymous",
    "A coordinator knows no entry for its job's but the one that it has just created.",
    "snapshot: entries carry the job's id", "durable", in_snapshot);
inline const Bug snapshot_abort_is_no_entry("snapshot-abort-is-no-entry",
                                            "An abort sweeps, and leaves nothing in the log.",
                                            "snapshot: abort is an entry", "settles", in_snapshot);
inline const Bug snapshot_refusal_is_own(
    "snapshot-refusal-is-own",
    "A refused create is taken for the job's own earlier try, without reading the entry.",
    "snapshot: read the entry", "complete", in_snapshot);
inline const Bug snapshot_successor_skips(
    "snapshot-successor-skips",
    "A successor goes to the log's end without looking for its job's entry.",
    "snapshot: scan from the base", "durable", in_snapshot);
inline const Bug snapshot_sweeps_undecided("snapshot-sweeps-undecided",
                                           "The janitor sweeps a job that has no entry yet.",
                                           "snapshot: sweep after the decision", "complete",
                                           in_snapshot);
inline const Bug snapshot_sweeps_longer_ids("snapshot-sweeps-longer-ids",
                                            "The sweep for job1 also matches the files of job10.",
                                            "snapshot: sweep the job's own files", "durable",
                                            in_snapshot);
inline const Bug snapshot_spares_nothing("snapshot-spares-nothing",
                                         "The sweep deletes the files that the entry names too.",
                                         "snapshot: spare what it names", "complete", in_snapshot);

}  // namespace revenant::engine::bugs
