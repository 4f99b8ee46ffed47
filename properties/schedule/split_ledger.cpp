#include "properties/schedule/split_ledger.h"

#include <algorithm>

#include <fmt/core.h>

#include "model/table/reader_rule.h"
#include "properties/stored_tables.h"

namespace revenant::properties {

void SplitLedger::apply(const sim::StoreChange& change) {
  const std::vector<Read>& reads = view_.obligation.reads;
  if (!view_.circumstances.changes_a_table(change) ||
      std::none_of(reads.begin(), reads.end(), [&](const Read& read) {
        return !read.is_relation && change.path.starts_with(read.directory);
      }))
    return;
  if (!changed_) changed_ = view_.circumstances.files_before;
  apply_change(change, *changed_);
}

void SplitLedger::apply(const model::Fact& fact) {
  if (const auto* read = std::get_if<model::SplitRead>(&fact))
    read_[read->attempt].emplace_back(read->scan, read->split);
  if (const auto* opened = std::get_if<model::RelationOpened>(&fact)) fix_splits(*opened);
  if (std::holds_alternative<model::CoordinatorStarted>(fact) && !std::exchange(has_begun_, true))
    fix_splits(std::nullopt);
  if (const auto* section = std::get_if<model::SectionFact>(&fact);
      section != nullptr && section->step == model::SectionFact::Step::committed)
    fix_splits(section->section);
}

std::string SplitLedger::discrepancy(const model::AttemptId& attempt) {
  Entries& read = read_[attempt];
  Entries owed = owed_of_relations_[{attempt.job_attempt, attempt.unit}];
  owed.insert(owed.end(), owed_[attempt.unit].begin(), owed_[attempt.unit].end());
  std::sort(read.begin(), read.end());
  std::sort(owed.begin(), owed.end());
  return read == owed ? ""
                      : fmt::format("{} reads, and not one of each of its {} splits", read.size(),
                                    owed.size());
}

void SplitLedger::fix_splits(const model::RelationOpened& opened) {
  const model::Manifest& manifest = *opened.manifest;
  for (std::uint32_t scan = 0; scan < view_.obligation.reads.size(); ++scan) {
    const Read& read = view_.obligation.reads[scan];
    if (read.directory != model::directory_of(manifest.name)) continue;
    const auto owe = [&](std::uint32_t index, const model::Split& split) {
      owed_of_relations_[{opened.job_attempt, read.units.at(index)}].emplace_back(
          model::ScanId{scan}, split);
    };
    for (const model::PartitionFile& file : manifest.files) {
      const std::string path = manifest.path_of(file);
      if (!read.rule.deal_file(path, file.bytes, view_.circumstances.split_size, read.units.count,
                               owe))
        owe(0, {path});
    }
  }
}

void SplitLedger::fix_splits(std::optional<model::StageId> producer) {
  const Circumstances& run = view_.circumstances;
  for (std::uint32_t scan = 0; scan < view_.obligation.reads.size(); ++scan) {
    const Read& read = view_.obligation.reads[scan];
    if (read.producer != producer || read.is_relation) continue;
    const auto owe = [&](std::uint32_t index, const model::Split& split) {
      owed_[read.units.at(index)].emplace_back(model::ScanId{scan}, split);
    };
    // A file that belongs to no bucket is owed all the same, so no attempt may pass over it.
    for (const auto& [path, content] :
         visible_in(changed_ ? *changed_ : run.files_before, read.directory, run.reader)) {
      if (!read.rule.deal_file(path, content.size(), run.split_size, read.units.count, owe))
        owe(0, {path});
    }
  }
}

}  // namespace revenant::properties
