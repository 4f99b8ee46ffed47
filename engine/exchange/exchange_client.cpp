#include "engine/exchange/exchange_client.h"

#include <utility>

#include "engine/config/probes.h"
#include "engine/config/rare_paths.h"

namespace revenant::engine {

void ExchangeClient::add_source(const SourceAddress& address) {
  Source& source = sources_[address.task.id];
  if (std::exchange(source.added, true)) return;
  if (source.ended) return process_.hit(probes::removal_overtook_addition);
  const sim::InScope scope(process_, scope_, sim::InScope::From::root);
  pullers_.spawn("task " + std::to_string(number(address.task.id.task)),
                 [this, address, &source] { pull(address.task, address.host, source); });
}

void ExchangeClient::remove_source(const model::TaskId& id) {
  Source& source = sources_[id];
  if (!source.ended) process_.hit(probes::source_removed);
  end(source);
}

void ExchangeClient::no_more_sources(std::size_t total) {
  total_sources_ = total;
  arrived_.notify();
}

SharedPage ExchangeClient::next() {
  process_.wait(arrived_, "a page from the exchange",
                [&] { return closed_ || !queue_.empty() || sources_ended_ == total_sources_; });
  if (closed_ || queue_.empty()) return nullptr;
  SharedPage page = std::move(queue_.front());
  queue_.pop_front();
  bytes_ -= page->size();
  drained_.notify();
  return page;
}

void ExchangeClient::close() {
  closed_ = true;
  arrived_.notify();
  drained_.notify();
}

void ExchangeClient::pull(const TaskHandle& task, sim::HostId host, Source& source) {
  const sim::Duration heartbeat = process_.knobs().duration(settings::heartbeat);
  const std::size_t most_bytes = process_.knobs().size(settings::response_size);
  const auto stopped = [&] { return closed_ || source.ended; };
  for (Token next{}; !stopped();) {
    auto batch = process_.call(host, GetPages{task, partition_, next, most_bytes},
                               heartbeat + kReplyTimeout);
    if (stopped()) return;
    if (!batch) {
      if (batch.error() != sim::Error::timed_out) process_.sleep(heartbeat);
      continue;
    }
    if (!batch->pages.empty() && process_.takes(rare::ask_again)) continue;
    sim::check(batch->first == next, "a reply starts at the token that was asked for");
    next = next + batch->pages.size();
    bytes_ += batch->payload_bytes();
    queue_.insert(queue_.end(), batch->pages.begin(), batch->pages.end());
    arrived_.notify();
    if (batch->complete) {
      end(source);
      std::ignore = process_.call(host, DeleteBuffer{task, partition_}, kReplyTimeout);
    } else if (is_full() || process_.takes(rare::acknowledge_early)) {
      if (is_full()) process_.hit(probes::consumer_full);
      if (!batch->pages.empty())
        std::ignore = process_.call(host, AcknowledgePages{task, partition_, next}, kReplyTimeout);
      process_.wait(drained_, "room in the exchange's buffer",
                    [&] { return stopped() || !is_full(); });
    }
  }
}

void ExchangeClient::end(Source& source) {
  if (std::exchange(source.ended, true)) return;
  ++sources_ended_;
  arrived_.notify();
  drained_.notify();
}

bool ExchangeClient::is_full() const {
  return bounded_ && bytes_ >= process_.knobs().size(settings::exchange_buffer);
}

}  // namespace revenant::engine
