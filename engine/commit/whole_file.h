#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "sim/storage/core/file_store.h"

namespace revenant::engine {

/// For a committer that takes each file whole: hands all that was written to `store` at `close`.
class WholeFileWriter final : public sim::FileWriter {
 public:
  explicit WholeFileWriter(std::function<sim::Status(const sim::Bytes&)> store)
      : store_(std::move(store)) {}

  sim::Status write(const sim::Bytes& bytes) override {
    pieces_.push_back(bytes);
    return {};
  }
  sim::Status close() override { return store_(sim::Bytes::join(pieces_)); }

 private:
  std::function<sim::Status(const sim::Bytes&)> store_;
  std::vector<sim::Bytes> pieces_;
};

}  // namespace revenant::engine
