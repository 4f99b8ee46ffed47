// The judge of data that was there before a job, or that it has committed.

#include <fmt/core.h>

#include "properties/commit/judges.h"
#include "properties/commit/visible_output.h"
#include "properties/core/stored_tables.h"
#include "sim/storage/core/paths.h"

namespace revenant::properties {

void Durable::on_end() {
  // A job in doubt may have succeeded, and then it has lost nothing.
  if (view.in_doubt && !view.succeeded &&
      (!view.old_files.visible().empty() || first_incomplete_unit(view)))
    convict_of_missing_files("did not succeed");
  for (const auto& [path, event] : removed_) {
    if (view.snapshot->names_in_the_end(path))
      convict_at(event,
                 fmt::format("the log names {}, which was removed, so nobody can read the table",
                             model::short_name(path)),
                 sim::Stamp::none);
  }
}

void Durable::on_change(const sim::StoreChange& change, bool visible) {
  if (view.old_files.have_just_changed()) old_file_changes_[change.path] = {now(), change.actor};
  if (view.snapshot != nullptr && view.belongs_to_job(change.owner) &&
      view.run_context.changes_a_table(change)) {
    removed_.erase(change.path);
    if (change.kind == sim::StoreChange::Kind::removed) removed_[change.path] = now();
  }
  if (visible && view.succeeded && view.belongs_to_another_job(change.actor))
    convict(fmt::format("{} was committed, and then {} by another job",
                        model::short_name(change.path), verb_of(change)),
            change.actor);
  const RunContext& run = view.run_context;
  // An ingest replaces a manifest on purpose, and `cache-fresh` judges that.
  const bool is_published =
      change.kind == sim::StoreChange::Kind::written && model::is_manifest(change.path);
  if (run.changes_a_table(change) && !is_published && run.files_before.contains(change.path) &&
      !run.is_replacement(change, model::JobId{}))
    convict(fmt::format("{} was there before the job, and was {}", model::short_name(change.path),
                        verb_of(change)),
            change.actor);
}

void Durable::on_fact(const model::Fact& fact) {
  if (std::holds_alternative<model::JobEnded>(fact)) ended_ = now();
}

void Durable::on_new_state() {
  if (view.aborted && !view.succeeded && !verdict()) convict_of_missing_files("was aborted");
}

// An overwrite loses its rows by failing, and no job beside it may vouch for that.
bool Durable::was_tested() const {
  if (view.old_files.existed()) return view.aborted || view.in_doubt;
  return view.has_written() && !view.obligation.is_beside_overwrite;
}

void Durable::convict_of_missing_files(std::string_view ending) {
  const StoredFiles missing = view.old_files.missing();
  if (missing.empty()) return;
  const std::string& path = missing.begin()->first;
  const std::size_t rows = rows_in(missing, view.write.table.schema)
                               .map([](const auto& all) { return all.rows; })
                               .value_or(0);
  const auto [event, actor] = old_file_changes_.at(path);
  const std::string directory = sim::parent_of(path);
  const bool has_new_rows = std::ranges::any_of(
      view.visible, [&](const auto& file) { return model::is_within(directory, file.first); });
  convict_at(
      std::max(event, ended_),
      fmt::format("the job {}, and readers have lost {} {} that it was to replace, in {}{}{}",
                  ending, rows, rows == 1 ? "row" : "rows", model::short_name(path),
                  missing.size() > 1 ? fmt::format(" and {} more", missing.size() - 1) : "",
                  has_new_rows ? "" : "; no new rows are in their place"),
      actor);
}

}  // namespace revenant::properties
