#include "engine/commit/log_base.h"

#include <charconv>

#include "engine/commit/exclusive_create.h"
#include "model/table/reader_rule.h"

namespace revenant::engine {
namespace {

std::string base_path(const CommitContext& context) {
  return context.table() + std::string(model::kRecordFolder) + context.job_name();
}

sim::Result<model::LogVersion> decode_base(const sim::Bytes& text) {
  std::uint64_t version = 0;
  if (std::from_chars(text.view().begin(), text.view().end(), version).ec != std::errc{})
    return sim::fail(sim::Error::corrupt);
  return model::LogVersion{version};
}

/// A version before which all entries exist. The log has no gaps, so it doubles its stride until it
/// misses, and then halves it.
sim::Result<std::uint64_t> find_log_end(CommitContext& context) {
  std::uint64_t end = sim::raw(kFirstSkippedEntry);
  bool has_missed = false;
  for (std::uint64_t stride = 1; stride > 0; stride = has_missed ? stride / 2 : 2 * stride) {
    const auto is_there = context.record_store().exists(
        log_entry_path(context.table(), model::LogVersion{end + stride - 1}));
    if (!is_there) return sim::fail(is_there.error());
    end += *is_there ? stride : 0;
    has_missed = has_missed || !*is_there;
  }
  return end;
}

}  // namespace

sim::Result<model::LogVersion> read_log_base(CommitContext& context) {
  return context.record_store().read(base_path(context)).and_then(decode_base);
}

sim::Result<model::LogVersion> settle_log_base(CommitContext& context,
                                               const std::string& temporary) {
  return find_log_end(context)
      .and_then([&](std::uint64_t end) {
        return create_or_read(context.record_store(), base_path(context),
                              sim::Bytes(std::to_string(end)), temporary);
      })
      .and_then(decode_base);
}

}  // namespace revenant::engine
