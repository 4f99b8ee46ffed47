#include "reports/story/story.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "model/protocol/facts.h"
#include "model/table/layout.h"
#include "reports/story/causal_slice.h"
#include "reports/story/fault_text.h"
#include "reports/story/focus.h"
#include "reports/story/narration.h"

namespace revenant::reports {
namespace {

/// Decides, record by record, what a reader needs.
class Editor {
 public:
  Editor(const faults::Run& run, const sim::Violation* violation)
      : plan_(run.plan()), news_(news_in(run.outcome.history)) {
    const sim::History& history = run.outcome.history;
    if (violation != nullptr) focus_ = Focus::of(run.outcome, *violation);
    if (!focus_.ends.empty()) slice_ = causal_slice(run, focus_.ends);
    for (const sim::Record& record : history.records)
      tells_every_change_ = tells_every_change_ && record.fact<model::Fact>() == nullptr;
  }

  bool keeps(const sim::Record& record) {
    return matters(record) && (slice_.empty() || slice_[raw(record.event)]);
  }

  /// Whether the record is the deed of an attempt that its coordinator has given up.
  [[nodiscard]] bool is_by_zombie(const sim::Record& record) const {
    const auto actor =
        record.change() == nullptr ? std::nullopt : attempt_in(record.change()->actor);
    return actor && given_up_.contains(*actor);
  }

 private:
  bool matters(const sim::Record& record) {
    const auto attempt = attempt_in(record);
    const bool is_focus = focus_.covers(attempt);
    if (record.change() != nullptr)
      return tells_every_change_ || (is_focus && news_.contains(record.event));
    if (const auto* ended = record.fact<faults::FaultEnded>())
      return !describe_end(plan_.at(ended->index)).empty();
    const auto* fact = record.fact<model::Fact>();
    if (const auto* section = std::get_if<model::SectionFact>(fact))
      return section->step != model::SectionFact::Step::dropped;
    if (const auto* start = std::get_if<model::CoordinatorStarted>(fact))
      return slice_.empty() || number(start->job) > 1 || number(start->job_attempt) > 0;
    if (fact == nullptr || !attempt) return true;
    const auto* step = std::get_if<model::AttemptFact>(fact);
    if (step == nullptr) return false;
    using enum model::AttemptStep;
    if (step->step == rewound) given_up_.insert(*attempt);
    const bool is_verdict =
        step->step == rewound || step->step == accepted || step->step == rejected;
    if (!focus_.units.empty()) return is_focus && (is_verdict || step->step == started);
    return is_verdict && (step->step == rewound || number(attempt->attempt) > 0);
  }

  const faults::Plan& plan_;
  std::set<sim::EventId> news_;
  Focus focus_;
  std::vector<bool> slice_;         ///< Empty if the whole run is told.
  bool tells_every_change_ = true;  ///< For a workload that announces no attempts.
  std::set<model::AttemptId> given_up_;
};

/// Writes the lines. One actor's like deeds in a row become one, and so does a loss with its
/// rewinds.
class Scribe {
 public:
  explicit Scribe(const faults::Run& run) : run_(run) {}

  void tell(const sim::Record& record, bool by_zombie, bool is_breach) {
    const sim::StoreChange* change = record.change();
    const std::string_view harm = change == nullptr ? "" : note_file(*change);
    if (!is_breach && harm.empty() && last_ != nullptr && last_->host == record.host &&
        joins(record))
      return;
    last_ = &record;
    more_files_ = 0;
    std::string text = (by_zombie ? "zombie " : "") + narrate(record, run_.plan());
    text += harm;
    story.push_back({record.time, run_.outcome.history.hosts.at(raw(record.host)), std::move(text),
                     is_breach, record.event});
  }

  Story story;

 private:
  /// Returns what the change does to a file that was there, in words.
  std::string_view note_file(const sim::StoreChange& change) {
    if (change.kind == sim::StoreChange::Kind::removed) owners_.erase(change.path);
    if (change.kind != sim::StoreChange::Kind::written) return "";
    const auto [entry, is_new] = owners_.try_emplace(change.path, change.owner);
    return std::exchange(entry->second, change.owner) == change.owner
               ? ""
               : ", over another attempt's file";
  }

  bool joins(const sim::Record& record) {
    std::string& text = story.back().text;
    const auto* step = std::get_if<model::AttemptFact>(record.fact<model::Fact>());
    if (step != nullptr && step->step == model::AttemptStep::rewound &&
        record.time == last_->time && last_->fact<model::Fact>() != nullptr) {
      text += "; " + narrate(record, run_.plan());
      return true;
    }
    const sim::StoreChange* change = record.change();
    const sim::StoreChange* before = last_->change();
    if (change == nullptr || before == nullptr || !attempt_in(change->owner) ||
        std::tie(change->kind, change->owner, change->actor) !=
            std::tie(before->kind, before->owner, before->actor))
      return false;
    if (change->path == before->path) return true;
    if (more_files_++ > 0) text.resize(text.rfind(", and "));
    text += fmt::format(", and {} more {}", more_files_, more_files_ == 1 ? "file" : "files");
    return true;
  }

  const faults::Run& run_;
  const sim::Record* last_ = nullptr;
  std::size_t more_files_ = 0;
  std::map<std::string, sim::Stamp> owners_;
};

}  // namespace

Story tell_story(const faults::Run& run, const sim::Violation* violation) {
  Editor editor(run, violation);
  Scribe scribe(run);
  for (const sim::Record& record : run.outcome.history.records) {
    const bool is_breach = violation != nullptr && violation->event == record.event;
    if (editor.keeps(record) || is_breach)
      scribe.tell(record, editor.is_by_zombie(record), is_breach);
  }
  return scribe.story;
}

}  // namespace revenant::reports
