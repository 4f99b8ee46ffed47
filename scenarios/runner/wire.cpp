#include "scenarios/runner/wire.h"

#include <bit>
#include <sstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/chrono.hpp>
#include <cereal/types/common.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

// Each structured binding stops compiling when its struct gains a field, so none can be forgotten.
namespace cereal {

#define REVENANT_SERIALIZE(Type, ...)                        \
  template <class Archive>                                   \
  void serialize(Archive& archive, revenant::Type& object) { \
    auto& [__VA_ARGS__] = object;                            \
    archive(__VA_ARGS__);                                    \
  }

REVENANT_SERIALIZE(properties::Measure, count, total, longest)
REVENANT_SERIALIZE(properties::CpuUse, useful, wasted, total)
REVENANT_SERIALIZE(sim::StoreUsage, writes, reads, deletes, filesystem_calls, bytes_copied)
REVENANT_SERIALIZE(properties::CacheUse, accesses, hits, streamed, evictions, bytes, reads, waiting,
                   size, caches, last_sizes)
REVENANT_SERIALIZE(properties::Artifact, file_name, content, error, is_whole, formulas)
REVENANT_SERIALIZE(faults::PointName, scope, operation, ordinal, moment)
REVENANT_SERIALIZE(faults::Release, after, at)
REVENANT_SERIALIZE(faults::Encore, calls, until)
REVENANT_SERIALIZE(faults::Fault, kind, at, host, until, then, peers, inbound, factor, drift,
                   offset)
REVENANT_SERIALIZE(faults::Case, seed, profile, knobs, calm, plan)
REVENANT_SERIALIZE(faults::Shrinkage, faults_before, runs, cut_short, minimality, timings)
REVENANT_SERIALIZE(faults::Site, name, caller, callee, time)
REVENANT_SERIALIZE(faults::Tolerance, role, cut_from, hosts_lost, scopes, call_faults, delay)
REVENANT_SERIALIZE(faults::Verdict, failures, unreached, unreleased, sites, tolerance, other_pace)
REVENANT_SERIALIZE(faults::Placement, plan, next_point, on_commit_path)
REVENANT_SERIALIZE(reports::StoryLine, time, host, text, is_breach, event)
REVENANT_SERIALIZE(reports::RunPortrait, title, markup)
REVENANT_SERIALIZE(reports::RunSample, values)
REVENANT_SERIALIZE(reports::Evidence, rank, run, shrinkage, case_text, case_path, story, recurs,
                   portrait, page_path)
REVENANT_SERIALIZE(reports::Finding, runs, seed, message, evidence, permanent, silent)
REVENANT_SERIALIZE(reports::Breakage, seed, kind, message, evidence)
REVENANT_SERIALIZE(reports::StatementTally, succeeded, failed_as_expected, failures)
REVENANT_SERIALIZE(reports::Reach, rows, files, by_property, statements, active_bugs, node_changes)
REVENANT_SERIALIZE(reports::Summary, runs, digest, events, time, succeeded, failed, struck, reruns,
                   by_fault, by_probe, by_failure, by_unimplemented, cpu, memory, findings, broken,
                   breakages, missing, unreleased, first_success, usage, cache, reach)
REVENANT_SERIALIZE(scenarios::Parcel, summary, headline, story, artifacts, refusal, verdict,
                   last_case, portrait, chrome_trace, errands_done, passed, stale, children,
                   samples)

#undef REVENANT_SERIALIZE

// Knobs are declared before any fork, so their addresses are the same at both ends.
using KnobAddress = std::array<char, sizeof(void*)>;

template <class Archive>
void save(Archive& archive, const revenant::sim::KnobValues& values) {
  archive(values.entries().size());
  for (const auto& [knob, value] : values.entries())
    archive(std::bit_cast<KnobAddress>(knob), value);
}

template <class Archive>
void load(Archive& archive, revenant::sim::KnobValues& values) {
  std::size_t count = 0;
  for (archive(count); count > 0; --count) {
    KnobAddress address{};
    std::int64_t value = 0;
    archive(address, value);
    values.set(*std::bit_cast<const revenant::sim::Knob*>(address), value);
  }
}

}  // namespace cereal

namespace revenant::scenarios {

void Parcel::merge(Parcel other) {
  summary.merge(other.summary);
  errands_done += other.errands_done;
  passed += other.passed;
  stale += other.stale;
  children.merge(other.children);
  samples.merge(other.samples);
}

std::string pack(const Parcel& parcel) {
  std::ostringstream bytes;
  cereal::BinaryOutputArchive archive(bytes);
  archive(parcel);
  return bytes.str();
}

Parcel unpack(const std::string& bytes) {
  std::istringstream input(bytes);
  cereal::BinaryInputArchive archive(input);
  Parcel parcel;
  archive(parcel);
  return parcel;
}

}  // namespace revenant::scenarios
