#include "sim/storage/s3/upload.h"

#include <utility>

#include "sim/storage/core/knobs.h"
#include "sim/storage/core/paths.h"

namespace revenant::sim::s3 {

UploadStream::UploadStream(StoreClient client, std::string key) : client_(client) {
  completion_.key = std::move(key);
}

Status UploadStream::write(const Bytes& bytes) {
  unsent_.push_back(bytes);
  unsent_size_ += bytes.size();
  // Parts double in size every 500, so that a file of any size stays within the limit on parts.
  const std::size_t part_size = client_.knobs().size(store_knobs::part_size)
                                << (completion_.parts.size() / 500);
  return unsent_size_ >= part_size ? upload_part() : Status{};
}

Result<CompleteUpload> UploadStream::finish() {
  if (unsent_size_ > 0 || completion_.parts.empty()) {
    if (const auto uploaded = upload_part(); !uploaded) return fail(uploaded.error());
  }
  return completion_;
}

Status UploadStream::publish() {
  if (!begun_) return status_of(client_.send(PutObject{{completion_.key}, Bytes::join(unsent_)}));
  const auto completion = finish();
  return completion ? complete_upload(client_, *completion) : fail(completion.error());
}

// Without conditional writes it takes an upload, whose completion cannot be repeated.
Status UploadStream::publish_once() {
  if (begun_ || !capabilities(client_.kind()).has_conditional_writes)
    return finish().and_then(
        [&](const auto& request) { return complete_upload(client_, request); });
  const Status put =
      put_conditionally(client_, {{completion_.key}, Bytes::join(unsent_), {.if_absent = true}});
  return !put && put.error() == Error::precondition_failed ? Status{} : put;
}

Status UploadStream::upload_part() {
  if (!begun_) {
    const auto upload = client_.send(CreateUpload{{completion_.key}});
    if (!upload) return fail(upload.error());
    completion_.upload = *upload;
    begun_ = true;
  }
  const int number = static_cast<int>(completion_.parts.size()) + 1;
  unsent_size_ = 0;
  auto etag = client_.send(UploadPart{
      {completion_.key}, completion_.upload, number, Bytes::join(std::exchange(unsent_, {}))});
  if (!etag) return fail(etag.error());
  completion_.parts.push_back({number, std::move(*etag)});
  return {};
}

Status put_conditionally(const StoreClient& client, const PutObject& put) {
  for (int tries = 1;; ++tries) {
    const auto reply = client.send(put);
    if (reply || reply.error() != Error::conflict || !client.back_off(tries))
      return status_of(reply);
  }
}

Status complete_upload(const StoreClient& client, const CompleteUpload& completion) {
  const auto completed = client.send(completion);
  if (completed || completed.error() != Error::no_such_upload) return status_of(completed);
  return status_of(client.send(HeadObject{{completion.key}}));
}

Status abort_uploads(const StoreClient& client, const std::string& prefix,
                     std::string_view name_prefix) {
  for (ListUploads request{prefix};;) {
    const auto page = client.send(request);
    if (!page) return fail(page.error());
    for (const UploadName& name : page->uploads) {
      if (!name_of(name.key).starts_with(name_prefix)) continue;
      const auto aborted = client.send(AbortUpload{{name.key}, name.upload});
      if (!aborted && aborted.error() != Error::no_such_upload) return fail(aborted.error());
    }
    if (!page->truncated) return {};
    request.after = page->uploads.back();
  }
}

}  // namespace revenant::sim::s3
