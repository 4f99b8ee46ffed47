#pragma once

#include "engine/worker/split_queue.h"
#include "engine/worker/task_state.h"

namespace revenant::engine {

/// The tables, streams and shared builds of one attempt, and the CPU time that it spends.
class AttemptInputs final : public Inputs {
 public:
  /// `task` and `splits` must outlive it.
  AttemptInputs(TaskState& task, const model::AttemptId& attempt, SplitQueue& splits)
      : task_(task), attempt_(attempt), splits_(splits) {}

  std::unique_ptr<PageSource> open(const Operator& leaf) override;
  Fallible<SharedJoinTable> share(const Operator& join, const Build& build) override;

  /// Spends the time for `rows` rows of one file or stream.
  void charge(std::uint64_t rows);

 private:
  [[nodiscard]] Fallible<OpenedFile> open_file(const TableScan& scan, const std::string& path);
  void on_read(const TableScan& scan, const model::Split& split, std::size_t rows);

  TaskState& task_;
  model::AttemptId attempt_;
  SplitQueue& splits_;
  SharedBuild* building_ = nullptr;
};

}  // namespace revenant::engine
