#pragma once

#include <deque>
#include <map>
#include <optional>

#include "engine/messages/exchange_messages.h"
#include "sim/cluster/fiber_group.h"

namespace revenant::engine {

/// Pulls pages from many tasks into one queue: each page once, and each task's in order.
/// It never gives a source up by itself. Only the scheduler decides that a task is lost.
class ExchangeClient {
 public:
  /// Its calls are made in child scopes of the path `scope`. Unless it is `bounded`, it takes
  /// every page without waiting for `next`.
  ExchangeClient(sim::Process& process, std::string scope, Partition partition = {},
                 bool bounded = true)
      : process_(process), scope_(std::move(scope)), partition_(partition), bounded_(bounded) {}

  /// Starts pulling, unless the source was added or removed before.
  void add_source(const SourceAddress& address);

  /// Stops waiting for a source, even one not yet added. Its pages that have arrived stay queued.
  void remove_source(const model::TaskId& id);

  void no_more_sources(std::size_t total);

  /// Blocks for the next page. Null once every source is complete or removed, or after `close`.
  [[nodiscard]] SharedPage next();

  void close();
  [[nodiscard]] bool is_closed() const { return closed_; }

 private:
  struct Source {
    bool added = false;
    bool ended = false;
  };

  void pull(const TaskHandle& task, sim::HostId host, Source& source);
  void end(Source& source);
  [[nodiscard]] bool is_full() const;

  sim::Process& process_;
  std::string scope_;
  Partition partition_;
  bool bounded_;
  std::map<model::TaskId, Source> sources_;
  std::size_t sources_ended_ = 0;
  std::optional<std::size_t> total_sources_;
  std::deque<SharedPage> queue_;
  std::size_t bytes_ = 0;
  bool closed_ = false;
  sim::Signal arrived_;
  sim::Signal drained_;
  sim::FiberGroup pullers_{process_};
};

}  // namespace revenant::engine
