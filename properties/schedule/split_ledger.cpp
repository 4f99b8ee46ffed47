#include "properties/schedule/split_ledger.h"

#include <algorithm>

#include <fmt/core.h>

#include "model/table/reader_rule.h"
#include "properties/stored_tables.h"

namespace revenant::properties {

SplitLedger::SplitLedger(const JobView& view) : view_(view) {
  for (const Read& read : view.obligation.reads)
    files_[read.directory] = visible_in(view.circumstances.files_before, read.directory);
}

void SplitLedger::apply(const sim::StoreChange& change) {
  for (auto& [directory, files] : files_) {
    if (change.store != view_.circumstances.store || !model::is_visible(directory, change.path))
      continue;
    if (change.kind == sim::StoreChange::Kind::written) files[change.path] = change.content;
    if (change.kind == sim::StoreChange::Kind::removed) files.erase(change.path);
  }
}

void SplitLedger::apply(const model::Fact& fact) {
  if (const auto* read = std::get_if<model::SplitRead>(&fact))
    read_[read->attempt].emplace_back(read->scan, read->split);
  if (const auto* started = std::get_if<model::CoordinatorStarted>(&fact);
      started != nullptr && number(started->job_attempt) == 0)
    fix_splits(std::nullopt);
  if (const auto* section = std::get_if<model::SectionFact>(&fact);
      section != nullptr && section->step == model::SectionFact::Step::committed)
    fix_splits(section->section);
}

std::string SplitLedger::discrepancy(const model::AttemptId& attempt) {
  Entries& read = read_[attempt];
  Entries& owed = owed_[attempt.unit];
  std::sort(read.begin(), read.end());
  std::sort(owed.begin(), owed.end());
  return read == owed ? ""
                      : fmt::format("{} reads, and not one of each of its {} splits", read.size(),
                                    owed.size());
}

void SplitLedger::fix_splits(std::optional<model::StageId> producer) {
  for (std::uint32_t scan = 0; scan < view_.obligation.reads.size(); ++scan) {
    const Read& read = view_.obligation.reads[scan];
    if (read.producer != producer) continue;
    const auto owe = [&](std::uint32_t index, const model::Split& split) {
      owed_[read.units.at(index)].emplace_back(model::ScanId{scan}, split);
    };
    // A file that belongs to no bucket is owed all the same, so no attempt may pass over it.
    for (const auto& [path, content] : files_.at(read.directory)) {
      if (!read.rule.deal_file(path, content.size(), view_.circumstances.split_size,
                               read.units.count, owe))
        owe(0, {path});
    }
  }
}

}  // namespace revenant::properties
