#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/commit/committer.h"
#include "tests/support/small_world.h"

namespace revenant::testing {

/// A committer's halves, driven by a test and not by the engine.
class CommitRig : sim::Pinned {
 public:
  using Options = std::map<std::string, std::string, std::less<>>;

  struct Job {
    engine::WriteTarget target;
    std::unique_ptr<engine::CommitContext> context;
    std::unique_ptr<engine::JobCommitter> half;
  };

  struct Attempt {
    model::AttemptId id;
    std::unique_ptr<engine::TaskCommitter> half;
  };

  CommitRig(const std::string& committer, sim::StoreKind store, Options options = {},
            faults::Plan plan = {});

  /// Runs `steps` on the host "driver", which the methods below need, and expects it to end.
  void drive(const std::function<void(sim::Process&)>& steps);

  /// A job half that is not set up yet.
  Job& job(int number = 1, const std::string& table = "t", int job_attempt = 0);

  /// Sets an attempt up and writes `files` files, each holding the attempt's name, such as "1:0.1".
  static Attempt write(Job& job, int unit, int attempt = 0, int files = 1,
                       const std::string& partition = "", int job_attempt = 0);

  /// Commits the attempt if it needs that, and returns its message.
  static sim::Result<engine::CommitMessage> commit(Attempt& attempt);
  /// The same, and the job accepts it.
  static bool commit_and_accept(Job& job, Attempt& attempt);

  /// The contents of the files that a reader of `table` reads.
  [[nodiscard]] std::vector<std::string> contents(const std::string& table = "t");
  /// The files that are neither visible nor a record of an outcome, and the pending uploads.
  [[nodiscard]] std::vector<std::string> leftovers(const std::string& table = "t");
  [[nodiscard]] std::size_t pending_uploads();

  /// The store calls since the last time, such as "rename t/a t/b"; writes of data are left out.
  [[nodiscard]] std::vector<std::string> calls();

  [[nodiscard]] const engine::CommitterType& type() const { return *choice_.type; }

 private:
  SmallWorld small_;
  engine::CommitterChoice choice_;
  sim::StoreAddress store_;
  sim::StoreAddress filesystem_;
  sim::Process* process_ = nullptr;
  std::deque<Job> jobs_;
  std::size_t points_seen_ = 0;
};

}  // namespace revenant::testing
