#pragma once

#include <functional>
#include <map>

#include "engine/commit/committer.h"
#include "engine/operators/core/page_sink.h"
#include "model/table/layout.h"
#include "model/table/statistics.h"

namespace revenant::engine {

/// Encodes pages into the files that a committer opens, one at a time for each partition and
/// bucket. No rows make no file. It keeps the order of its input. For a relation, each row's
/// partition comes in one more column, and gets one file however large.
class TableWriter final : public PageSink {
 public:
  /// Is told of each closed file, with that file's statistics and the hash of its content.
  using OnFile = std::function<void(model::Statistics, std::uint64_t)>;

  /// `table` and `committer` must outlive it.
  TableWriter(const model::TableInfo& table, TaskCommitter& committer, const sim::KnobValues& knobs,
              OnFile on_file);

  Fallible<> add(const model::Page& page) override;
  Fallible<> finish() override;

 private:
  struct OpenFile {
    std::unique_ptr<sim::FileWriter> writer;
    std::string unwritten;
    std::vector<sim::Bytes> written;
    model::Statistics statistics;
  };

  sim::Status add_numbered(model::Page page);
  sim::Status add_to(const model::Place& place, const model::Page& page);
  sim::Status open(const model::Place& place, OpenFile& file);
  sim::Status close(OpenFile& file);
  static sim::Status flush(OpenFile& file);

  const model::TableInfo& table_;
  TaskCommitter& committer_;
  std::size_t file_rows_;
  std::size_t flush_size_;
  OnFile on_file_;
  std::size_t files_opened_ = 0;
  std::map<model::Place, OpenFile> files_;
};

}  // namespace revenant::engine
