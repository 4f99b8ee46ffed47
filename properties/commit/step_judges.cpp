#include "properties/commit/step_judges.h"

#include <set>

namespace revenant::properties {
namespace {

/// Sorts each atomic change of what readers see by the step that it came in.
class StepJudge final : public Judge {
 public:
  StepJudge(const JobView& shared_view, std::string_view question)
      : Judge(shared_view), question_(question) {}

  void on_change(const sim::StoreChange& change, bool visible) override {
    if (visible) changed_ = change.owner;
  }

  void on_new_state() override {
    const auto attempt = view.attempt_of(std::exchange(changed_, sim::Stamp::none));
    if (!attempt) return;
    if (view.accepted.size() == view.write.units.count) {
      if (std::exchange(job_commit_has_shown_, true)) answer(kJobCommitInSteps);
      return;
    }
    answer(kShownBeforeJobCommit);
    const auto output = view.outputs.find(*attempt);
    if (output == view.outputs.end() || !output->second.finished) return answer(kShownUncommitted);
    if (!view.is_accepted(*attempt) && !shown_in_commit_.insert(*attempt).second)
      answer(kTaskCommitInSteps);
  }

 private:
  void answer(std::string_view question) {
    if (question == question_) convict(std::string(question));
  }

  std::string_view question_;
  sim::Stamp changed_ = sim::Stamp::none;
  std::set<model::AttemptId> shown_in_commit_;
  bool job_commit_has_shown_ = false;
};

}  // namespace

Properties step_properties() {
  Properties all;
  for (const char* name :
       {kShownUncommitted, kShownBeforeJobCommit, kTaskCommitInSteps, kJobCommitInSteps}) {
    all.push_back(
        {.name = name,
         .make_judge =
             [name](const JobView& view) { return std::make_unique<StepJudge>(view, name); },
         .by_default = false});
  }
  return all;
}

}  // namespace revenant::properties
