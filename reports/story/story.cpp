#include "reports/story/story.h"

#include <set>

#include "model/protocol/facts.h"
#include "model/table/layout.h"
#include "reports/story/fault_text.h"
#include "reports/story/narration.h"

namespace revenant::reports {
namespace {

/// Decides, record by record, what a reader needs.
class Editor {
 public:
  Editor(const faults::Run& run, const sim::Violation* violation) : plan_(run.plan()) {
    if (const auto subject = violation == nullptr ? std::nullopt : attempt_in(violation->subject))
      unit_ = {subject->job, subject->unit};
    for (const sim::Record& record : run.outcome.history.records) {
      tells_every_change_ = tells_every_change_ && record.fact<model::Fact>() == nullptr;
    }
  }

  bool keeps(const sim::Record& record) {
    const auto attempt = attempt_in(record);
    const bool is_focus = attempt && std::pair(attempt->job, attempt->unit) == unit_;
    if (const auto* change = record.change())
      return tells_every_change_ || (is_focus && is_news(*change));
    if (const auto* ended = record.fact<faults::FaultEnded>())
      return !describe_end(plan_.at(ended->index)).empty();
    const auto* fact = record.fact<model::Fact>();
    const auto* section = std::get_if<model::SectionFact>(fact);
    if (section != nullptr) return section->step != model::SectionFact::Step::dropped;
    if (fact == nullptr || !attempt) return true;
    const auto* step = std::get_if<model::AttemptFact>(fact);
    if (step == nullptr) return false;
    using enum model::AttemptStep;
    if (step->step == rewound) given_up_.insert(*attempt);
    const bool is_verdict =
        step->step == rewound || step->step == accepted || step->step == rejected;
    if (unit_) return is_focus && (is_verdict || step->step == started);
    return is_verdict && (step->step == rewound || number(attempt->attempt) > 0);
  }

  /// Whether the record is the deed of an attempt that its coordinator has given up.
  [[nodiscard]] bool is_by_zombie(const sim::Record& record) const {
    const auto actor =
        record.change() == nullptr ? std::nullopt : attempt_in(record.change()->actor);
    return actor && given_up_.contains(*actor);
  }

 private:
  /// A file that appears under a name is news, and so is the loss of one that was never moved.
  /// What happens under a hidden name is not.
  static bool is_news(const sim::StoreChange& change) {
    const bool hidden =
        change.path.find("/.") != std::string::npos || change.path.find("/_") != std::string::npos;
    const bool in_a_table = change.path.starts_with(model::kWarehouse);
    return !hidden && (change.kind == sim::StoreChange::Kind::written ||
                       (change.kind == sim::StoreChange::Kind::removed && in_a_table));
  }

  const faults::Plan& plan_;
  std::optional<std::pair<model::JobId, model::Unit>> unit_;
  bool tells_every_change_ = true;  ///< For a workload that announces no attempts.
  std::set<model::AttemptId> given_up_;
};

}  // namespace

Story tell_story(const faults::Run& run, const sim::Violation* violation) {
  const faults::Plan& plan = run.plan();
  const sim::History& history = run.outcome.history;
  Editor editor(run, violation);
  Story story;
  for (const sim::Record& record : history.records) {
    const bool is_breach = violation != nullptr && violation->event == record.event;
    if (!editor.keeps(record) && !is_breach) continue;
    story.push_back({record.time, history.hosts.at(raw(record.host)),
                     (editor.is_by_zombie(record) ? "zombie " : "") + narrate(record, plan),
                     is_breach});
  }
  return story;
}

}  // namespace revenant::reports
