// Keeps a RemoteFolder within its prefix, and clears it.

#include "scenarios/conformance/client/remote_folder.h"

#include <algorithm>
#include <span>
#include <utility>

#include "faults/input/bad_input.h"
#include "reports/text/terminal_text.h"

namespace revenant::scenarios::conformance {
namespace {

bool has_dot_segment(const std::string& key) {
  std::string path = '/' + key + '/';
  std::ranges::replace(path, '\\', '/');
  return path.find("/../") != std::string::npos || path.find("/./") != std::string::npos;
}

/// `keys` and the folders above them, each folder after all that is in it. A server that keeps
/// real directories would otherwise be left with empty ones.
std::vector<std::string> with_folders(std::set<std::string> keys) {
  for (const std::string& key : std::set(keys)) {
    for (auto slash = key.find('/'); slash != std::string::npos; slash = key.find('/', slash + 1))
      keys.insert(key.substr(0, slash + 1));
  }
  keys.insert("");
  return {keys.rbegin(), keys.rend()};
}

}  // namespace

RemoteFolder::RemoteFolder(SignedHttp& http, std::string prefix, std::size_t page_size)
    : http_(http), prefix_(std::move(prefix)), page_size_(page_size) {}

Answer RemoteFolder::send(const AnyRequest& request) {
  const bool creates = std::holds_alternative<s3::PutObject>(request) ||
                       std::holds_alternative<s3::CopyObject>(request) ||
                       std::holds_alternative<s3::CreateUpload>(request);
  const std::string key = key_of(request);
  std::ignore = full_key(key);
  // It is noted first, since a write can land although its answer never comes.
  const bool is_new = creates && written_keys_.insert(key).second;
  if (std::holds_alternative<s3::CreateUpload>(request)) upload_keys_.insert(key);
  Answer answer = std::visit([this](const auto& each) { return apply(each); }, request);
  if (is_new && answer.error == sim::Error::invalid_request) {
    written_keys_.erase(key);
    upload_keys_.erase(key);
  }
  return answer;
}

std::vector<sim::DirectoryEntry> RemoteFolder::objects() {
  return listing_or_throw(s3::ListObjects{}).entries;
}

std::set<s3::UploadName> RemoteFolder::pending_uploads() {
  const auto listed = listing_or_throw(s3::ListUploads{}).uploads;
  std::set<s3::UploadName> pending(listed.begin(), listed.end());
  if (!pending.empty()) return pending;
  for (const std::string& key : upload_keys_) {
    const auto of_key = listing_or_throw(s3::ListUploads{key}).uploads;
    pending.insert(of_key.begin(), of_key.end());
  }
  return pending;
}

void RemoteFolder::clear() {
  if (written_keys_.empty()) return;
  page_size_ = kFullPage;
  std::set<s3::UploadName> uploads = pending_uploads();
  std::set<std::string> keys = written_keys_;
  // A listing can hide one key behind another, so it takes more than one round.
  for (int round = 0; round < 3; ++round) {
    for (const auto& [key, upload] : uploads) std::ignore = apply(s3::AbortUpload{{key}, upload});
    const std::vector<std::string> doomed = with_folders(keys);
    for (std::size_t first = 0; first < doomed.size(); first += kFullPage) {
      const auto batch =
          std::span(doomed).subspan(first, std::min(kFullPage, doomed.size() - first));
      std::ignore = apply(s3::DeleteObjects{{batch.begin(), batch.end()}});
    }
    keys.clear();
    for (const sim::DirectoryEntry& entry : objects()) keys.insert(entry.path);
    if (!uploads.empty()) uploads = pending_uploads();
    if (keys.empty() && uploads.empty()) return;
  }
  throw faults::BadInput("the server kept {} and {}", reports::counted(keys.size(), "object"),
                         reports::counted(uploads.size(), "pending upload"));
}

Answer RemoteFolder::listing_or_throw(const AnyRequest& request) {
  Answer answer = send(request);
  if (answer.error) {
    const Endpoint& endpoint = http_.endpoint();
    throw faults::BadInput("{} answered {} with {}", endpoint.url, operation_of(request).name,
                           endpoint.redact(answer.refusal));
  }
  return answer;
}

std::string RemoteFolder::full_key(const std::string& key) const {
  if (has_dot_segment(key))
    throw faults::BadInput("the key \"{}\" could lead out of the fresh prefix on a real server",
                           key);
  return prefix_ + key;
}

std::optional<std::string> RemoteFolder::inner_key(const std::string& key) const {
  if (!key.starts_with(prefix_) || has_dot_segment(key)) return std::nullopt;
  return key.substr(prefix_.size());
}

std::string RemoteFolder::server_id(s3::UploadId upload) const {
  const std::uint64_t number = sim::raw(upload);
  return number >= 1 && number <= upload_ids_.size() ? upload_ids_[number - 1] : "aW52ZW50ZWQ";
}

s3::UploadId RemoteFolder::number_of(const std::string& id) {
  auto found = std::ranges::find(upload_ids_, id);
  if (found == upload_ids_.end()) found = upload_ids_.insert(found, id);
  return s3::UploadId{static_cast<std::uint64_t>(found - upload_ids_.begin()) + 1};
}

}  // namespace revenant::scenarios::conformance
