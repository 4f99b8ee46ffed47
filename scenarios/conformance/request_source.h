#pragma once

#include <string>
#include <vector>

#include "scenarios/conformance/ledger.h"
#include "sim/kernel/random.h"

namespace revenant::scenarios::conformance {

/// Draws the requests of one sequence, over a few keys so that they meet.
///
/// A request has at most one thing wrong with it, since S3 does not say which of two errors wins.
class RequestSource {
 public:
  /// `ledger` must be kept up to date, and outlive this.
  RequestSource(sim::Random random, const Ledger& ledger);

  [[nodiscard]] AnyRequest next();

 private:
  AnyRequest put();
  AnyRequest get();
  AnyRequest head();
  AnyRequest remove();
  AnyRequest remove_batch();
  AnyRequest copy();
  AnyRequest list();
  AnyRequest create_upload();
  AnyRequest upload_part();
  AnyRequest complete_upload();
  AnyRequest abort_upload();
  AnyRequest list_uploads();

  std::string any_key();
  std::string likely_key();
  std::string prefix();
  sim::Bytes small_body();
  s3::ETag etag_for(const std::string& key);
  s3::Condition condition_for(const std::string& key);
  /// Mostly a pending one, and else an ended or invented one. Nothing if one should be begun.
  std::optional<s3::UploadName> some_upload(std::uint64_t percent_pending);
  void spoil(s3::CompleteUpload& completion, const Ledger::Upload& upload);

  sim::Random random_;
  const Ledger& ledger_;
  std::vector<std::string> keys_;
  std::vector<std::string> upload_keys_;  ///< Those of `keys_` that are no directory marker.
  std::vector<sim::Bytes> large_bodies_;  ///< Around the least part size. Few sequences have any.
};

}  // namespace revenant::scenarios::conformance
