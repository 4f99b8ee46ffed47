#include <set>

#include "properties/details/details.h"

namespace revenant::properties {
namespace {

class MissingFileCollector final : public Judge {
 public:
  MissingFileCollector(const JobView& shared_view, std::vector<TableTimeline>& tables)
      : Judge(shared_view), tables_(tables) {}

  void on_change(const sim::StoreChange& change, bool visible) override {
    if (change.kind == sim::StoreChange::Kind::written)
      last_seen_[{change.owner, change.content.hash()}] = {change.path, change.owner,
                                                           change.content.size()};
    if (visible) on_new_state();
  }

  void on_new_state() override {
    std::map<std::string, VisibleSpan> missing = owed_and_unseen();
    for (VisibleSpan& span : spans_) {
      if (span.until == sim::EventId{} && missing.erase(span.path) == 0) span.until = now();
    }
    for (auto& entry : missing) spans_.emplace_back(std::move(entry.second)).from = now();
  }

  void on_end() override {
    if (!spans_.empty())
      tables_.push_back({view.write.table.name, view.write.table.directory, std::move(spans_)});
  }

 private:
  /// By the path at which each was last written.
  [[nodiscard]] std::map<std::string, VisibleSpan> owed_and_unseen() const {
    std::map<std::string, VisibleSpan> missing;
    if (!view.succeeded) {
      if (!view.aborted && !view.in_doubt) return missing;
      for (const auto& [path, content] : view.old_files.missing())
        missing[path] = {path, sim::Stamp::none, content.size()};
      return missing;
    }
    // A coordinator's copy has no attempt, and counts for any that wrote those bytes.
    std::set<std::pair<std::optional<model::AttemptId>, std::uint64_t>> shown;
    for (const auto& entry : view.visible)
      shown.emplace(view.attempt_of(entry.second.owner), entry.second.content.hash());
    for (const auto& [attempt, output] : view.outputs) {
      for (const std::uint64_t hash : output.hashes) {
        const auto file = last_seen_.find({stamp_of(attempt), hash});
        if (view.is_accepted(attempt) && file != last_seen_.end() &&
            !shown.contains({attempt, hash}) && !shown.contains({std::nullopt, hash}))
          missing[file->second.path] = file->second;
      }
    }
    return missing;
  }

  std::vector<TableTimeline>& tables_;
  std::map<std::pair<sim::Stamp, std::uint64_t>, VisibleSpan> last_seen_;
  std::vector<VisibleSpan> spans_;
};

}  // namespace

Property missing_file_collector(std::vector<TableTimeline>& tables) {
  return {.name = "the missing files", .make_judge = [&tables](const JobView& view) {
            return std::make_unique<MissingFileCollector>(view, tables);
          }};
}

}  // namespace revenant::properties
