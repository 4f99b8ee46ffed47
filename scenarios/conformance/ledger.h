#pragma once

#include <map>
#include <set>
#include <string>

#include "scenarios/conformance/client/exchange.h"

namespace revenant::scenarios::conformance {

/// What a sequence of requests has done so far, by the model's answers.
struct Ledger {
  struct Upload {
    std::string key;
    std::map<int, s3::ETag> parts{};
    std::map<int, std::size_t> sizes{};
    std::vector<s3::Part> replaced_parts{};
    bool is_pending = true;
    std::optional<s3::CompleteUpload> completion{};  ///< The one that succeeded.
    bool is_superseded = false;                      ///< Its object was replaced or deleted.
  };

  std::map<std::string, s3::ETag> objects;
  std::set<std::string> ever_written;
  std::map<s3::UploadId, Upload> uploads;

  void note(const Exchange& exchange);

  /// Null for an invented upload.
  [[nodiscard]] const Upload* upload(const std::string& key, s3::UploadId id) const;

  /// Whether any object's key starts with `prefix`.
  [[nodiscard]] bool holds_under(const std::string& prefix) const;
  [[nodiscard]] bool ever_held_under(const std::string& prefix) const;

 private:
  void replace(const std::string& key, const std::optional<s3::ETag>& etag);
};

}  // namespace revenant::scenarios::conformance
