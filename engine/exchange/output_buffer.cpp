#include "engine/exchange/output_buffer.h"

#include <utility>

#include "engine/config/bugs/scheduling.h"
#include "engine/config/probes.h"
#include "engine/config/rare_paths.h"

namespace revenant::engine {

void OutputBuffer::add(SharedPage page) {
  sim::check(!finished_, "no page follows the end of a buffer");
  const auto has_room = [&] {
    return closed_ || bytes_ < process_.knobs().size(settings::sink_buffer);
  };
  if (!has_room()) process_.hit(probes::producer_blocked);
  process_.wait(room_, "room in the output buffer", has_room);
  room_.notify_first();
  if (closed_) return;
  bytes_ += page->size();
  pages_.push_back(std::move(page));
  changed_.notify();
}

bool OutputBuffer::await_delivery() {
  const Token awaited = end();
  process_.wait(delivered_, "the delivery of its pages",
                [&] { return closed_ || first_ >= awaited; });
  delivered_.notify_first();
  return !closed_;
}

void OutputBuffer::finish() {
  finished_ = true;
  changed_.notify();
}

void OutputBuffer::close() {
  closed_ = true;
  changed_.notify();
  room_.notify();
  delivered_.notify();
}

sim::Result<PageBatch> OutputBuffer::get(Token first, std::size_t most_bytes) {
  if (first > end()) return sim::fail(sim::Error::invalid_request);
  PageBatch batch{first};
  if (first < first_) return batch;
  acknowledge(first);
  const std::uint64_t request = ++requests_;
  changed_.notify();
  const auto superseded = [&] { return request != requests_ || first != first_; };
  const bool ends_if_closed = process_.has(bugs::failed_producer_completes);
  process_.wait_for(changed_, process_.knobs().duration(settings::heartbeat), "a page", [&] {
    return superseded() || (closed_ ? ends_if_closed : finished_ || !pages_.empty());
  });
  batch.complete = closed_ && ends_if_closed;
  if (superseded() || closed_) return batch;

  if (pages_.size() > 1 && process_.takes(rare::one_page)) most_bytes = 0;
  std::size_t bytes = 0;
  for (const SharedPage& page : pages_) {
    bytes += page->size();
    if (bytes > most_bytes && !batch.pages.empty()) break;
    batch.pages.push_back(page);
  }
  if (first < sent_up_to_) process_.hit(probes::pages_sent_again);
  sent_up_to_ = first + batch.pages.size();
  batch.complete = finished_ && (sent_up_to_ == end() || process_.has(bugs::eof_from_task_status));
  return batch;
}

void OutputBuffer::acknowledge(Token next) {
  for (; first_ < next && !pages_.empty(); first_ = first_ + 1) {
    bytes_ -= pages_.front()->size();
    pages_.pop_front();
  }
  changed_.notify();
  room_.notify_first();
  delivered_.notify_first();
}

}  // namespace revenant::engine
