#pragma once

#include "sim/hooks/probe.h"

/// The rare moments that the engine can tell by itself.
namespace revenant::engine::probes {

inline sim::Catalog<sim::Probe> all;

inline const sim::Probe lifespan_retried{all, "lifespan retried"};
inline const sim::Probe rewind_during_discovery{all, "rewind during discovery"};
inline const sim::Probe splits_before_discovery_ends{all, "splits scheduled during discovery"};
inline const sim::Probe restart_noticed{all, "restart noticed by instance id"};
inline const sim::Probe worker_rejoined{all, "worker rejoined"};
inline const sim::Probe no_worker_left{all, "no worker left"};
inline const sim::Probe rerun_rejected{all, "second attempt of a unit rejected"};
inline const sim::Probe half_received{all, "attempt only half received"};
inline const sim::Probe source_removed{all, "exchange source removed"};
inline const sim::Probe removal_overtook_addition{all, "source removal overtook addition"};
inline const sim::Probe pages_sent_again{all, "exchange pages sent again"};
inline const sim::Probe producer_blocked{all, "producer blocked by a full buffer"};
inline const sim::Probe consumer_full{all, "consumer stopped asking"};
inline const sim::Probe task_killed_at_work{all, "kill reached a running attempt"};
inline const sim::Probe task_abandoned{all, "worker abandoned an unpolled task"};
inline const sim::Probe commit_interrupted{all, "job commit interrupted by a store error"};
inline const sim::Probe successor_committed{all, "successor found the job committed"};
inline const sim::Probe successor_aborted{all, "successor aborted the job"};
inline const sim::Probe commit_overruled{all, "coordinator's commit overruled"};

inline const sim::Probe attempt_speculated{all, "speculative attempt started"};
inline const sim::Probe twin_outlived_stage{all, "stage ended with a losing twin at work"};

inline sim::Catalog<sim::Probe> if_presto;
inline const sim::Probe too_many_losses{if_presto, "too many tasks lost"};

/// For the policies that ask for permission.
inline sim::Catalog<sim::Probe> if_permission;
inline const sim::Probe commit_refused{if_permission, "attempt refused permission to commit"};
inline const sim::Probe holder_lost{if_permission, "attempt lost with permission to commit"};
inline const sim::Probe tries_used_up{if_permission, "unit failed on its last try"};

inline sim::Catalog<sim::Probe> if_mapreduce;
inline const sim::Probe job_run_again{if_mapreduce, "successor ran the job again"};
inline const sim::Probe coordinator_stood_down{if_mapreduce, "replaced coordinator stood down"};

/// For those of its committers that recover tasks, and that also repeat a job commit.
inline sim::Catalog<sim::Probe> if_tasks_recover;
inline const sim::Probe task_recovered{if_tasks_recover, "successor recovered a task"};
inline sim::Catalog<sim::Probe> if_commit_repeats;
inline const sim::Probe job_commit_repeated{if_commit_repeats, "successor repeated the job commit"};

/// For tables that are read after they are written on an eventually consistent store.
inline sim::Catalog<sim::Probe> if_read_while_stale;
inline const sim::Probe found_by_record{if_read_while_stale,
                                        "record named a file that the listing missed"};

/// For plans with a section that can start over.
inline sim::Catalog<sim::Probe> if_restartable;
inline const sim::Probe section_restarted{if_restartable, "section restarted"};

}  // namespace revenant::engine::probes
