#pragma once

#include <tuple>

#include "faults/search/explorer.h"
#include "faults/search/seed_sweep.h"
#include "faults/workload/verdict.h"
#include "reports/results/search_progress.h"

namespace revenant::reports {

/// The one list of a struct's fields, for both the messages between processes and the stored
/// formats. It has `kNames`, with commas between them, and `of`, which ties the fields.
template <class Type>
struct Fields;

/// The structured binding stops compiling when its struct gains a field. Use it in this namespace.
#define REVENANT_FIELDS(Type, ...)                           \
  template <>                                                \
  struct Fields<Type> {                                      \
    static constexpr std::string_view kNames = #__VA_ARGS__; \
    template <class Object>                                  \
    static auto of(Object& object) {                         \
      auto& [__VA_ARGS__] = object;                          \
      return std::tie(__VA_ARGS__);                          \
    }                                                        \
  };

// These names are the keys of shards: a later release may add one only if it reads a file without
// it. A name that starts with an underscore is not stored.
REVENANT_FIELDS(properties::Measure, count, total, longest)
REVENANT_FIELDS(properties::CpuUse, useful, wasted, total)
REVENANT_FIELDS(sim::StoreUsage, s3_writes, s3_reads, s3_deletes, filesystem_calls, bytes_copied)
REVENANT_FIELDS(properties::CacheUse, accesses, hits, streamed, evictions, bytes_from_s3, s3_reads,
                waiting, largest_size, caches, last_sizes)
REVENANT_FIELDS(StoryLine, time, host, text, is_breach, event)
REVENANT_FIELDS(Evidence, rank, run, shrunk, case_text, _case_path, story, recurs, _page_body,
                _page_path, scenario, traits)
REVENANT_FIELDS(CaseTraits, breaks, has_smaller_input)
REVENANT_FIELDS(RunPage, _title, _verdict, _markup)
REVENANT_FIELDS(Finding, runs, seed, message, evidence, permanent_runs, silent_runs)
REVENANT_FIELDS(RunError, seed, kind, message, evidence)
REVENANT_FIELDS(StatementTally, succeeded, failed_as_expected, failures)
REVENANT_FIELDS(Discovery, has_recurred)
REVENANT_FIELDS(Reach, rows, files, tested, statements, active_bugs, node_changes, caveats,
                state_out_of_reach, operations, known_findings, discovery)
REVENANT_FIELDS(Goals::Statement, text, error, repeats, is_attacked)
REVENANT_FIELDS(Goals, statements, counts_rows, expects_error, expects_no_rows, wants_faults,
                properties, bugs, node_changes, seeds, are_guessed, reads_states, runs_spark,
                subject)
REVENANT_FIELDS(Summary, runs, digest, events, simulated_time, jobs_succeeded, jobs_failed,
                faults_struck, reruns, faults, probes, failures, not_implemented, cpu, peak_memory,
                findings, broken_runs, breakages, faults_missed, faults_unreleased, first_success,
                stores, cache, reach)
REVENANT_FIELDS(Coverage::Depth, placements, complete)
REVENANT_FIELDS(Coverage, points, depths, bounds)
REVENANT_FIELDS(faults::Shard, index, count)
REVENANT_FIELDS(ShardInfo, part, sweep, notes, breakages_as_found, hang_after, has_program,
                executable)
REVENANT_FIELDS(faults::SeedRange, first, count)
REVENANT_FIELDS(SearchProgress, summary, spent, left, steps, visits, depths)

// These only pass between processes.
REVENANT_FIELDS(properties::Artifact, file_name, content, error, is_whole, formulas)
REVENANT_FIELDS(faults::PointName, scope, operation, ordinal, moment)
REVENANT_FIELDS(faults::Release, after, at)
REVENANT_FIELDS(faults::Burst, calls, until)
REVENANT_FIELDS(faults::Fault, kind, at, host, until, then, peers, inbound, factor, drift, offset)
REVENANT_FIELDS(faults::Case, seed, profile, knobs, calm, plan)
REVENANT_FIELDS(faults::Shrinkage, faults_before, runs, cut_short, minimality, timings,
                operations_before, operations, needs_no_fault)
REVENANT_FIELDS(faults::Site, name, caller, callee, time)
REVENANT_FIELDS(faults::Tolerance, role, cut_from, hosts_lost, scopes, call_faults, delay)
REVENANT_FIELDS(faults::Verdict, failures, unreached, unreleased, sites, tolerance, other_timing,
                has_programs, events)
REVENANT_FIELDS(faults::Placement, plan, next_point, on_commit_path)

}  // namespace revenant::reports
