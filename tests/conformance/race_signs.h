#pragma once

#include "properties/core/judge.h"
#include "properties/core/property.h"
#include "scenarios/programs/hadoop/jvm_actor.h"

/// Judges that recognize Hadoop's known races in a job whose tasks write two files each. They know
/// nothing of the fault that brings one about.
namespace revenant::testing {

/// A change to a store by or to an attempt, and whether the job had succeeded by then.
struct Deed {
  sim::StoreChange change;
  std::optional<model::AttemptId> actor;
  std::optional<model::AttemptId> owner;
  bool is_after_success = false;

  [[nodiscard]] bool removes() const { return change.kind == sim::StoreChange::Kind::removed; }
  [[nodiscard]] bool writes() const { return change.kind == sim::StoreChange::Kind::written; }
  [[nodiscard]] bool is_in(std::string_view part) const {
    return scenarios::with_engine_ids(change.path).find(part) != std::string::npos;
  }
};

/// The end of a run whose job succeeded.
struct StateAfter {
  const properties::JobView& view;
  const std::vector<Deed>& deeds;

  [[nodiscard]] bool is_loser(const std::optional<model::AttemptId>& attempt) const {
    return attempt && !view.is_accepted(*attempt);
  }

  template <class Test>
  [[nodiscard]] bool has_deed_of_a_loser(const Test& test) const {
    return std::any_of(deeds.begin(), deeds.end(),
                       [&](const Deed& deed) { return is_loser(deed.actor) && test(deed); });
  }

  /// How many files of the accepted attempts are missing, and how many of others are visible.
  [[nodiscard]] std::pair<int, int> damage() const {
    std::pair<int, int> files{static_cast<int>(view.files_committed()), 0};
    for (const auto& entry : view.visible)
      is_loser(view.attempt_of(entry.second.owner)) ? ++files.second : --files.first;
    return files;
  }
};

using Sign = bool (*)(const StateAfter&);

class SignJudge final : public properties::Judge {
 public:
  SignJudge(const properties::JobView& shared_view, Sign sign) : Judge(shared_view), sign_(sign) {}

  void on_change(const sim::StoreChange& change, bool /*visible*/) override {
    deeds_.push_back(
        {change, view.attempt_of(change.actor), view.attempt_of(change.owner), view.succeeded});
  }

  void on_end() override {
    if (view.succeeded && sign_({view, deeds_})) convict("found");
  }

 private:
  Sign sign_;
  std::vector<Deed> deeds_;
};

/// It is broken by a run that shows `sign`.
inline properties::Property property_of(std::string name, Sign sign) {
  return {.name = std::move(name), .make_judge = [sign](const properties::JobView& view) {
            return std::make_unique<SignJudge>(view, sign);
          }};
}

inline bool deletes_the_winners_entry(const StateAfter& end) {
  return end.damage().first > 0 && end.damage().second == 0 &&
         end.has_deed_of_a_loser([&](const Deed& deed) {
           return deed.removes() && deed.is_in("/task_") && !end.is_loser(deed.owner);
         });
}

inline bool nests_in_the_winners_directory(const StateAfter& end) {
  return end.damage() == std::pair(0, 2) && end.has_deed_of_a_loser([](const Deed& deed) {
    return deed.writes() &&
           (deed.is_in("/task_job1_0/attempt_") || deed.is_in("/task_job1_1/attempt_"));
  });
}

inline bool replaces_it_during_the_merge(const StateAfter& end) {
  return end.damage() == std::pair(1, 1) && end.has_deed_of_a_loser([](const Deed& deed) {
    return deed.writes() && deed.is_in("/task_");
  });
}

inline bool deletes_a_published_file(const StateAfter& end) {
  return end.damage().first > 0 && end.has_deed_of_a_loser([&](const Deed& deed) {
    return deed.is_after_success && deed.removes() && !deed.is_in("/_") &&
           !end.is_loser(deed.owner);
  });
}

}  // namespace revenant::testing
