#pragma once

#include <map>
#include <set>
#include <string>

#include "sim/hooks/knob.h"
#include "sim/storage/core/effect.h"
#include "sim/storage/s3/requests.h"

namespace revenant::sim::s3 {

/// The bucket itself: a plain state machine, without time or faults.
class Store {
 public:
  explicit Store(const KnobValues& knobs = {}, bool is_eventual = false);

  /// Adds an object that was there before the run.
  void preload(const std::string& key, const Bytes& content);

  /// Adds an object as another run has written it.
  void restore(const std::string& key, const Bytes& content, const FileAttributes& attributes);

  Result<ETag> apply(const PutObject& request, Effect& effect);
  Result<ObjectChunk> apply(const GetObject& request, Effect& effect);
  Result<ObjectInfo> apply(const HeadObject& request, Effect& effect);
  Result<Done> apply(const DeleteObject& request, Effect& effect);
  Result<DeleteObjects::Reply> apply(const DeleteObjects& request, Effect& effect);
  Result<ObjectInfo> apply(const CopyObject& request, Effect& effect);
  Result<ObjectListing> apply(const ListObjects& request, Effect& effect) const;
  Result<UploadId> apply(const CreateUpload& request, Effect& effect);
  Result<ETag> apply(const UploadPart& request, Effect& effect);
  Result<ObjectInfo> apply(const CopyPart& request, Effect& effect);
  Result<ListParts::Reply> apply(const ListParts& request, Effect& effect) const;
  Result<ETag> apply(const CompleteUpload& request, Effect& effect);
  Result<Done> apply(const AbortUpload& request, Effect& effect);
  Result<UploadListing> apply(const ListUploads& request, Effect& effect) const;

 private:
  struct Object {
    Bytes content;
    ETag etag;
    Stamp owner = Stamp::none;
    Instant modified{};
    Bytes metadata{};
    std::vector<std::size_t> part_sizes{};
    UploadId upload{};  ///< The one that made it, if any.

    [[nodiscard]] ObjectInfo info() const {
      return {content.size(), etag, modified, metadata, part_sizes};
    }
  };
  struct Upload {
    Stamp starter = Stamp::none;
    std::map<int, Object> parts;
    Instant begun{};
    Bytes metadata{};
    bool is_overtaken = false;  ///< It loses to a change of its key that began later.
    bool conflicts = false;     ///< It can no longer be completed on a condition.
  };

  using Objects = std::map<std::string, Object>;

  /// What a key held before a change that lags.
  struct OldVersion {
    std::optional<Object> object;
    const bool* lasts = nullptr;
  };
  using OldVersions = std::map<std::string, OldVersion>;

  /// Call it before `key` changes.
  void keep_old_version(const std::string& key, const Effect& effect);
  [[nodiscard]] const Object* find_as_read(const std::string& key, const Effect& effect);
  [[nodiscard]] Objects objects_as_listed(const std::string& prefix) const;
  [[nodiscard]] ObjectListing list(const Objects& objects, const ListObjects& request) const;

  [[nodiscard]] static Object object_of(const Bytes& content, Stamp owner, Bytes metadata = {});
  [[nodiscard]] Status admits(const std::string& key, const Condition& condition,
                              const Effect& effect) const;
  [[nodiscard]] Result<Object> assemble(const Upload& upload, const std::vector<Part>& parts) const;
  const Object& write(const std::string& key, Object object, std::string source, Effect& effect);
  Status remove(const std::string& key, const ETag* if_match, Effect& effect);

  /// Tells the pending uploads to `key` of a change to it: all, or those that began before `by`.
  void overtake_uploads(const std::string& key, UploadId by, bool removed_object);
  [[nodiscard]] Result<ETag> complete_again(const CompleteUpload& request) const;
  Result<ETag> add_part(const UploadName& name, int number, Object part, Effect& effect);
  void end_upload(const UploadName& name, std::vector<Part> completed_with, Effect& effect);

  std::size_t min_part_size_;
  std::size_t list_page_;
  std::size_t delete_batch_;
  bool repeated_completion_succeeds_;
  bool repeated_abort_succeeds_;
  bool pending_upload_loses_;
  bool is_eventual_;
  Objects objects_;
  OldVersions as_listed_;
  OldVersions as_read_;
  std::set<std::string> missed_;  ///< Keys that were asked for while they did not exist.
  std::map<UploadName, Upload> uploads_;
  std::map<UploadName, std::vector<Part>> ended_uploads_;  ///< No parts if it was aborted.
  std::uint64_t uploads_begun_ = 0;
};

}  // namespace revenant::sim::s3
