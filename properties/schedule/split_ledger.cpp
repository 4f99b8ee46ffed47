#include "properties/schedule/split_ledger.h"

#include <algorithm>

#include <fmt/core.h>

#include "properties/core/stored_tables.h"

namespace revenant::properties {

void SplitLedger::apply(const sim::StoreChange& change) {
  const std::vector<Read>& reads = view_.obligation.reads;
  const auto read = std::ranges::find_if(reads, [&](const Read& each) {
    return !each.is_relation && change.path.starts_with(each.directory);
  });
  if (read == reads.end()) return;
  if (read->is_shuffle) {
    if (const auto writer = view_.attempt_of(change.owner); writer && !change.content.empty())
      shuffled_[*writer][change.path] = change.content.size();
    return;
  }
  if (!view_.run_context.changes_a_table(change)) return;
  if (!changed_) changed_ = view_.run_context.files_before;
  apply_change(change, *changed_);
}

void SplitLedger::apply(const model::Fact& fact) {
  if (const auto* read = std::get_if<model::SplitRead>(&fact))
    read_[read->attempt].emplace_back(read->scan, read->split);
  if (const auto* opened = std::get_if<model::RelationOpened>(&fact)) fix_splits(*opened);
  if (std::holds_alternative<model::CoordinatorStarted>(fact) && !std::exchange(has_begun_, true))
    fix_splits(std::nullopt);
  if (const auto* step = std::get_if<model::AttemptFact>(&fact);
      step != nullptr && step->step == model::AttemptStep::accepted)
    accepted_.push_back(step->attempt);
  const auto* section = std::get_if<model::SectionFact>(&fact);
  if (section == nullptr || section->step != model::SectionFact::Step::committed) return;
  fix_splits(section->section);
  fix_shuffle_splits(*section);
}

std::string SplitLedger::discrepancy(const model::AttemptId& attempt) {
  Entries& read = read_[attempt];
  Entries owed = owed_by_coordinator_[{attempt.job_attempt, attempt.unit}];
  owed.insert(owed.end(), owed_[attempt.unit].begin(), owed_[attempt.unit].end());
  std::sort(read.begin(), read.end());
  std::sort(owed.begin(), owed.end());
  return read == owed ? ""
                      : fmt::format("{} reads, and not one of each of its {} splits", read.size(),
                                    owed.size());
}

// A file that belongs to no bucket is owed all the same, so no attempt may pass over it.
template <class Owed>
void SplitLedger::deal(std::size_t scan, const std::string& path, std::size_t size,
                       const Owed& owed) const {
  const Read& read = view_.obligation.reads[scan];
  const auto owe = [&](std::uint32_t index, const model::Split& split) {
    owed(read.units.at(index)).emplace_back(static_cast<model::ScanId>(scan), split);
  };
  if (!read.rule.deal_file(path, size, view_.run_context.split_size, read.units.count, owe))
    owe(0, {path});
}

void SplitLedger::fix_splits(const model::RelationOpened& opened) {
  const model::Manifest& manifest = *opened.manifest;
  const auto owed = [&](model::Unit unit) -> Entries& {
    return owed_by_coordinator_[{opened.job_attempt, unit}];
  };
  for (std::size_t scan = 0; scan < view_.obligation.reads.size(); ++scan) {
    if (view_.obligation.reads[scan].directory != model::directory_of(manifest.name)) continue;
    for (const model::PartitionFile& file : manifest.files)
      deal(scan, manifest.path_of(file), file.bytes, owed);
  }
}

void SplitLedger::fix_splits(std::optional<model::StageId> producer) {
  const RunContext& run = view_.run_context;
  const auto owed = [&](model::Unit unit) -> Entries& { return owed_[unit]; };
  for (std::size_t scan = 0; scan < view_.obligation.reads.size(); ++scan) {
    const Read& read = view_.obligation.reads[scan];
    if (read.producer != producer || read.is_relation || read.is_shuffle) continue;
    for (const auto& [path, content] :
         visible_in(changed_ ? *changed_ : run.files_before, read.directory, run.reader))
      deal(scan, path, content.size(), owed);
  }
}

void SplitLedger::fix_shuffle_splits(const model::SectionFact& committed) {
  const auto owed = [&](model::Unit unit) -> Entries& {
    return owed_by_coordinator_[{committed.job_attempt, unit}];
  };
  for (std::size_t scan = 0; scan < view_.obligation.reads.size(); ++scan) {
    const Read& read = view_.obligation.reads[scan];
    if (read.producer != committed.section || !read.is_shuffle) continue;
    for (const model::AttemptId& attempt : accepted_) {
      if (attempt.job_attempt != committed.job_attempt) continue;
      for (const auto& [path, size] : shuffled_[attempt]) {
        if (path.starts_with(read.directory + '/')) deal(scan, path, size, owed);
      }
    }
  }
}

}  // namespace revenant::properties
