#include "engine/coordinator/schedule/query_run.h"

#include <algorithm>

#include "engine/messages/announce.h"

namespace revenant::engine {

std::optional<model::Statistics> QueryRun::run(JobCommitter& committer) {
  materialize_all();
  std::optional<model::Statistics> statistics;
  if (!job_.failure)
    statistics =
        sections_.emplace_back(process_, job_, job_.plan().sections.back(), workers_, placement_)
            .run(committer);
  workers_.stop();
  return statistics;
}

void QueryRun::materialize_all() {
  const std::vector<Section>& all = job_.plan().sections;
  std::vector<const Section*> waiting;
  for (const Section& section : std::span(all).first(all.size() - 1)) waiting.push_back(&section);
  std::size_t free_slots = process_.knobs().size(settings::concurrent_materializations);
  const auto first_ready = [&] {
    return std::ranges::find_if(waiting, [&](const Section* section) {
      return std::ranges::all_of(section->needs, [&](model::StageId needed) {
        return job_.temporary_files.contains(needed);
      });
    });
  };

  sim::FiberGroup fibers(process_);
  while (!waiting.empty()) {
    process_.wait(job_.changed, "a section to end", [&] {
      return job_.failure || (free_slots > 0 && first_ready() != waiting.end());
    });
    if (job_.failure) break;
    --free_slots;
    const Section& section = **first_ready();
    waiting.erase(first_ready());
    fibers.spawn("stage " + std::to_string(number(section.id())), [this, &section, &free_slots] {
      materialize(section);
      ++free_slots;
      job_.changed.notify();
    });
  }
  fibers.join();
}

void QueryRun::materialize(const Section& section) {
  CommitContext context(process_, job_.spec->target(section.id()));
  const auto committer = context.target().committer.type->make_job(context, job_.attempt);
  {
    const sim::InScope scope(process_, "set up");
    if (const sim::Status ready = committer->set_up(); !ready)
      job_.fail_to("set up a temporary table", ready.error());
  }
  const auto statistics =
      job_.failure
          ? std::nullopt
          : sections_.emplace_back(process_, job_, section, workers_, placement_).run(*committer);
  if (!statistics) {
    const sim::InScope scope(process_, "abort");
    std::ignore = committer->abort();
  } else if (const auto committed = commit(*committer); !committed) {
    job_.fail(committed.error().message);
  } else {
    job_.temporary_files[section.id()] = statistics->files;
    if (job_.plan().retries_every_task)
      job_.shuffles[section.id()] = committer->recorded_files().value();
    announce(process_, model::SectionFact{model::SectionFact::Step::committed, job_.id(),
                                          section.id(), job_.attempt});
  }
}

// A temporary table in doubt needs no settling: the job fails, and the table is dropped.
Fallible<> QueryRun::commit(JobCommitter& committer) {
  const sim::InScope scope(process_, "commit");
  for (;; process_.sleep(std::chrono::seconds(1))) {
    const auto decision = committer.commit();
    if (decision)
      return *decision == Decision::committed
                 ? Fallible<>{}
                 : query_failure("a temporary table was not committed");
    const bool can_repeat = job_.spec->target().committer.type->traits.repeatable_commit &&
                            is_transient(decision.error());
    if (!can_repeat || job_.failure)
      return store_failure("commit a temporary table", decision.error());
  }
}

}  // namespace revenant::engine
