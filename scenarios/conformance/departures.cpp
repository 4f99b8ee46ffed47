// The departures in the answers to single requests.

#include "scenarios/conformance/departures.h"

#include <algorithm>
#include <array>

namespace revenant::scenarios::conformance {
namespace {

using sim::Error;
constexpr std::nullopt_t kOk = std::nullopt;

/// The request, if it is a `Request` and got these two answers.
template <class Request>
const Request* answered(const Exchange& exchange, std::optional<Error> model,
                        std::optional<Error> server) {
  return exchange.model.error == model && exchange.server.error == server
             ? std::get_if<Request>(&exchange.request)
             : nullptr;
}

bool refuses_repeated_completion(const Exchange& exchange, const Ledger& before) {
  const auto* again = answered<s3::CompleteUpload>(exchange, kOk, Error::no_such_upload);
  const Ledger::Upload* upload =
      again == nullptr ? nullptr : before.upload(again->key, again->upload);
  return upload != nullptr && upload->completion;
}

bool repeats_with_other_parts(const Exchange& exchange, const Ledger& before) {
  const auto* again = answered<s3::CompleteUpload>(exchange, Error::no_such_upload, kOk);
  const Ledger::Upload* upload =
      again == nullptr ? nullptr : before.upload(again->key, again->upload);
  return upload != nullptr && upload->completion && !upload->is_superseded &&
         upload->completion->parts != again->parts;
}

bool ignores_conflict(const Exchange& exchange, const Ledger& /*before*/) {
  return answered<s3::CompleteUpload>(exchange, Error::conflict, kOk) != nullptr;
}

bool aborts_invented_upload(const Exchange& exchange, const Ledger& before) {
  const auto* abort = answered<s3::AbortUpload>(exchange, Error::no_such_upload, kOk);
  return abort != nullptr && before.upload(abort->key, abort->upload) == nullptr;
}

bool accepts_replaced_part(const Exchange& exchange, const Ledger& before) {
  const auto* completion = answered<s3::CompleteUpload>(exchange, Error::invalid_part, kOk);
  if (completion == nullptr) return false;
  const auto& replaced = before.uploads.at(completion->upload).replaced_parts;
  return std::ranges::find_first_of(completion->parts, replaced,
                                    [](const s3::Part& listed, const s3::Part& old) {
                                      return listed.number == old.number && listed.etag == old.etag;
                                    }) != completion->parts.end();
}

bool accepts_part_twice(const Exchange& exchange, const Ledger& /*before*/) {
  const auto* completion = answered<s3::CompleteUpload>(exchange, Error::invalid_part_order, kOk);
  return completion != nullptr && std::ranges::is_sorted(completion->parts, {}, &s3::Part::number);
}

bool misnames_empty_part_list(const Exchange& exchange, const Ledger& /*before*/) {
  const auto* completion =
      answered<s3::CompleteUpload>(exchange, Error::invalid_request, Error::no_such_upload);
  return completion != nullptr && completion->parts.empty();
}

bool misnames_part_number(const Exchange& exchange, const Ledger& /*before*/) {
  return answered<s3::UploadPart>(exchange, Error::invalid_request, Error::invalid_part) != nullptr;
}

bool misnames_empty_part(const Exchange& exchange, const Ledger& before) {
  const auto* completion =
      answered<s3::CompleteUpload>(exchange, Error::entity_too_small, Error::invalid_part);
  return completion != nullptr && std::ranges::any_of(completion->parts, [&](const s3::Part& part) {
           return before.uploads.at(completion->upload).sizes.at(part.number) == 0;
         });
}

bool is_if_match_on_nothing(const Exchange& exchange, const Ledger& before) {
  const auto* copy = std::get_if<s3::CopyObject>(&exchange.request);
  return exchange.model.error == Error::not_found && condition_of(exchange.request).if_match &&
         (copy == nullptr || before.objects.contains(copy->source));
}

bool creates_on_if_match(const Exchange& exchange, const Ledger& before) {
  return is_if_match_on_nothing(exchange, before) && !exchange.server.error &&
         !std::holds_alternative<s3::DeleteObject>(exchange.request);
}

bool deletes_nothing_on_if_match(const Exchange& exchange, const Ledger& /*before*/) {
  return answered<s3::DeleteObject>(exchange, Error::not_found, kOk) != nullptr;
}

bool misnames_if_match(const Exchange& exchange, const Ledger& before) {
  const auto* get = answered<s3::GetObject>(exchange, Error::not_found, Error::precondition_failed);
  if (get != nullptr) return get->if_match.has_value();
  return is_if_match_on_nothing(exchange, before) &&
         exchange.server.error == Error::precondition_failed;
}

bool ignores_delete_condition(const Exchange& exchange, const Ledger& /*before*/) {
  return answered<s3::DeleteObject>(exchange, Error::precondition_failed, kOk) != nullptr;
}

bool ignores_batch_condition(const Exchange& exchange, const Ledger& /*before*/) {
  return answered<s3::DeleteObjects>(exchange, kOk, kOk) != nullptr &&
         !exchange.model.undeleted.empty() && exchange.server.undeleted.empty();
}

bool ignores_copy_condition(const Exchange& exchange, const Ledger& /*before*/) {
  return answered<s3::CopyObject>(exchange, Error::precondition_failed, kOk) != nullptr;
}

bool misnames_missing_source(const Exchange& exchange, const Ledger& before) {
  const auto* copy = answered<s3::CopyObject>(exchange, Error::not_found, Error::invalid_request);
  return copy != nullptr && !before.objects.contains(copy->source);
}

bool copies_multipart_etag(const Exchange& exchange, const Ledger& before) {
  const auto* copy = answered<s3::CopyObject>(exchange, kOk, kOk);
  return copy != nullptr && exchange.server.etag == before.objects.at(copy->source);
}

bool any_key_is(const AnyRequest& request, bool (*has_flaw)(const std::string&)) {
  if (const auto* batch = std::get_if<s3::DeleteObjects>(&request))
    return std::ranges::any_of(batch->keys, has_flaw);
  if (const auto* list = std::get_if<s3::ListObjects>(&request)) return has_flaw(list->prefix);
  if (const auto* list = std::get_if<s3::ListUploads>(&request)) return has_flaw(list->prefix);
  const auto* copy = std::get_if<s3::CopyObject>(&request);
  return has_flaw(key_of(request)) || (copy != nullptr && has_flaw(copy->source));
}

bool refuses_keys(const Exchange& exchange, bool (*has_flaw)(const std::string&)) {
  const auto& undeleted = exchange.server.undeleted;
  return exchange.server.error == Error::invalid_request
             ? any_key_is(exchange.request, has_flaw)
             : !undeleted.empty() && std::ranges::all_of(undeleted, has_flaw, &s3::Undeleted::key);
}

bool has_long_segment(const std::string& key) {
  std::size_t length = 0;
  return std::ranges::any_of(key, [&](char letter) {
    length = letter == '/' ? 0 : length + 1;
    return length > 255;
  });
}

bool refuses_long_segment(const Exchange& exchange, const Ledger& /*before*/) {
  const bool fails_to_write = exchange.server.error == Error::unavailable &&
                              operation_of(exchange.request).is(sim::Operation::kWrites);
  return fails_to_write ? has_long_segment(key_of(exchange.request))
                        : refuses_keys(exchange, has_long_segment);
}

bool refuses_empty_segment(const Exchange& exchange, const Ledger& /*before*/) {
  return refuses_keys(exchange,
                      [](const std::string& key) { return key.find("//") != std::string::npos; });
}

bool fails_on_folder_name(const Exchange& exchange, const Ledger& before) {
  const auto& [request, model, server] = exchange;
  const auto is_folder = [&](const std::string& key) { return before.ever_held_under(key + '/'); };
  if (const auto* copy = std::get_if<s3::CopyObject>(&request);
      copy != nullptr && is_folder(copy->source) && server.error == Error::invalid_request)
    return before.objects.contains(copy->source);
  if (!is_folder(key_of(request))) return false;
  if (!operation_of(request).is(sim::Operation::kWrites)) return server.error == Error::not_found;
  return server.error == Error::unavailable ||
         (!model.error && server.error == Error::precondition_failed);
}

bool takes_folder_for_marker(const Exchange& exchange, const Ledger& before) {
  const auto& [request, model, server] = exchange;
  const std::string key = key_of(request);
  if (!key.ends_with('/') || before.objects.contains(key) || !before.ever_held_under(key))
    return false;
  return condition_of(request).if_absent ? server.error == Error::precondition_failed
                                         : model.error == Error::not_found && server.size == 0;
}

bool reads_marker_regardless(const Exchange& exchange, const Ledger& before) {
  const auto* get = std::get_if<s3::GetObject>(&exchange.request);
  return get != nullptr && get->key.ends_with('/') && before.objects.contains(get->key) &&
         exchange.model.error && exchange.server.size == 0;
}

}  // namespace

std::span<const Departure> request_departures() {
  using enum Departure::StateAfter;
  static constexpr auto kAll = std::to_array<Departure>({
      {"repeated-completion-refused", "completing again gives 404", kMinio, same_state,
       refuses_repeated_completion},
      {"other-parts-accepted-again", "completing again succeeds with other parts", kSeaweed,
       same_state, repeats_with_other_parts},
      {"conflict-ignored",
       "a conditional completion succeeds after a delete of the object, and gives no 409", kBoth,
       states_differ, ignores_conflict},
      {"invented-upload-aborted", "aborting an unknown upload succeeds", kMinio, same_state,
       aborts_invented_upload},
      {"replaced-part-accepted", "a completion may name the ETag of a replaced part", kSeaweed,
       states_differ, accepts_replaced_part},
      {"part-accepted-twice", "a completion may list a part twice", kBoth, states_differ,
       accepts_part_twice},
      {"empty-part-list-is-404", "no parts gives NoSuchUpload", kSeaweed, same_state,
       misnames_empty_part_list},
      {"bad-part-number-misnamed", "a part number out of range gives InvalidPart", kBoth,
       same_state, misnames_part_number},
      {"empty-part-misnamed", "an empty part before another gives InvalidPart, not EntityTooSmall",
       kSeaweed, same_state, misnames_empty_part},
      {"if-match-creates", "a write with If-Match creates an absent key", kMinio, states_differ,
       creates_on_if_match},
      {"if-match-on-nothing-is-412",
       "a read, write or delete with If-Match on an absent key gives 412, not 404", kSeaweed,
       same_state, misnames_if_match},
      {"if-match-deletes-nothing", "a delete with If-Match of an absent key succeeds", kBoth,
       same_state, deletes_nothing_on_if_match},
      {"batch-condition-ignored", "a batch delete ignores the ETags of its keys", kMinio,
       states_differ, ignores_batch_condition},
      {"delete-condition-ignored", "a delete ignores If-Match", kMinio, states_differ,
       ignores_delete_condition},
      {"copy-condition-ignored", "a copy ignores conditions on its target", kMinio, states_differ,
       ignores_copy_condition},
      {"long-segment-refused", "a key with over 255 bytes between slashes gives 400 or 500", kBoth,
       states_differ, refuses_long_segment},
      {"empty-segment-refused", "x//y gives 400", kMinio, states_differ, refuses_empty_segment},
      {"missing-source-is-400", "copying an absent key gives 400, not 404", kSeaweed, same_state,
       misnames_missing_source},
      {"copy-keeps-multipart-etag", "a copy keeps its source's -N ETag", kSeaweed, states_differ,
       copies_multipart_etag},
      {"folder-taken-for-marker", "once m/f was written, m/ answers as an empty object", kSeaweed,
       states_differ, takes_folder_for_marker},
      {"marker-always-readable", "reading m/ ignores a range or condition", kSeaweed, same_state,
       reads_marker_regardless},
      {"key-of-a-folder-refused", "once f/c was written, f cannot be read or written", kSeaweed,
       states_differ, fails_on_folder_name},
  });
  return kAll;
}

const Departure* departure_in(const Exchange& exchange, const Ledger& before) {
  for (const auto& departures : {request_departures(), listing_departures()}) {
    for (const Departure& departure : departures) {
      if (departure.explains(exchange, before)) return &departure;
    }
  }
  return nullptr;
}

}  // namespace revenant::scenarios::conformance
