#include <map>

#include <fmt/format.h>

#include "model/protocol/cache_facts.h"
#include "properties/cache/cache_ledger.h"
#include "properties/cache/judges.h"

namespace revenant::properties {
namespace {

class Freshness {
 public:
  explicit Freshness(const RunContext& run) : run_(run) {
    for (const auto& [path, content] : run.files_before) {
      if (model::is_manifest(path)) std::ignore = publish(path, content, {});
    }
  }

  /// What is wrong, or nothing.
  std::string take(const sim::Record& record) {
    if (const sim::StoreChange* change = record.change()) return take(*change, record.event);
    if (const auto* step = record.fact<model::CacheFact>())
      return step->step == model::CacheStep::served ? take(*step) : "";
    const auto* fact = record.fact<model::Fact>();
    if (const auto* start = std::get_if<model::CoordinatorStarted>(fact))
      coordinators_[{start->job, start->job_attempt}].started = record.event;
    const auto* opened = std::get_if<model::RelationOpened>(fact);
    return opened == nullptr ? "" : take(*opened);
  }

 private:
  struct Published {
    model::Manifest manifest;
    sim::EventId event{};
  };

  struct Coordinator {
    sim::EventId started{};
    std::map<std::string, const model::Manifest*> opened;
  };

  std::string take(const sim::StoreChange& change, sim::EventId event) {
    if (!model::is_manifest(change.path) || !run_.changes_a_table(change) || run_.is_damage(change))
      return "";
    if (change.kind == sim::StoreChange::Kind::written)
      return publish(change.path, change.content, event);
    return manifests_.contains(change.path)
               ? fmt::format("{} was removed", model::short_name(change.path))
               : "";
  }

  std::string publish(const std::string& path, const sim::Bytes& content, sim::EventId event) {
    auto manifest = model::decode_manifest(content.view());
    if (!manifest)
      return manifests_.contains(path)
                 ? fmt::format("{} {}", model::short_name(path), manifest.error())
                 : "";
    std::vector<Published>& all = manifests_[path];
    if (!all.empty() && manifest->relation.version <= all.back().manifest.relation.version &&
        manifest->files != all.back().manifest.files)
      return fmt::format("version {} of \"{}\" was published over version {}",
                         number(manifest->relation.version), manifest->name,
                         number(all.back().manifest.relation.version));
    all.push_back({std::move(*manifest), event});
    return "";
  }

  // Its read came at some time since its coordinator started.
  std::string take(const model::RelationOpened& fact) {
    const model::Manifest& opened = *fact.manifest;
    Coordinator& coordinator = coordinators_[{fact.job, fact.job_attempt}];
    coordinator.opened[opened.name] = &opened;
    const std::vector<Published>& all = manifests_[model::manifest_path(opened.name)];
    for (std::size_t i = all.size(); i-- > 0;) {
      const auto& [manifest, event] = all[i];
      if (manifest.relation.version == opened.relation.version && manifest.files == opened.files)
        return "";
      if (event < coordinator.started) break;
    }
    return fmt::format("job {} reads version {} of \"{}\" by a manifest that was not current",
                       number(fact.job), number(opened.relation.version), opened.name);
  }

  std::string take(const model::CacheFact& served) {
    const model::Manifest* manifest =
        coordinators_[{served.attempt.job, served.attempt.job_attempt}].opened[served.key.relation];
    const model::PartitionFile* file =
        manifest == nullptr ? nullptr : manifest->file_of(served.key.partition);
    if (file != nullptr && std::tie(file->version, file->bytes, file->checksum) ==
                               std::tie(served.key.version, served.bytes, served.checksum))
      return "";
    return fmt::format(
        "attempt {} of job {} asked for {}, and the cache served it {} bytes that are not the file "
        "that its manifest "
        "names",
        to_string(served.attempt), number(served.attempt.job), to_string(served.key), served.bytes);
  }

  const RunContext& run_;
  std::map<std::string, std::vector<Published>> manifests_;
  std::map<std::pair<model::JobId, model::JobAttempt>, Coordinator> coordinators_;
};

}  // namespace

std::optional<Violation> judge_freshness(const sim::History& history, const RunContext& run) {
  Freshness freshness(run);
  for (const sim::Record& record : history.records) {
    if (std::string wrong = freshness.take(record); !wrong.empty())
      return breach_at(record, std::move(wrong));
  }
  return std::nullopt;
}

}  // namespace revenant::properties
