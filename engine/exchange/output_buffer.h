#pragma once

#include <deque>

#include "engine/messages/exchange_messages.h"

namespace revenant::engine {

/// A task's output for one consumer, kept until that acknowledges it.
class OutputBuffer {
 public:
  explicit OutputBuffer(sim::Process& process) : process_(process) {}

  /// Appends `page`, and blocks before that while the buffer is full. A closed buffer drops it.
  void add(SharedPage page);

  /// Blocks until all that was added so far is acknowledged. False if the buffer closed first.
  [[nodiscard]] bool await_delivery();

  /// No page will be added any more.
  void finish();

  /// Gives up: wakes the producers, and answers the consumer empty from now on.
  void close();

  /// Serves `GetPages`: blocks until there is a page, the end, a newer request or a heartbeat.
  /// An old token gets an empty reply, and one past the end `invalid_request`.
  [[nodiscard]] sim::Result<PageBatch> get(Token first, std::size_t most_bytes);

  void acknowledge(Token next);
  [[nodiscard]] bool has_dropped(Token page) const { return page < first_; }

 private:
  [[nodiscard]] Token end() const { return first_ + pages_.size(); }

  sim::Process& process_;
  std::deque<SharedPage> pages_;
  Token first_{};
  Token sent_up_to_{};
  std::size_t bytes_ = 0;
  std::uint64_t requests_ = 0;
  bool finished_ = false;
  bool closed_ = false;
  sim::Signal changed_;
  sim::Signal room_;  ///< These two are queues, since thousands of lifespans can wait in them.
  sim::Signal delivered_;
};

}  // namespace revenant::engine
