#include "properties/built_in.h"

#include "properties/cache/judges.h"
#include "properties/commit/judges.h"
#include "properties/rows/judges.h"
#include "properties/schedule/judges.h"

namespace revenant::properties {
namespace {

template <class JudgeType>
std::unique_ptr<Judge> make(const JobView& view) {
  return std::make_unique<JudgeType>(view);
}

/// A run tests a property of caches if they did what `activity` counts.
Property of_caches(Property property,
                   std::optional<Violation> (*judge)(const sim::History&, const RunContext&),
                   std::uint64_t CacheUse::*activity = &CacheUse::accesses) {
  property.needs_relations = true;
  property.judge_run = [judge, activity](const RunView& run) {
    Judgement judgement{run.outcome.cache.*activity > 0,
                        judge(run.outcome.history, *run.run_context)};
    if (judgement.violation) judgement.violation->is_silent = run.outcome.jobs_failed == 0;
    return judgement;
  };
  return property;
}

Property also_of_temporary_tables(Property property) {
  property.of_temporary_tables = true;
  return property;
}

}  // namespace

// `clean` looks at everything that the job left outside its own table, temporary tables included.
Properties built_in_properties() {
  constexpr const char* kNoOutput = "no job succeeded with any output";
  return {
      also_of_temporary_tables(
          {"no-zombie", "readers never see a file of an attempt that is not, in the end, accepted",
           "every attempt that wrote was accepted, or none wrote", make<NoZombie>}),
      also_of_temporary_tables(
          {"complete",
           "once the job has succeeded, readers see all the files of one attempt of each unit",
           kNoOutput, make<Complete>}),
      also_of_temporary_tables(
          {"exclusive",
           "once the job has succeeded, readers see only one attempt's files of each unit",
           "no job succeeded after two attempts of a unit had written", make<Exclusive>}),
      {"continuity", "once the job has succeeded, it changes nothing that readers see",
       "no job succeeded with a fault or a rejected attempt behind it", make<Continuity>},
      {"abortable", "once the job is reported aborted, readers see none of its files",
       "no job was aborted after it had written", make<Abortable>},
      {"settles", "a job is reported succeeded or aborted: never both, and never in doubt",
       "no job ended", make<Settles>},
      {"durable", "a job loses no data that was there before, or that another job committed",
       "no attempt wrote, or no overwrite failed", make<Durable>},
      {"rows", "once the job has succeeded, readers get exactly its query's rows", kNoOutput,
       make<Rows>},
      {"stats", "the counts and ranges that the job reports are those of the rows that readers get",
       "no job reported the statistics of any output", make<Stats>},
      {"clean", "after the janitor, no temporary file or pending upload of the job is left",
       "no attempt wrote, or there was no janitor and no job ran undisturbed", make<Clean>},
      {.name = std::string(kLive), .promise = std::string(kLivePromise), .make_judge = make<Live>},
      {"schedule",
       "no worker runs more units at once than it may, input is read once, and finished work is "
       "not redone",
       "no attempt started", make<Schedule>},
      {.name = "atomic",
       .promise = "readers see all of the job's output or none",
       .untested_if = kNoOutput,
       .make_judge = make<Atomic>,
       .by_default = false},
      of_caches({"cache-fresh", "a scan gets the bytes that its job's manifest names",
                 "no relation was written or read", make<Publication>},
                judge_freshness),
      of_caches({"cache-bounded",
                 "a cache stays within its size, and keeps what is pinned, which is all that is "
                 "being loaded or read",
                 "no cache was read"},
                judge_bounds),
      of_caches({"cache-order",
                 "a cache evicts its least recently used entry, and first those of partitions that "
                 "another node owns",
                 "no cache evicted anything"},
                judge_order, &CacheUse::evictions)};
}

Property self_checked(std::string name) {
  const bool is_live = name == kLive;
  const auto judge = [name, is_live](const RunView& run) {
    const auto found = std::ranges::find(run.reported, name, &Violation::property);
    return Judgement{is_live || run.outcome.jobs_succeeded > 0,
                     found == run.reported.end() ? std::nullopt : std::optional(*found)};
  };
  return {.name = std::move(name),
          .promise = std::string(is_live ? kLivePromise : ""),
          .judge_run = judge};
}

Property property_named(const std::string& name, const Properties& own) {
  for (const Properties& list : {own, built_in_properties()}) {
    if (const auto found = std::ranges::find(list, name, &Property::name); found != list.end())
      return *found;
  }
  return {name};
}

}  // namespace revenant::properties
