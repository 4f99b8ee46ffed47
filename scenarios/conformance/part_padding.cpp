#include "scenarios/conformance/part_padding.h"

#include "sim/storage/core/knobs.h"

namespace revenant::scenarios::conformance {

PartPadding::PartPadding(std::span<const Exchange> calls, std::string mark)
    : mark_(std::move(mark)), padding_(mark_) {
  padding_.resize(static_cast<std::size_t>(sim::store_knobs::part_size.standard));
  for (const Exchange& call : calls) {
    const auto* completion = std::get_if<s3::CompleteUpload>(&call.request);
    for (std::size_t i = 0; completion != nullptr && i + 1 < completion->parts.size(); ++i)
      inner_parts_.emplace(completion->upload, completion->parts[i].number);
  }
  for (const Exchange& call : calls) {
    const auto* part = std::get_if<s3::UploadPart>(&call.request);
    if (part != nullptr && needs_padding(*part)) ++padded_parts_;
  }
}

sim::Bytes PartPadding::padded(const s3::UploadPart& part) const {
  return needs_padding(part) ? sim::Bytes(std::string(part.body.view()) + padding_) : part.body;
}

sim::Bytes PartPadding::stripped(const sim::Bytes& content) const {
  std::string data;
  std::string_view rest = content.view();
  for (auto at = rest.find(mark_);
       at != std::string_view::npos && rest.substr(at).starts_with(padding_);
       at = rest.find(mark_)) {
    data += rest.substr(0, at);
    rest.remove_prefix(at + padding_.size());
  }
  return sim::Bytes(data.append(rest));
}

bool PartPadding::needs_padding(const s3::UploadPart& part) const {
  return part.body.size() < padding_.size() && inner_parts_.contains({part.upload, part.number});
}

}  // namespace revenant::scenarios::conformance
