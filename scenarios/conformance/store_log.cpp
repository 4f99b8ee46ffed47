#include "scenarios/conformance/store_log.h"

#include "scenarios/conformance/model_answers.h"
#include "sim/cluster/world.h"

namespace revenant::scenarios::conformance {
namespace {

void apply_change(const sim::StoreChange& change, BucketState& state) {
  const auto upload = [&] {
    return s3::UploadName{change.path, s3::UploadId{std::stoull(change.source)}};
  };
  switch (change.kind) {
    using enum sim::StoreChange::Kind;
    case written: state.objects[change.path] = change.content; break;
    case removed: state.objects.erase(change.path); break;
    case upload_begun: state.uploads.insert(upload()); break;
    case upload_ended: state.uploads.erase(upload()); break;
    case part_uploaded: break;
  }
}

/// A server need not let a pending upload lose, so there the same effect takes an abort.
Exchange as_it_acted(Exchange exchange, const sim::History& history) {
  const auto* completion = std::get_if<s3::CompleteUpload>(&exchange.request);
  if (completion == nullptr || exchange.model.error) return exchange;
  const sim::StoreChange* last = history.records.back().change();
  if (last == nullptr || !last->overtaken ||
      last->source != std::to_string(sim::raw(completion->upload)))
    return exchange;
  return {s3::AbortUpload{{completion->key}, completion->upload}, {}};
}

}  // namespace

StoreLog StoreLog::record(const faults::Workload& workload, const faults::Case& chosen,
                          std::span<const sim::StoredFile> initial_files) {
  StoreLog log{{initial_files.begin(), initial_files.end()}};
  std::optional<sim::HostId> bucket;
  const auto listen = [&](const sim::Call& call) {
    auto exchange = exchange_in(call);
    if (!exchange || call.error == sim::Error::throttled) return;
    bucket = call.to->id();
    log.calls.push_back(as_it_acted(std::move(*exchange), call.to->world().recorder().history()));
  };
  const faults::Run run = workload.run(chosen, sim::Recording::brief, {.on_store_call = listen});
  for (const auto& [path, content, attributes] : initial_files) log.end.objects[path] = content;
  for (const sim::Record& record : run.outcome.history.records) {
    const sim::StoreChange* change = record.change();
    if (change != nullptr && change->store == bucket) apply_change(*change, log.end);
  }
  return log;
}

}  // namespace revenant::scenarios::conformance
