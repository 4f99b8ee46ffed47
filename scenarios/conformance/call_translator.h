#pragma once

#include <map>
#include <tuple>

#include "scenarios/conformance/part_padding.h"

namespace revenant::scenarios::conformance {

/// Turns the calls of a run into requests for a real server, which has its own upload ids, and
/// its own ETags for whatever was padded.
class CallTranslator {
 public:
  explicit CallTranslator(const PartPadding& padding) : padding_(padding) {}

  /// Of a batch delete it keeps the keys that were deleted. Nothing if the call had no effect
  /// because of a fault or a shrunk limit, which the server would not repeat.
  [[nodiscard]] std::optional<AnyRequest> translate(const Exchange& call) const;

  /// Learns from the two answers to `call`.
  void learn(const Exchange& call);

  /// An upload that the server never began gets an invented id.
  [[nodiscard]] s3::UploadId on_server(s3::UploadId upload) const;

 private:
  /// Equal ETags in the run need not be equal on the server, so each is known by where it is:
  /// the key, and for a part its upload and number.
  using Tagged = std::tuple<std::string, s3::UploadId, int, std::string>;

  [[nodiscard]] s3::ETag on_server(const Tagged& tagged) const;

  const PartPadding& padding_;
  std::map<s3::UploadId, s3::UploadId> uploads_;
  std::map<Tagged, s3::ETag> etags_;
};

}  // namespace revenant::scenarios::conformance
