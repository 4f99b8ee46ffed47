#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/commit/committer.h"
#include "engine/operators/page_sink.h"
#include "model/table/statistics.h"

namespace revenant::engine {

/// Encodes pages into the files that a committer opens. No rows make no file.
class TableWriter final : public PageSink {
 public:
  /// Is told of each closed file, with that file's statistics and the hash of its content.
  using OnFile = std::function<void(model::Statistics, std::uint64_t)>;

  TableWriter(TaskCommitter& committer, const sim::KnobValues& knobs, OnFile on_file);

  Fallible<> add(const model::Page& page) override;
  Fallible<> finish() override;

 private:
  sim::Status add_row(const model::Page& page, std::size_t row);
  sim::Status flush();
  sim::Status close_file();

  TaskCommitter& committer_;
  std::size_t file_rows_;
  std::size_t flush_size_;
  OnFile on_file_;
  std::size_t files_opened_ = 0;
  std::unique_ptr<sim::FileWriter> file_;
  std::string unwritten_;
  std::vector<sim::Bytes> written_;
  model::Statistics statistics_;
};

}  // namespace revenant::engine
