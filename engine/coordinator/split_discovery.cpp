#include "engine/coordinator/split_discovery.h"

#include <deque>

#include "model/table/reader_rule.h"
#include "sim/storage/file_store.h"

namespace revenant::engine {

Fallible<> discover_splits(sim::Process& process, const JobState& job, const TableScan& scan,
                           std::uint32_t units, SplitSource& splits,
                           const std::function<bool()>& after_page) {
  const auto store = sim::FileStore::connect(process, job.spec->target().store);
  const model::TableInfo& table = *scan.table;
  const std::size_t most_bytes = process.knobs().size(settings::max_split_size);
  const auto deal = [&](std::uint32_t index, const model::Split& split) {
    splits.add(model::Unit{index}, split);
  };
  std::deque<std::string> directories{table.directory};
  std::string after;
  std::uint64_t files = 0;
  do {
    auto page = store->list_page(directories.front(), after);
    if (!page) return store_failure("list " + directories.front(), page.error());
    for (sim::DirectoryEntry& entry : page->entries) {
      if (!model::is_visible(table.directory, entry.path)) continue;
      if (entry.is_directory) {
        directories.push_back(std::move(entry.path));
      } else if (++files; !scan.rule.deal_file(entry.path, entry.size, most_bytes, units, deal)) {
        return query_failure(entry.path + " belongs to no bucket of its table");
      }
    }
    after = std::move(page->next);
    if (after.empty()) directories.pop_front();
    if (!directories.empty()) continue;
    if (const std::uint64_t committed =
            scan.producer ? job.temporary_files.at(*scan.producer) : files;
        committed != files)
      return query_failure(
          fmt::format("the temporary table {} shows {} files, and {} were committed",
                      table.directory, files, committed));
    splits.end_discovery();
  } while (after_page() && !directories.empty());
  return {};
}

}  // namespace revenant::engine
