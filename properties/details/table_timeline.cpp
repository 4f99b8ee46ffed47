#include "properties/core/snapshot_log.h"
#include "properties/core/stored_tables.h"
#include "properties/details/details.h"
#include "sim/storage/stores.h"

namespace revenant::properties {
namespace {

/// Opens and closes the spans of one timeline.
class TimelineKeeper {
 public:
  explicit TimelineKeeper(TableTimeline empty) : timeline(std::move(empty)) {}

  void show(VisibleSpan span) {
    hide(span.path, span.from);
    shown[span.path] = timeline.files.size();
    timeline.files.push_back(std::move(span));
  }

  void hide(const std::string& path, sim::EventId event) {
    if (const auto node = shown.extract(path)) timeline.files[node.mapped()].until = event;
  }

  void follow(const sim::StoreChange& change, sim::EventId event) {
    if (change.kind == sim::StoreChange::Kind::removed) hide(change.path, event);
    if (change.kind == sim::StoreChange::Kind::written)
      show({change.path, change.owner, change.content.size(), event});
  }

  TableTimeline timeline;
  std::map<std::string, std::size_t> shown;
};

using FileOwners = std::map<std::string, sim::Stamp>;

void follow_log(TimelineKeeper& keeper, const sim::StoreChange& change, sim::EventId event,
                const StoredFiles& files, FileOwners& owners) {
  const auto show = [&](const std::string& path) {
    const auto file = files.find(path);
    const bool is_missing = file == files.end();
    keeper.show({path, owners[path], is_missing ? 0 : file->second.size(), event, {}, is_missing});
  };
  if (keeper.shown.contains(change.path)) show(change.path);
  if (!model::is_in_record_folder(change.path)) return;
  const std::set<std::string> named = named_by_log(files, keeper.timeline.directory);
  for (const auto& entry : std::map(keeper.shown)) {
    if (!named.contains(entry.first)) keeper.hide(entry.first, event);
  }
  for (const std::string& path : named) {
    if (!keeper.shown.contains(path)) show(path);
  }
}

}  // namespace

std::vector<TableTimeline> timelines_of(std::span<const model::TableInfo* const> tables,
                                        const sim::History& history,
                                        const RunContext& run_context) {
  StoredFiles files = run_context.files_before;
  FileOwners owners;
  std::vector<TimelineKeeper> keepers;
  for (const model::TableInfo* table : tables) {
    TimelineKeeper& keeper = keepers.emplace_back(TableTimeline{table->name, table->directory});
    for (const auto& [path, content] : visible_in(files, table->directory, run_context.reader))
      keeper.show({path, sim::Stamp::none, content.size()});
  }
  for (const sim::Record& record : history.records) {
    const sim::StoreChange* change = record.change();
    if (change == nullptr || !run_context.changes_a_table(*change)) continue;
    apply_change(*change, files);
    owners[change->path] = change->owner;
    for (TimelineKeeper& keeper : keepers) {
      const std::string& directory = keeper.timeline.directory;
      if (!change->path.starts_with(directory)) continue;
      if (run_context.reader == model::ReaderRule::snapshot)
        follow_log(keeper, *change, record.event, files, owners);
      else if (model::is_visible(directory, change->path))
        keeper.follow(*change, record.event);
    }
  }
  std::vector<TableTimeline> timelines;
  timelines.reserve(keepers.size());
  for (TimelineKeeper& keeper : keepers) timelines.push_back(std::move(keeper.timeline));
  return timelines;
}

TableTimeline timeline_of_stores(const sim::History& history) {
  TimelineKeeper keeper({"the store", ""});
  for (const sim::Record& record : history.records) {
    const sim::StoreChange* change = record.change();
    if (change != nullptr && history.roles.at(raw(change->store)) == sim::kStoreRole &&
        !change->path.ends_with('/'))
      keeper.follow(*change, record.event);
  }
  return std::move(keeper.timeline);
}

}  // namespace revenant::properties
