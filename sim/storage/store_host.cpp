#include "sim/storage/store_host.h"

#include "sim/cluster/world.h"
#include "sim/storage/hdfs_store.h"
#include "sim/storage/s3_store.h"

namespace revenant::sim {
namespace {

// A small S3 request takes tens of milliseconds, and a connection carries about 85 MB/s.
constexpr Latency kS3Latency{Duration{5000}, Duration{20'000}, 85'000'000};
constexpr Latency kHdfsLatency{Duration{500}, Duration{2000}, 200'000'000};

template <class Message, class Store>
void serve_from(Host& host, Store& store) {
  host.serve(Message::kOperation, [&host, &store](Call& call) {
    auto& typed = static_cast<TypedCall<Message>&>(call);
    Effect effect{call.lineage.stamp, call.partial};
    typed.answer(store.apply(typed.request, effect));
    call.busy = call.instant ? Duration{} : effect.busy;
    for (StoreChange& change : effect.changes) {
      change.actor = effect.actor;
      change.store = host.id();
      host.world().recorder().add_change(call.point.caller, call.lineage, std::move(change));
    }
  });
}

template <class Store, class... Messages>
HostId add_store_host(World& world, std::string name, const Latency& latency,
                      std::span<const StoredFile> files) {
  Host& host = world.add_host({std::move(name), std::string(kStoreRole), {}, latency});
  auto& store = host.process().make<Store>(world.knobs());
  for (const StoredFile& file : files) store.preload(file.path, file.content);
  (serve_from<Messages>(host, store), ...);
  return host.id();
}

}  // namespace

StoreAddress add_store(World& world, StoreKind kind, std::span<const StoredFile> files) {
  if (kind == StoreKind::s3) {
    return {
        kind,
        add_store_host<s3::Store, s3::GetObject, s3::PutObject, s3::HeadObject, s3::DeleteObject,
                       s3::DeleteObjects, s3::CopyObject, s3::ListObjects, s3::CreateUpload,
                       s3::UploadPart, s3::CompleteUpload, s3::AbortUpload, s3::ListUploads>(
            world, "s3", kS3Latency, files)};
  }
  return {kind,
          add_store_host<hdfs::Store, hdfs::Read, hdfs::Create, hdfs::Write, hdfs::Close,
                         hdfs::Stat, hdfs::List, hdfs::MakeDirectories, hdfs::Rename, hdfs::Delete>(
              world, "hdfs", kHdfsLatency, files)};
}

}  // namespace revenant::sim
