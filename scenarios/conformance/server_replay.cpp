#include "scenarios/conformance/server_replay.h"

#include <algorithm>

#include <fmt/core.h>

#include "faults/input/bad_input.h"
#include "scenarios/conformance/call_translator.h"
#include "scenarios/conformance/departures.h"
#include "scenarios/conformance/model_answers.h"
#include "scenarios/runner/console.h"

namespace revenant::scenarios::conformance {
namespace {

class ServerReplayer {
 public:
  ServerReplayer(const StoreLog& log, const Endpoint& endpoint, FreshPrefix& prefix,
                 ServerReplay& result)
      : log_(log),
        endpoint_(endpoint),
        server_(prefix.next_folder()),
        padding_(log.calls, prefix.name()),
        result_(result) {}

  void run() {
    result_.padded_parts = padding_.padded_parts();
    if (result_.padded_parts > ServerReplay::kMostPaddedParts) {
      throw faults::BadInput(
          "this run has {} parts that a real server needs padded to 5 MiB, and the limit is {}; "
          "raise the knob s3.min_part_size",
          result_.padded_parts, ServerReplay::kMostPaddedParts);
    }
    for (const auto& [path, content, attributes] : log_.initial_files) {
      s3::Store empty;
      const s3::PutObject put{{path}, content};
      if (!InterruptTrap::is_triggered()) perform({put, ask_model(empty, put)});
    }
    for (const Exchange& call : log_.calls) {
      if (InterruptTrap::is_triggered()) return;
      ++(perform(call) ? result_.calls : result_.calls_left_out);
    }
    compare_objects();
    compare_uploads();
  }

 private:
  bool perform(Exchange call) {
    const auto request = translator_.translate(call);
    if (!request) return false;
    call.server = server_.send(*request);
    translator_.learn(call);
    if (call.server.error != call.model.error && !is_allowed_repeat(call)) note_other_answer(call);
    if (auto* batch = std::get_if<s3::DeleteObjects>(&call.request))
      *batch = std::get<s3::DeleteObjects>(*request);
    ledger_.note(call);
    return true;
  }

  /// S3 may answer a repeated completion or abort either way, and a run can choose the refusal.
  [[nodiscard]] bool is_allowed_repeat(const Exchange& call) const {
    if (call.model.error != sim::Error::no_such_upload || call.server.error) return false;
    if (const auto* abort = std::get_if<s3::AbortUpload>(&call.request))
      return ledger_.upload(abort->key, abort->upload) != nullptr;
    const auto* again = std::get_if<s3::CompleteUpload>(&call.request);
    const Ledger::Upload* upload =
        again == nullptr ? nullptr : ledger_.upload(again->key, again->upload);
    return upload != nullptr && upload->completion;
  }

  void note_other_answer(const Exchange& call) {
    const Departure* departure = departure_in(call, ledger_);
    const std::string name(departure == nullptr ? "" : departure->name);
    const auto [kind, is_new] = kinds_.try_emplace(
        {call.request.index(), call.model.error, call.server.error, name}, kinds_.size());
    if (is_new) result_.other_answers.push_back({tell(call, endpoint_), name});
    ++result_.other_answers[kind->second].times;
  }

  void compare_objects() {
    auto expected = log_.end.objects;
    auto entries = server_.objects();
    std::ranges::sort(entries, {}, &sim::DirectoryEntry::path);
    for (const sim::DirectoryEntry& entry : entries) {
      if (InterruptTrap::is_triggered()) return;
      const Answer read = server_.send(s3::GetObject{{entry.path}});
      const sim::Bytes content = padding_.stripped(read.body);
      const auto simulated = expected.extract(entry.path);
      result_.listing.push_back(
          {simulated ? entry.path : endpoint_.redact(entry.path), content.size()});
      const std::string& key = result_.listing.back().key;
      if (!simulated) {
        differ(key, "is only on the server");
      } else if (read.error) {
        differ(key, "is listed, but reading it gives " + endpoint_.redact(read.refusal));
      } else if (read.body.size() != entry.size) {
        differ(key,
               fmt::format("is listed with {} bytes, but has {}", entry.size, read.body.size()));
      } else if (content.view() != simulated.mapped().view()) {
        differ(key, fmt::format("has other content: {} bytes on the server, {} in the run",
                                content.size(), simulated.mapped().size()));
      }
    }
    for (const auto& missing : expected) differ(missing.first, "is not listed by the server");
  }

  void compare_uploads() {
    std::set<s3::UploadName> pending = server_.pending_uploads();
    result_.pending_uploads = pending.size();
    for (const auto& [key, upload] : log_.end.uploads) {
      if (pending.erase({key, translator_.on_server(upload)}) == 0)
        differ(key, "has a pending upload only in the run");
    }
    for (const s3::UploadName& name : pending)
      differ(endpoint_.redact(name.key), "has a pending upload only on the server");
  }

  void differ(const std::string& key, const std::string& how) {
    result_.differences.push_back(key + ' ' + how);
  }

  using Outcome = std::optional<sim::Error>;

  const StoreLog& log_;
  const Endpoint& endpoint_;
  RemoteFolder& server_;
  PartPadding padding_;
  CallTranslator translator_{padding_};
  Ledger ledger_;
  std::map<std::tuple<std::size_t, Outcome, Outcome, std::string>, std::size_t> kinds_;
  ServerReplay& result_;
};

}  // namespace

ServerReplay replay_on_server(const StoreLog& log, const Endpoint& endpoint) {
  ServerReplay result;
  result.session = FreshPrefix::work_in(
      endpoint, [&](FreshPrefix& prefix) { ServerReplayer(log, endpoint, prefix, result).run(); });
  return result;
}

}  // namespace revenant::scenarios::conformance
