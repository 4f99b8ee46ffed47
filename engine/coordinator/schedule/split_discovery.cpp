#include "engine/coordinator/schedule/split_discovery.h"

#include "engine/config/bugs/queries.h"
#include "engine/config/settings.h"
#include "engine/coordinator/commit/table_listing.h"

namespace revenant::engine {

namespace {

/// The files of a relation or a shuffle, which the coordinator knows without a listing.
std::optional<std::vector<RecordedFile>> files_known_of(const JobState& job,
                                                        const TableScan& scan) {
  if (scan.producer && job.plan().retries_every_task) return job.shuffles.at(*scan.producer);
  if (!scan.table->relation) return std::nullopt;
  const model::Manifest& manifest = *job.manifests.at(scan.table->name);
  std::vector<RecordedFile> files;
  files.reserve(manifest.files.size());
  for (const model::PartitionFile& file : manifest.files)
    files.push_back({manifest.path_of(file), file.bytes});
  return files;
}

}  // namespace

Fallible<> discover_splits(sim::Process& process, JobState& job, const TableScan& scan,
                           std::uint32_t units, SplitSource& splits,
                           const std::function<bool()>& after_page) {
  const std::size_t most_bytes = process.knobs().size(settings::max_split_size);
  const auto deal = [&](std::uint32_t index, const model::Split& split) {
    splits.add(model::Unit{index}, split);
  };
  if (const auto known = files_known_of(job, scan)) {
    for (const RecordedFile& file : *known)
      std::ignore = scan.rule.deal_file(file.path, file.size.value(), most_bytes, units, deal);
    splits.end_discovery();
    std::ignore = after_page();
    return {};
  }
  TableListing listing(process, job.spec->target(), scan.table->directory);
  const bool trusts_listing = scan.producer && process.has(bugs::temp_read_from_replica);
  if (trusts_listing) listing.skip_records();
  std::uint64_t files = 0;
  do {
    const auto page = listing.next_page();
    if (!page) return tl::unexpected(page.error());
    files += page->size();
    for (const sim::DirectoryEntry& file : *page) {
      if (!scan.rule.deal_file(file.path, file.size, most_bytes, units, deal))
        return query_failure(file.path + " belongs to no bucket of its table");
    }
    if (!listing.is_done()) continue;
    if (const std::uint64_t committed =
            scan.producer && !trusts_listing ? job.temporary_files.at(*scan.producer) : files;
        committed != files)
      return query_failure(
          fmt::format("the temporary table {} shows {} files, and {} were committed",
                      scan.table->directory, files, committed));
    if (job.spec->changing_tables.contains(scan.table->directory) && !job.heartbeat_lease.confirm())
      return query_failure("its coordinator has been replaced");
    splits.end_discovery();
  } while (after_page() && !listing.is_done());
  return {};
}

}  // namespace revenant::engine
