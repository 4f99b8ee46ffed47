#pragma once

#include <deque>

#include "engine/exchange/output_buffer.h"
#include "engine/operators/core/page_sink.h"
#include "engine/planner/operator_tree.h"

namespace revenant::engine {

/// The writing end of a streaming exchange. It blocks while a consumer's buffer is full.
class PartitionedOutput final : public PageSink {
 public:
  /// `buffers` has one for each consumer. It and `exchange` must outlive the sink.
  PartitionedOutput(const Exchange& exchange, const model::Schema& schema,
                    std::deque<OutputBuffer>& buffers, std::size_t page_rows);

  Fallible<> add(const model::Page& page) override;
  Fallible<> finish() override;

 private:
  void gather_for(std::size_t destination, const model::Page& rows);
  void send(std::size_t destination);

  const Exchange& exchange_;
  std::deque<OutputBuffer>& buffers_;
  std::size_t page_rows_;
  std::vector<model::Page> unsent_;  ///< For each consumer; a broadcast has one for all.
};

}  // namespace revenant::engine
