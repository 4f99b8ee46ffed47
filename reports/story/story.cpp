#include "reports/story/story.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "model/protocol/cache_facts.h"
#include "model/protocol/facts.h"
#include "model/table/layout.h"
#include "model/table/reader_rule.h"
#include "properties/core/property.h"
#include "reports/story/focus.h"
#include "reports/story/narration.h"

namespace revenant::reports {
namespace {

using ChangesByEvent = std::map<sim::EventId, VisibleChange>;

bool harms_another_job(const sim::StoreChange& change) {
  using Kind = sim::StoreChange::Kind;
  const auto actor = model::Author::unpack(raw(change.actor));
  const auto owner = model::Author::unpack(raw(change.owner));
  return actor && owner && actor->job != owner->job && !change.path.ends_with('/') &&
         (change.kind == Kind::removed || change.kind == Kind::upload_ended);
}

/// Whether a job takes from readers a file that was there before the run.
bool removes_old_rows(const sim::StoreChange& change) {
  return change.kind == sim::StoreChange::Kind::removed && change.owner == sim::Stamp::none &&
         model::is_visible(model::kWarehouse.substr(0, model::kWarehouse.size() - 1),
                           change.path) &&
         model::Author::unpack(raw(change.actor));
}

/// Whether the step bears on what a cache holds, or on what it evicts next.
bool changes_cache(model::CacheStep step) {
  return step <= model::CacheStep::evicted ||
         (is_access(step) && step != model::CacheStep::streamed);
}

/// Keeps the first eight digits of each.
void shorten_uuids(std::string& text) {
  constexpr std::string_view kForm = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  const auto fits = [](char letter, char form) {
    return form == '-' ? letter == '-' : std::isxdigit(static_cast<unsigned char>(letter)) != 0;
  };
  for (auto found = std::ranges::search(text, kForm, fits); !found.empty();
       found = std::ranges::search(text, kForm, fits))
    text.replace(std::ranges::find(found, '-'), found.end(), "…");
}

/// Decides, record by record, what a reader needs.
class Editor {
 public:
  Editor(const faults::Run& run, const properties::Violation* violation,
         const ChangesByEvent& changes)
      : plan_(run.plan()),
        changes_(changes),
        has_programs_(run.outcome.history.has_programs),
        hides_changes_(run.outcome.tells_only_noted_changes) {
    const sim::History& history = run.outcome.history;
    if (violation != nullptr) focus_ = Focus::of(run.outcome, *violation);
    if (violation != nullptr) breach_ = violation->event;
    // What a program does between its calls is not known, so nothing can be left out as unrelated.
    if (!focus_.ends.empty() && !(has_programs_ && focus_.units.empty()))
      slice_ = causal_slice(run, focus_.ends);
    for (const sim::Record& record : history.records) {
      tells_every_change_ = tells_every_change_ && record.fact<model::Fact>() == nullptr;
      if (violation != nullptr && record.event == breach_ &&
          violation->property.starts_with("cache-"))
        cache_host_ = record.host;
      const sim::StoreChange* change = record.change();
      if (change != nullptr && changes.contains(record.event) &&
          focus_.covers(attempt_in(change->actor)) && !slice_.empty() && slice_[raw(record.event)])
        last_deed_ = record.event;
    }
  }

  bool keeps(const sim::Record& record) {
    if (const auto* step = record.fact<model::CacheFact>())
      return record.host == cache_host_ && record.event < breach_ && changes_cache(step->step);
    if (const auto* members = record.fact<model::MembersChanged>())
      return !members->what.empty() && (slice_.empty() || record.event < breach_);
    if (record.fact<model::JobSubmitted>() != nullptr) return false;
    if (has_programs_ && record.fact<faults::FaultStruck>() != nullptr) return true;
    return matters(record) && (slice_.empty() || slice_[raw(record.event)]);
  }

  /// Whether an attempt in focus tries in vain to move a file there, or job commit looks for the
  /// output while one is still at work.
  [[nodiscard]] bool keeps(const sim::PassedPoint& point, const sim::History& history) const {
    const std::string& scope = history.scopes.at(raw(point.scope));
    const auto attempt = attempt_in_scope(scope);
    if (!attempt)
      return point.after < last_deed_ && point.moment == sim::Moment::effect &&
             point.ordinal == 1 && point.operation->name.ends_with(".list") &&
             scope.ends_with(" / commit");
    return focus_.covers(attempt) && is_idle_move(point, history) && !focus_.ends.empty() &&
           point.after < *std::max_element(focus_.ends.begin(), focus_.ends.end());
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
    if (record.change() != nullptr &&
        (hides_changes_ || model::is_cache_file(record.change()->path)))
      return false;
    if (record.change() != nullptr)
      return tells_every_change_ || model::is_manifest(record.change()->path) ||
             (is_focus && (changes_.contains(record.event) || record.change()->overtaken)) ||
             harms_another_job(*record.change()) || removes_old_rows(*record.change());
    if (const auto* ended = record.fact<faults::FaultEnded>())
      return !describe_end(plan_.at(ended->index)).empty();
    const auto* fact = record.fact<model::Fact>();
    if (const auto* section = std::get_if<model::SectionFact>(fact))
      return section->step != model::SectionFact::Step::dropped;
    if (const auto* start = std::get_if<model::CoordinatorStarted>(fact))
      return slice_.empty() || number(start->job) > 1 || number(start->job_attempt) > 0;
    if (std::get_if<model::RelationOpened>(fact) != nullptr) return !slice_.empty();
    if (fact == nullptr || !attempt) return true;
    const auto* step = std::get_if<model::AttemptFact>(fact);
    if (step == nullptr) return false;
    using enum model::AttemptStep;
    const bool is_loss = step->step == rewound || step->step == given_up;
    if (is_loss) given_up_.insert(*attempt);
    const bool is_verdict = is_loss || step->step == accepted || step->step == rejected ||
                            step->step == speculated || step->step == permitted ||
                            step->step == refused || step->step == recovered;
    if (!focus_.units.empty()) return is_focus && (is_verdict || step->step == started);
    return is_verdict && (is_loss || number(attempt->attempt) > 0);
  }

  const faults::Plan& plan_;
  const ChangesByEvent& changes_;
  bool has_programs_;
  bool hides_changes_;
  Focus focus_;
  std::vector<bool> slice_;         ///< Empty if the whole run is told.
  bool tells_every_change_ = true;  ///< For a workload that announces no attempts.
  std::set<model::AttemptId> given_up_;
  sim::EventId breach_{};
  std::optional<sim::HostId> cache_host_;  ///< Its cache has broken a property.
  sim::EventId last_deed_{};               ///< The last change that is told of an attempt in focus.
};

/// Writes the lines. One actor's like deeds in a row become one, and so does a loss with its
/// rewinds.
class StoryWriter {
 public:
  StoryWriter(const faults::Run& run, const ChangesByEvent& changes)
      : run_(run), changes_(changes) {}

  void tell(const sim::Record& record, bool by_zombie, bool is_breach) {
    const bool follows =
        last_ != nullptr && last_->host == record.host && harm_in(*last_) == harm_in(record);
    if (!is_breach && !run_.outcome.state_notes.contains(record.event) && follows && joins(record))
      return;
    last_ = &record;
    more_files_ = 0;
    std::string text = (by_zombie ? "zombie " : "") + narrate(record, run_.plan());
    if (run_.outcome.tells_only_noted_changes) shorten_uuids(text);
    text += harm_in(record);
    if (const auto note = run_.outcome.state_notes.find(record.event);
        note != run_.outcome.state_notes.end())
      text += "; " + note->second;
    story.push_back({record.time, run_.outcome.history.hosts.at(raw(record.host)), std::move(text),
                     is_breach, record.event});
  }

  void tell(const sim::PassedPoint& point) {
    const sim::History& history = run_.outcome.history;
    const auto attempt = attempt_in_scope(history.scopes.at(raw(point.scope)));
    const std::string lead =
        attempt ? fmt::format("attempt {} fails to put ", to_string(*attempt)) : "lists ";
    if (last_ == nullptr && !story.empty() && story.back().text.starts_with(lead))
      return count_another_file();
    last_ = nullptr;
    more_files_ = 0;
    const std::string source =
        attempt ? fmt::format("{} at ", model::short_name(point.paths[1])) : "";
    story.push_back({point.time, history.hosts.at(raw(point.caller)),
                     fmt::format("{}{}{}", lead, source, model::short_name(point.paths[0])), false,
                     sim::EventId{raw(point.after) + 1}});
  }

  Story story;

 private:
  /// What a change does to a file that was there.
  [[nodiscard]] std::string_view harm_in(const sim::Record& record) const {
    if (record.change() != nullptr && harms_another_job(*record.change()))
      return ", which is another job's";
    const auto found = changes_.find(record.event);
    if (found == changes_.end() || model::is_manifest(record.change()->path) ||
        !model::Author::unpack(raw(record.change()->actor)))
      return "";
    if (found->second == VisibleChange::is_emptied) return " anew, which empties it";
    return found->second == VisibleChange::replaces ? ", over another attempt's file" : "";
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
    if (change == nullptr || before == nullptr ||
        !(attempt_in(change->owner) || removes_old_rows(*change)) ||
        std::tie(change->kind, change->owner, change->actor) !=
            std::tie(before->kind, before->owner, before->actor))
      return false;
    if (change->path != before->path) count_another_file();
    return true;
  }

  void count_another_file() {
    std::string& text = story.back().text;
    if (more_files_++ > 0) text.resize(text.rfind(", and "));
    text += fmt::format(", and {} more {}", more_files_, more_files_ == 1 ? "file" : "files");
  }

  const faults::Run& run_;
  const ChangesByEvent& changes_;
  const sim::Record* last_ = nullptr;
  std::size_t more_files_ = 0;
};

/// A job that retries for ever has the same to tell again and again.
void cut_short(Story& story) {
  constexpr std::size_t kMostLines = 100;
  if (story.size() <= kMostLines) return;
  story[kMostLines - 1].text =
      fmt::format("and {} more lines, which are left out", story.size() - kMostLines + 1);
  story.resize(kMostLines);
}

}  // namespace

Story tell_story(const faults::Run& run, const properties::Violation* violation) {
  const ChangesByEvent changes = visible_changes_in(run.outcome.history);
  Editor editor(run, violation, changes);
  StoryWriter writer(run, changes);
  const sim::History& history = run.outcome.history;
  auto point = history.points.begin();
  for (const sim::Record& record : history.records) {
    for (; point != history.points.end() && point->after < record.event; ++point) {
      if (editor.keeps(*point, history)) writer.tell(*point);
    }
    const bool is_breach = violation != nullptr && violation->event == record.event;
    if (editor.keeps(record) || is_breach || run.outcome.state_notes.contains(record.event))
      writer.tell(record, editor.is_by_zombie(record), is_breach && !violation->shows_at_end);
  }
  if (violation != nullptr && violation->shows_at_end)
    writer.story.push_back(last_chance(history, *violation));
  if (violation != nullptr && violation->property == properties::kLive) cut_short(writer.story);
  return writer.story;
}

}  // namespace revenant::reports
