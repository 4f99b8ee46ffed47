#include <set>

#include "properties/core/judge.h"
#include "scenarios/package/adapters.h"
#include "scenarios/package/own_probes.h"

namespace revenant::scenarios::package {
namespace {

class JudgeAdapter final : public properties::Judge, Findings {
 public:
  JudgeAdapter(const properties::JobView& shared_view, std::unique_ptr<revenant::Judge> judge,
               const OwnProbes& probes)
      : Judge(shared_view), judge_(std::move(judge)), probes_(probes) {}

  void on_change(const sim::StoreChange& change, bool visible) override {
    if (!view.run_context.changes_a_table(change)) return;
    subject_ = change.owner;
    judge_->on_change({change.path, change.kind == sim::StoreChange::Kind::removed,
                       change.content.view(), visible || view.old_files.have_just_changed(),
                       attempt_of(change.owner), attempt_of(change.actor)},
                      *this);
  }

  void on_fact(const model::Fact& fact) override {
    using Ending = model::JobEnded::Ending;
    subject_ = sim::Stamp::none;
    if (const auto* step = std::get_if<model::AttemptFact>(&fact);
        step != nullptr && step->step == model::AttemptStep::accepted &&
        view.write.units.contains(step->attempt.unit)) {
      subject_ = properties::stamp_of(step->attempt);
      judge_->on_accept(to_public(step->attempt), *this);
    } else if (const auto* ended = std::get_if<model::JobEnded>(&fact)) {
      const Decision failure =
          ended->ending == Ending::aborted ? Decision::aborted : Decision::in_doubt;
      judge_->on_decision(ended->ending == Ending::succeeded ? Decision::committed : failure,
                          *this);
    }
  }

  void on_end() override {
    subject_ = sim::Stamp::none;
    move_to(sim::EventId{});
    judge_->on_end(*this);
  }

  [[nodiscard]] std::vector<std::string_view> probes_hit() const override {
    return {hit_.begin(), hit_.end()};
  }

 private:
  [[nodiscard]] const std::string& table() const override { return view.write.table.directory; }
  void convict(std::string message) override { convict_at(now(), std::move(message), subject_); }
  void hit(std::string_view probe) override { hit_.insert(probes_.named(probe).name()); }

  [[nodiscard]] std::optional<Attempt> attempt_of(sim::Stamp stamp) const {
    const auto attempt = view.attempt_of(stamp);
    return attempt ? std::optional(to_public(*attempt)) : std::nullopt;
  }

  std::unique_ptr<revenant::Judge> judge_;
  const OwnProbes& probes_;
  std::set<std::string_view> hit_;
  sim::Stamp subject_ = sim::Stamp::none;  ///< Whose work the present step concerns.
};

}  // namespace

properties::Property adapt(const Property& property) {
  const auto probes = std::make_shared<const OwnProbes>(property.probes);
  return {.name = property.name,
          .make_judge =
              [make = property.make_judge, probes](const properties::JobView& view) {
                return std::make_unique<JudgeAdapter>(view, make(), *probes);
              },
          .probes = probes->catalog()};
}

}  // namespace revenant::scenarios::package
