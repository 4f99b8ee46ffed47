// The judges of how a job ends and what it leaves behind.

#include <fmt/core.h>

#include "model/table/reader_rule.h"
#include "properties/commit/judges.h"

namespace revenant::properties {

void Settles::on_fact(const model::Fact& fact) {
  const auto* ended = std::get_if<model::JobEnded>(&fact);
  if (ended == nullptr) return;
  if (ended->ending == model::JobEnded::Ending::in_doubt) doubt_.emplace(now(), ended->error);
  if (view.succeeded && view.aborted)
    convict("the job was reported both as succeeded and as aborted");
}

void Settles::on_end() {
  if (doubt_)
    convict_at(doubt_->first, "the job was reported in doubt: " + doubt_->second, sim::Stamp::none);
}

void Clean::on_change(const sim::StoreChange& change, bool visible) {
  using Kind = sim::StoreChange::Kind;
  const RunContext& run = view.run_context;
  const bool marks_directory = change.path.ends_with('/') && change.content.empty();
  if (change.kind == Kind::part_uploaded || marks_directory ||
      (change.store != run.store && change.store != run.cluster_filesystem))
    return;
  const bool is_upload = change.kind == Kind::upload_begun || change.kind == Kind::upload_ended;
  const Place place{change.store, change.path, is_upload ? std::string_view(change.source) : ""};
  leftovers_.erase(place);
  if (visible || change.kind == Kind::removed || change.kind == Kind::upload_ended ||
      !view.belongs_to_job(change.owner) || view.is_another_jobs_file(change))
    return;
  const model::TableInfo& table = view.write.table;
  const bool is_record = !is_upload && !view.attempt_of(change.owner) &&
                         (model::is_outcome_record(table.directory, change.path) ||
                          view.write.is_manifest(change.path));
  if (!is_record) leftovers_[place] = {now(), change.owner};
}

bool Clean::is_owed() const {
  const RunContext& run = view.run_context;
  if (run.has_janitor) return run.janitor_ran;
  return view.succeeded && !run.was_attacked && !view.has_rejected_writer();
}

void Clean::on_end() {
  if (leftovers_.empty() || !is_owed()) return;
  const auto& [place, origin] = *leftovers_.begin();
  const auto& [store, path, upload] = place;
  std::string message =
      fmt::format("the {} left {} {}", view.run_context.has_janitor ? "janitor" : "committer",
                  upload.empty() ? "the file" : "a pending upload to", model::short_name(path));
  if (leftovers_.size() > 1) message += fmt::format(", and {} more", leftovers_.size() - 1);
  convict_at_end(origin.first, std::move(message), origin.second);
}

}  // namespace revenant::properties
