#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/commit/committer.h"
#include "engine/messages/task_messages.h"
#include "model/table/statistics.h"

namespace revenant::engine {

/// Between two stages it has only rows. From a table writer to the table-finish operator it has
/// the rest: there is a page for each file, and then a last one.
struct ExchangePage {
  model::Page rows{};
  model::AttemptId attempt{};
  model::Statistics statistics{};
  std::optional<CommitMessage> commit{};  ///< Set on the attempt's last page.

  [[nodiscard]] std::size_t size() const {
    return rows.bytes() + 32 * (1 + statistics.columns.size()) + (commit ? commit->size() : 0);
  }
};

using SharedPage = std::shared_ptr<const ExchangePage>;

/// The number of a page in its producer's buffer, from 0.
enum class Token : std::uint64_t {};

[[nodiscard]] constexpr Token operator+(Token token, std::size_t pages) {
  return Token{sim::raw(token) + pages};
}

struct PageBatch {
  Token first{};
  std::vector<SharedPage> pages{};
  bool complete = false;  ///< No page will follow these. A failed producer never says so.

  [[nodiscard]] std::size_t payload_bytes() const {
    std::size_t bytes = 0;
    for (const SharedPage& page : pages) bytes += page->size();
    return bytes;
  }
};

/// A long poll for the pages from `first` on. It acknowledges all before that.
struct GetPages {
  static constexpr sim::Operation kOperation{"exchange.get_pages", 0};
  using Reply = PageBatch;
  TaskHandle task;
  Partition consumer{};
  Token first{};
  std::size_t most_bytes = 0;
};

/// Acknowledges the pages before `next` without asking for more. It may be lost.
struct AcknowledgePages {
  static constexpr sim::Operation kOperation{"exchange.acknowledge", sim::Operation::kWrites};
  using Reply = sim::Done;
  TaskHandle task;
  Partition consumer{};
  Token next{};
};

/// The consumer has seen `complete`. It may be lost.
struct DeleteBuffer {
  static constexpr sim::Operation kOperation{"exchange.delete_buffer", sim::Operation::kWrites};
  using Reply = sim::Done;
  TaskHandle task;
  Partition consumer{};
};

// The scheduler tells a table finish about its sources by message, as in Presto, so the next three
// can arrive in any order.

struct AddSource {
  static constexpr sim::Operation kOperation{"exchange.add_source", sim::Operation::kWrites};
  using Reply = sim::Done;
  SourceAddress source;
};

struct RemoveSource {
  static constexpr sim::Operation kOperation{"exchange.remove_source", sim::Operation::kWrites};
  using Reply = sim::Done;
  model::TaskId id;
};

/// `total` counts every source that was or will be added or removed.
struct NoMoreSources {
  static constexpr sim::Operation kOperation{"exchange.no_more_sources", sim::Operation::kWrites};
  using Reply = sim::Done;
  model::JobId job{};
  model::StageId section{};
  std::size_t total = 0;
};

}  // namespace revenant::engine
