#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "properties/core/judge.h"

/// The judges of files.
namespace revenant::properties {

/// At no instant is a file visible whose attempt is not, in the end, the accepted one.
class NoZombie final : public Judge {
 public:
  using Judge::Judge;
  void on_change(const sim::StoreChange& change, bool visible) override;
  [[nodiscard]] bool is_still_broken() const override;
  void on_end() override;
  [[nodiscard]] bool was_tested() const override;

 private:
  std::vector<std::pair<sim::EventId, const sim::StoreChange*>> appearances_;
};

/// From job success on, every unit has an attempt with all its files visible, byte for byte.
class Complete final : public Judge {
 public:
  using Judge::Judge;
  void on_new_state() override;
  [[nodiscard]] bool is_still_broken() const override;
  [[nodiscard]] bool was_tested() const override { return view.files_committed() > 0; }
};

/// From job success on, no unit has visible files from two attempts, and no file is visible twice.
class Exclusive final : public Judge {
 public:
  using Judge::Judge;
  void on_change(const sim::StoreChange& change, bool visible) override;
  void on_new_state() override;
  [[nodiscard]] bool is_still_broken() const override;
  [[nodiscard]] bool was_tested() const override;
};

/// After job success, nothing that belongs to the job adds, removes or replaces a visible file.
class Continuity final : public Judge {
 public:
  using Judge::Judge;
  void on_change(const sim::StoreChange& change, bool visible) override;
  void on_new_state() override;
  [[nodiscard]] bool is_still_broken() const override;
  [[nodiscard]] bool was_tested() const override;

 private:
  std::optional<std::map<std::string, VisibleFile>> at_success_;
};

/// Once any coordinator reports the job aborted, none of its files is visible, then or later.
class Abortable final : public Judge {
 public:
  using Judge::Judge;
  void on_new_state() override;
  [[nodiscard]] bool is_still_broken() const override { return !view.visible.empty(); }
  [[nodiscard]] bool was_tested() const override { return view.aborted && view.has_written(); }
};

/// The job ends as succeeded or as aborted: never both, and never in doubt.
class Settles final : public Judge {
 public:
  using Judge::Judge;
  void on_fact(const model::Fact& fact) override;
  void on_end() override;
  [[nodiscard]] bool was_tested() const override { return view.succeeded || view.aborted; }

 private:
  std::optional<std::pair<sim::EventId, std::string>> doubt_;
};

/// No file that was there before the run is removed or replaced, nor one of this job's, once it
/// has succeeded, by another job; unless that job was told to replace it. If this one was, and does
/// not succeed, all of that is still there.
class Durable final : public Judge {
 public:
  using Judge::Judge;
  void on_change(const sim::StoreChange& change, bool visible) override;
  void on_fact(const model::Fact& fact) override;
  void on_new_state() override;
  void on_end() override;
  [[nodiscard]] bool was_tested() const override;

 private:
  void convict_of_missing_files(std::string_view ending);

  sim::EventId ended_{};
  std::map<std::string, sim::EventId> removed_;  ///< Files of the job in a snapshot table.
  std::map<std::string, std::pair<sim::EventId, sim::Stamp>>
      old_file_changes_;  ///< The last of each.
};

/// In the end the job has no pending upload, and no hidden file but the record of its outcome.
/// Empty directories do not count, nor local disks, which no janitor can reach.
class Clean final : public Judge {
 public:
  using Judge::Judge;
  void on_change(const sim::StoreChange& change, bool visible) override;
  void on_end() override;
  [[nodiscard]] bool was_tested() const override { return view.has_written() && is_owed(); }

 private:
  /// Without a janitor, a committer cannot remove what a crash or a zombie leaves behind.
  [[nodiscard]] bool is_owed() const;

  /// A store, a path, and an upload's id or nothing.
  using Place = std::tuple<sim::HostId, std::string_view, std::string_view>;
  std::map<Place, std::pair<sim::EventId, sim::Stamp>> leftovers_;
};

/// A reader sees all of the job's output or none, and never goes back. What it replaces goes in
/// that same step.
class Atomic final : public Judge {
 public:
  using Judge::Judge;
  void on_change(const sim::StoreChange& change, bool visible) override;
  void on_new_state() override;
  [[nodiscard]] bool is_still_broken() const override;
  void on_end() override;
  [[nodiscard]] bool was_tested() const override {
    return view.files_committed() > 0 || (view.succeeded && view.old_files.existed());
  }

 private:
  std::optional<sim::EventId> first_seen_;
};

}  // namespace revenant::properties
