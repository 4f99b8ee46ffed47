#pragma once

#include <functional>

#include "engine/exchange/exchange_client.h"
#include "engine/operators/core/page_source.h"

namespace revenant::engine {

/// The reading end of a streaming exchange.
class RemoteSource final : public PageSource {
 public:
  /// `on_end` is told how many rows came.
  RemoteSource(ExchangeClient& client, std::function<void(std::size_t)> on_end)
      : client_(client), on_end_(std::move(on_end)) {}

  Fallible<SharedRows> next() override {
    if (const SharedPage page = client_.next()) {
      rows_ += page->rows.rows;
      return SharedRows(page, &page->rows);
    }
    // A stream that was cut off must never pass for one that ended.
    if (client_.is_closed()) return task_killed();
    on_end_(rows_);
    return nullptr;
  }

 private:
  ExchangeClient& client_;
  std::function<void(std::size_t)> on_end_;
  std::size_t rows_ = 0;
};

}  // namespace revenant::engine
