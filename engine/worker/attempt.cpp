#include "engine/worker/attempt.h"

#include <utility>

#include "engine/messages/announce.h"
#include "engine/messages/probes.h"
#include "engine/operators/pipeline.h"
#include "engine/operators/table_writer.h"
#include "model/data/copy_format.h"
#include "sim/cluster/provenance.h"

namespace revenant::engine {
namespace {

/// Opening a file costs as much CPU as this many rows.
constexpr std::uint64_t kRowsPerFileOpened = 200;

class Attempt : AttemptContext {
 public:
  explicit Attempt(const AttemptContext& context)
      : AttemptContext(context),
        commit_context_(process, job.target),
        committer_(job.target.committer.type->make_task(commit_context_, attempt)) {}

  Fallible<> run() {
    auto message = write().and_then([&] { return commit(); });
    if (!message) {
      const sim::InScope scope(process, "abort");
      committer_->abort();
      return tl::unexpected(std::move(message.error()));
    }
    output.add({.attempt = attempt, .commit = std::move(*message)});
    return output.await_delivery() ? Fallible<>{} : query_failure("the task was killed");
  }

 private:
  Fallible<> write() {
    if (const auto ready = committer_->set_up(); !ready)
      return store_failure("set up an attempt", ready.error());
    TableWriter writer(*committer_, process.knobs(),
                       [&](model::Statistics statistics, std::uint64_t hash) {
                         announce(process, model::FileProduced{attempt, hash});
                         charge(statistics.rows);
                         output.add({attempt, std::move(statistics)});
                       });
    Pipeline pipeline(job.fragment->statement.query, process.knobs().size(knobs::page_rows),
                      writer);
    while (const auto path = splits.take(process)) {
      if (auto scanned = scan(*path, pipeline); !scanned) return scanned;
    }
    return still_wanted().and_then([&] { return pipeline.finish(); }).and_then([&] {
      return still_wanted();
    });
  }

  Fallible<> scan(const std::string& path, PageSink& sink) {
    const auto file = commit_context_.store().read(path);
    if (!file) return store_failure("read " + path, file.error());
    model::CopyReader reader(file->view(), job.fragment->input.schema,
                             job.fragment->scan().columns);
    const std::size_t page_rows = process.knobs().size(knobs::page_rows);
    std::uint64_t rows = 0;
    while (!reader.at_end()) {
      const auto page = reader.next_page(page_rows);
      if (!page) return query_failure(fmt::format("could not decode {}: {}", path, page.error()));
      rows += page->rows;
      if (auto pushed = sink.add(*page); !pushed) return pushed;
    }
    charge(rows);
    announce(process, model::SplitRead{attempt, path});
    return {};
  }

  Fallible<CommitMessage> commit() {
    announce(process, model::AttemptFact{model::AttemptStep::finished, attempt, task});
    const sim::InScope scope(process, "commit");
    auto message = committer_->needs_commit() ? committer_->commit() : CommitMessage{};
    if (!message) return store_failure("commit an attempt", message.error());
    return std::move(*message);
  }

  Fallible<> still_wanted() {
    if (!killed) return {};
    process.hit(probes::task_killed_at_work);
    return query_failure("the task was killed");
  }

  void charge(std::uint64_t rows) {
    const auto work = static_cast<std::int64_t>(rows + kRowsPerFileOpened);
    const sim::Duration spent =
        process.compute(work * process.knobs().duration(knobs::cpu_per_row));
    announce(process, model::CpuSpent{attempt, spent});
  }

  CommitContext commit_context_;
  std::unique_ptr<TaskCommitter> committer_;
};

}  // namespace

Fallible<> run_attempt(const AttemptContext& context) {
  const model::AttemptId& id = context.attempt;
  const sim::WorkingFor stamp(context.process, sim::Stamp{model::Author{id.job, id}.pack()});
  announce(context.process, model::AttemptFact{model::AttemptStep::started, id, context.task});
  Fallible<> outcome = Attempt(context).run();
  announce(context.process, model::AttemptFact{model::AttemptStep::ended, id, context.task});
  return outcome;
}

}  // namespace revenant::engine
