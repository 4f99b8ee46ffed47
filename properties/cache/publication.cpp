#include <fmt/format.h>

#include "properties/cache/judges.h"

namespace revenant::properties {

void Publication::on_change(const sim::StoreChange& change, bool /*visible*/) {
  const model::TableInfo& table = view.write.table;
  if (change.kind != sim::StoreChange::Kind::written || !view.write.is_manifest(change.path))
    return;
  const auto manifest = model::decode_manifest(change.content.view());
  if (manifest) newest_ = std::max(newest_, manifest->relation.version);
  if (!view.belongs_to_job(change.actor)) return;
  if (!manifest)
    return convict(fmt::format("the manifest of \"{}\" {}", table.name, manifest.error()));
  auto& checksums = published_.emplace_back(now(), std::multiset<std::uint64_t>{}).second;
  for (const model::PartitionFile& file : manifest->files) {
    checksums.insert(file.checksum);
    const std::string path = manifest->path_of(file);
    const auto shown = view.visible.find(path);
    if (shown == view.visible.end() || shown->second.content.hash() != file.checksum)
      convict(fmt::format("the manifest names {}, which is not committed as it says",
                          model::short_name(path)));
  }
}

void Publication::on_new_state() {
  const model::TableInfo& table = view.write.table;
  if (table.relation && view.succeeded && newest_ < table.relation->version)
    convict(fmt::format("the ingest of \"{}\" succeeded, and its manifest was not published",
                        table.name));
}

void Publication::on_end() {
  if (published_.empty()) return;
  std::multiset<std::uint64_t> accepted;
  std::uint32_t units = 0;
  for (const auto& [attempt, output] : view.outputs) {
    if (!view.is_accepted(attempt)) continue;
    ++units;
    accepted.insert(output.hashes.begin(), output.hashes.end());
  }
  const std::string& name = view.write.table.name;
  for (const auto& [event, checksums] : published_) {
    if (view.aborted)
      convict_at(event, fmt::format("an ingest of \"{}\" was published, and aborted", name),
                 sim::Stamp::none);
    if (units != view.write.units.count || checksums != accepted)
      convict_at(event,
                 fmt::format("the manifest of \"{}\" does not name exactly the files of its "
                             "ingest's accepted attempts",
                             name),
                 sim::Stamp::none);
  }
}

}  // namespace revenant::properties
