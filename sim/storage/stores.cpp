#include "sim/storage/stores.h"

#include <memory>
#include <type_traits>

#include "sim/cluster/world.h"
#include "sim/storage/hdfs/files.h"
#include "sim/storage/hdfs/store.h"
#include "sim/storage/posix/files.h"
#include "sim/storage/posix/store.h"
#include "sim/storage/s3/files.h"
#include "sim/storage/s3/rate_limit.h"
#include "sim/storage/s3/store.h"
#include "sim/storage/scale_cost.h"

namespace revenant::sim {
namespace {

// A small S3 request takes tens of milliseconds, and a connection carries about 85 MB/s.
constexpr Latency kS3Latency{Duration{5000}, Duration{20'000}, 85'000'000};
constexpr Latency kFilesystemLatency{Duration{500}, Duration{2000}, 200'000'000};

template <class... Messages>
struct Requests {};

using S3Requests =
    Requests<s3::GetObject, s3::PutObject, s3::HeadObject, s3::DeleteObject, s3::DeleteObjects,
             s3::CopyObject, s3::ListObjects, s3::CreateUpload, s3::UploadPart, s3::CompleteUpload,
             s3::AbortUpload, s3::ListUploads, s3::CopyPart, s3::ListParts>;
using HdfsRequests =
    Requests<hdfs::Read, hdfs::Create, hdfs::Write, hdfs::Close, hdfs::Stat, hdfs::List,
             hdfs::MakeDirectories, hdfs::Rename, hdfs::Delete, hdfs::CatchUp>;
using PosixRequests =
    Requests<posix::Read, posix::Open, posix::Write, posix::Sync, posix::Stat, posix::List,
             posix::MakeDirectory, posix::Rename, posix::Copy, posix::Remove>;

template <class Message, class... Others>
constexpr bool kIsAnyOf = (std::is_same_v<Message, Others> || ...);

template <class Message>
std::uint64_t& s3_count_of(StoreUsage& usage) {
  if (kIsAnyOf<Message, s3::GetObject, s3::HeadObject>) return usage.s3_reads;
  return kIsAnyOf<Message, s3::DeleteObject, s3::DeleteObjects, s3::AbortUpload> ? usage.s3_deletes
                                                                                 : usage.s3_writes;
}

void record_changes(Host& store, HostId caller, const Lineage& lineage, Effect& effect) {
  for (StoreChange& change : effect.changes) {
    change.actor = effect.actor;
    change.store = store.id();
    store.world().recorder().add_change(caller, lineage, std::move(change));
  }
  store.world().recorder().history().usage.bytes_copied += effect.bytes_copied;
}

template <class Message>
bool begins_file(const Message& request) {
  if constexpr (requires { request.offset; }) return request.offset == 0;
  if constexpr (requires { request.number; }) return request.number == 1;
  if constexpr (requires { request.range->offset; })
    return !request.range || request.range->offset == 0;
  return true;
}

template <class Message>
ScaleCost scale_cost_on(Host& host, const TypedCall<Message>& call, const Effect& effect) {
  if (call.error || call.instant || host.world().knobs().number(store_knobs::scale) == 1) return {};
  if constexpr (requires { call.request.body; })
    return ScaleCost::on_transfer(host, call.request.body, begins_file(call.request), false);
  if constexpr (requires { call.reply.body; })
    return ScaleCost::on_transfer(host, call.reply.body, begins_file(call.request), true);
  return ScaleCost::on_copy(host, effect);
}

/// Returns the number of requests that the call is billed as.
template <class Message, class Store>
std::uint64_t answer_from(Host& host, Store& store, Call& call, bool may_be_stale = false) {
  auto& typed = static_cast<TypedCall<Message>&>(call);
  Effect effect{call.lineage.stamp,
                call.partial,
                call.lag,
                may_be_stale,
                host.world().scheduler().now(),
                call.conflicts,
                host.world().recorder().has_programs()};
  typed.answer(store.apply(typed.request, effect));
  call.busy = call.instant || host.world().recorder().has_programs() ? Duration{} : effect.busy;
  const ScaleCost scale_cost = scale_cost_on(host, typed, effect);
  call.scale_cost = scale_cost.time;
  effect.bytes_copied += scale_cost.bytes_copied;
  record_changes(host, call.point.caller, call.lineage, effect);
  return 1 + scale_cost.requests;
}

/// What stands between a bucket and the network.
struct S3Service {
  Host& host;
  s3::Store store{host.world().knobs(), host.is_eventually_consistent()};
  s3::RateLimit limit{host.world().knobs()};

  template <class Message>
  void answer(Call& call) {
    World& world = host.world();
    if (!limit.admits(world.scheduler().now(), call.point.touches,
                      Message::kOperation.is(Operation::kWrites))) {
      call.error = Error::throttled;
      return;
    }
    const bool may_be_stale = host.is_eventually_consistent() &&
                              Random(world.seed(), "stale", call.point.call).below(kWhole) <
                                  world.knobs().size(store_knobs::stale_share);
    s3_count_of<Message>(world.recorder().history().usage) +=
        answer_from<Message>(host, store, call, may_be_stale);
  }
};

template <class Store>
struct FilesystemService {
  Host& host;
  Store store{host.world().knobs()};

  template <class Message>
  void answer(Call& call) {
    host.world().recorder().history().usage.filesystem_calls +=
        answer_from<Message>(host, store, call);
  }
};

template <class Service, class... Messages>
void serve_each(Host& host, std::span<const StoredFile> files, Requests<Messages...> /*served*/) {
  auto& service = host.process().make<Service>(Service{host});
  for (const StoredFile& file : files) {
    if constexpr (std::is_same_v<Service, S3Service>) {
      if (file.attributes) {
        service.store.restore(file.path, file.content, *file.attributes);
        continue;
      }
    }
    service.store.preload(file.path, file.content);
  }
  (host.serve(Messages::kOperation,
              [&service](Call& call) { service.template answer<Messages>(call); }),
   ...);
}

/// Most hosts never use theirs, so it is formatted on first use.
class LocalDisk final : public Device {
 public:
  explicit LocalDisk(Host& host) : host_(host) {}

  void serve(Call& call) override {
    const KnobValues& knobs = host_.world().knobs();
    if (!store_) store_ = std::make_unique<posix::Store>(knobs, knobs.size(store_knobs::disk_size));
    dispatch(call, PosixRequests{});
  }

  void lose_power() override {
    if (!store_) return;
    World& world = host_.world();
    Effect effect;
    store_->lose_power(Random(world.seed(), "power", mix(host_.name_hash(), crashes_++)), effect);
    record_changes(host_, host_.id(), {.scope = &world.scopes().root()}, effect);
  }

 private:
  template <class... Messages>
  void dispatch(Call& call, Requests<Messages...> /*served*/) {
    ((call.point.operation == &posix::OnDisk<Messages>::kOperation
          ? void(answer_from<posix::OnDisk<Messages>>(host_, *store_, call))
          : void()),
     ...);
  }

  Host& host_;
  std::unique_ptr<posix::Store> store_;
  std::uint64_t crashes_ = 0;
};

template <class Service, class Served>
void serve_store(Host& host, std::span<const StoredFile> files) {
  serve_each<Service>(host, files, Served{});
}

/// The server and the client of one kind of store.
struct StoreDriver {
  const char* host;
  Latency latency;
  void (*serve)(Host&, std::span<const StoredFile>);
  std::unique_ptr<FileStore> (*connect)(StoreClient);
};

/// In the order of `StoreKind`.
constexpr std::array<StoreDriver, kStoreCapabilities.size()> kDrivers{{
    {"s3", kS3Latency, serve_store<S3Service, S3Requests>, s3::files_on},
    {"hdfs", kFilesystemLatency, serve_store<FilesystemService<hdfs::Store>, HdfsRequests>,
     hdfs::files_on},
    {"s3", kS3Latency, serve_store<S3Service, S3Requests>, s3::files_on},
    {"posix", kFilesystemLatency, serve_store<FilesystemService<posix::Store>, PosixRequests>,
     posix::files_on},
    {"", {}, nullptr, posix::files_on},
}};

}  // namespace

StoreAddress add_store(World& world, StoreKind kind, std::span<const StoredFile> files) {
  const StoreDriver& driver = kDrivers.at(raw(kind));
  Host& host = world.add_host({driver.host,
                               std::string(kStoreRole),
                               {},
                               driver.latency,
                               capabilities(kind).is_eventually_consistent});
  driver.serve(host, files);
  return {kind, host.id()};
}

std::unique_ptr<FileStore> FileStore::connect(Process& process, StoreAddress address) {
  return kDrivers.at(raw(address.kind)).connect(StoreClient(process, address));
}

StoreAddress add_local_disk(Host& host) {
  host.attach(std::make_unique<LocalDisk>(host));
  return {StoreKind::local_disk, host.id()};
}

}  // namespace revenant::sim
