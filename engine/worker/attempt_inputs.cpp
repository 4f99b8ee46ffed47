#include "engine/worker/attempt_inputs.h"

#include "engine/config/bugs/queries.h"
#include "engine/exchange/remote_source.h"
#include "engine/messages/announce.h"
#include "engine/operators/table_reader.h"
#include "sim/storage/core/knobs.h"

namespace revenant::engine {
namespace {

/// Opening a file costs as much CPU as this many rows.
constexpr std::uint64_t kRowsPerFileOpened = 200;

}  // namespace

std::unique_ptr<PageSource> AttemptInputs::open(const Operator& leaf) {
  if (const auto* exchange = leaf.as<Exchange>())
    return std::make_unique<RemoteSource>(task_.inputs.at(exchange->producer),
                                          [this](std::size_t rows) { charge(rows); });
  const auto& scan = std::get<TableScan>(leaf.step);
  return open_scan(
      scan, task_.process.knobs(),
      {[this, &scan] { return splits_.take(task_.process, scan.id); },
       [this, &scan](const model::Split& split) { return open_file(scan, split.path); },
       [this, &scan](const model::Split& split, std::size_t rows) { on_read(scan, split, rows); }});
}

// A build that fails ends the task. Where it ends only the attempt, one that waits builds anew.
Fallible<SharedJoinTable> AttemptInputs::share(const Operator& join, const Build& build) {
  SharedBuild& shared = task_.builds[*join.as<HashJoin>()->shared_build];
  const bool is_lost = shared.table && task_.process.has(bugs::build_freed_early);
  task_.process.wait(task_.built, "another lifespan's hash table",
                     [&] { return !shared.begun || shared.table || task_.ended; });
  if (!std::exchange(shared.begun, true) || is_lost) {
    building_ = &shared;
    auto table = build();
    building_ = nullptr;
    if (table && !task_.ended) shared.table = *table;
    if (!table && task_.job->plan->retries_every_task) shared = {};
    task_.built.notify();
    return table;
  }
  if (!shared.table) return task_killed();
  for (const model::Split& split : shared.splits)
    announce(task_.process,
             model::SplitRead{attempt_, split, join.inputs.back().as<TableScan>()->id});
  return shared.table;
}

void AttemptInputs::charge(std::uint64_t rows) {
  sim::Process& process = task_.process;
  const auto work = static_cast<std::int64_t>(rows * process.knobs().size(sim::store_knobs::scale) +
                                              kRowsPerFileOpened);
  const sim::Duration spent = process.compute(work * process.knobs().duration(knobs::cpu_per_row));
  announce(process, model::CpuSpent{attempt_, spent});
}

Fallible<OpenedFile> AttemptInputs::open_file(const TableScan& scan, const std::string& path) {
  const auto store = sim::FileStore::connect(
      task_.process, task_.job->target(scan.producer.value_or(model::StageId{})).store);
  if (const model::Manifest* manifest = splits_.manifest_of(scan.id)) {
    const model::PartitionFile& file = *manifest->file_of(model::bucket_of_file(path).value());
    const Fragment& stage = task_.fragment();
    const model::Bucket lifespan{stage.units.index_of(attempt_.unit)};
    std::optional<model::PartitionKey> anchor;
    if (stage.follows && (stage.follows != manifest->name || lifespan != file.partition))
      anchor = {*stage.follows, {}, lifespan};
    return task_.cache.open({*manifest, file, attempt_, *store, task_.ended, std::move(anchor)});
  }
  auto content = store->despite_lag([&] { return store->read(path); });
  if (!content) return store_failure("read " + path, content.error());
  return OpenedFile{std::move(*content)};
}

void AttemptInputs::on_read(const TableScan& scan, const model::Split& split, std::size_t rows) {
  charge(rows);
  announce(task_.process, model::SplitRead{attempt_, split, scan.id});
  if (building_ != nullptr) building_->splits.push_back(split);
}

}  // namespace revenant::engine
