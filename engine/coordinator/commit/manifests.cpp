#include "engine/coordinator/commit/manifests.h"

#include <fmt/format.h>

#include "engine/config/cache_knobs.h"
#include "engine/coordinator/commit/table_listing.h"
#include "engine/messages/announce.h"
#include "sim/storage/s3/requests.h"

namespace revenant::engine {
namespace {

struct StoredManifest {
  model::Manifest manifest;
  sim::s3::ETag etag;
};

/// None if there is none.
Fallible<std::optional<StoredManifest>> read_manifest(const sim::StoreClient& s3,
                                                      const std::string& path) {
  auto object = s3.send(sim::s3::GetObject{{path}});
  if (!object && object.error() == sim::Error::not_found) return std::nullopt;
  if (!object) return store_failure("read " + path, object.error());
  auto manifest = model::decode_manifest(object->body.view());
  if (!manifest) return query_failure(fmt::format("the manifest {} {}", path, manifest.error()));
  return StoredManifest{std::move(*manifest), std::move(object->etag)};
}

Fallible<model::SharedManifest> open_relation(const sim::StoreClient& s3,
                                              const model::TableInfo& table) {
  const std::string path = model::manifest_path(table.name);
  auto stored = read_manifest(s3, path);
  if (!stored) return tl::unexpected(std::move(stored.error()));
  if (!*stored) return query_failure(fmt::format("the manifest {} is missing", path));
  model::Manifest& manifest = (*stored)->manifest;
  const model::Partitioning& found = manifest.relation.partitioning;
  const model::Partitioning& planned = table.relation->partitioning;
  if (std::tie(manifest.name, manifest.schema, found.function, found.count, found.columns) !=
      std::tie(table.name, table.schema, planned.function, planned.count, planned.columns))
    return query_failure(
        fmt::format("the manifest {} is of another relation than was planned for", path));
  return std::make_shared<model::Manifest>(std::move(manifest));
}

Fallible<std::map<model::Bucket, std::string>> committed_files(sim::Process& process,
                                                               const WriteTarget& target) {
  std::map<model::Bucket, std::string> paths;
  for (TableListing listing(process, target, target.directory); !listing.is_done();) {
    const auto page = listing.next_page();
    if (!page) return tl::unexpected(page.error());
    for (const sim::DirectoryEntry& file : *page) {
      const auto partition = model::bucket_of_file(file.path);
      if (!partition || !paths.emplace(*partition, file.path).second)
        return query_failure(file.path + " is not the one file of a partition");
    }
  }
  return paths;
}

Fallible<model::Manifest> describe_version(sim::Process& process, const WriteTarget& target,
                                           const model::TableInfo& table) {
  const auto paths = committed_files(process, target);
  if (!paths) return tl::unexpected(paths.error());
  model::Manifest manifest{table.name, table.schema, *table.relation};
  std::vector<std::string> labels;
  for (const auto& [partition, path] : *paths) {
    manifest.files.push_back({partition, path.substr(model::directory_of(table.name).size() + 1)});
    labels.push_back(fmt::format("partition {}", number(partition)));
  }
  CommitContext context(process, target);
  const sim::Status read = context.in_parallel(labels, [&](std::size_t i) -> sim::Status {
    model::PartitionFile& file = manifest.files[i];
    const auto content = context.store().read(manifest.path_of(file));
    if (!content) return sim::fail(content.error());
    const auto whole = model::PartitionFile::of(
        file.partition, file.location, manifest.relation.version, content->view(), table.schema);
    if (!whole) return sim::fail(sim::Error::corrupt);
    file = *whole;
    return {};
  });
  if (read) return manifest;
  return tl::unexpected(
      Failure{fmt::format("could not read back {}: {}", target.directory, describe(read.error())),
              is_transient(read.error())});
}

// The put is conditional, or a late one could bring back a version that was replaced.
Fallible<> try_to_publish(sim::Process& process, const JobState& job,
                          const std::optional<model::Statistics>& reported) {
  const model::TableInfo& table = *job.plan()[{}].write()->table;
  const sim::StoreClient s3(process, job.spec->target().store);
  const std::string path = model::manifest_path(table.name);
  const auto current = read_manifest(s3, path);
  if (!current) return tl::unexpected(current.error());
  if (*current && (*current)->manifest.relation.version >= table.relation->version) {
    process.hit(cache_probes::published_before);
    return {};
  }
  const auto manifest = describe_version(process, job.spec->target(), table);
  if (!manifest) return tl::unexpected(manifest.error());
  std::uint64_t rows = 0;
  for (const model::PartitionFile& file : manifest->files) rows += file.rows;
  if (reported && reported->rows != rows)
    return query_failure(
        fmt::format("{} has {} rows, and {} were written", table.directory, rows, reported->rows));
  const auto put =
      s3.send(sim::s3::PutObject{{path},
                                 sim::Bytes(encode_manifest(*manifest)),
                                 *current ? sim::s3::Condition{.if_match = (*current)->etag}
                                          : sim::s3::Condition{.if_absent = true}});
  return put ? Fallible<>{} : store_failure("publish " + path, put.error());
}

}  // namespace

void open_relations(sim::Process& process, JobState& job) {
  const sim::StoreClient s3(process, job.spec->target().store);
  for (const Fragment& fragment : job.plan().fragments) {
    for (const TableScan& scan : fragment.scans) {
      const model::TableInfo& table = *scan.table;
      if (!table.relation || job.manifests.contains(table.name) || job.failure) continue;
      const sim::InScope scope(process, "open " + model::escape_path_component(table.name));
      const auto manifest = open_relation(s3, table);
      if (!manifest) return job.fail(manifest.error().message);
      job.manifests[table.name] = *manifest;
      announce(process, model::RelationOpened{job.id(), job.attempt, *manifest});
    }
  }
}

Fallible<> publish_relation(sim::Process& process, const JobState& job,
                            const std::optional<model::Statistics>& reported) {
  const sim::InScope scope(process, "publish");
  for (;; process.sleep(std::chrono::seconds(1))) {
    if (auto published = try_to_publish(process, job, reported);
        published || !published.error().worth_retrying)
      return published;
  }
}

}  // namespace revenant::engine
