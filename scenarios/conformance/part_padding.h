#pragma once

#include <set>
#include <span>
#include <string>
#include <utility>

#include "scenarios/conformance/client/exchange.h"

namespace revenant::scenarios::conformance {

/// A run may shrink the least size of a part, and a real server will not. So a part that a
/// completion puts before another is padded, in a way that can be taken out of the object again.
class PartPadding {
 public:
  /// `mark` begins each padding, and must occur in no data.
  PartPadding(std::span<const Exchange> calls, std::string mark);

  /// How many of the calls upload a part that needs padding.
  [[nodiscard]] std::size_t padded_parts() const { return padded_parts_; }

  [[nodiscard]] sim::Bytes padded(const s3::UploadPart& part) const;

  /// `content` without each padding that is intact.
  [[nodiscard]] sim::Bytes stripped(const sim::Bytes& content) const;

 private:
  [[nodiscard]] bool needs_padding(const s3::UploadPart& part) const;

  std::set<std::pair<s3::UploadId, int>> inner_parts_;
  std::string mark_;
  std::string padding_;
  std::size_t padded_parts_ = 0;
};

}  // namespace revenant::scenarios::conformance
