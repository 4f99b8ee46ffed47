#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "sim/storage/core/file_store.h"

/// How the clients of filesystems cut a file into requests.
namespace revenant::sim {

/// Holds bytes back until they double the file, which keeps the store's copying linear.
class PieceWriter : public FileWriter {
 public:
  Status write(const Bytes& bytes) final {
    unsent_.push_back(bytes);
    unsent_size_ += bytes.size();
    return unsent_size_ >= sent_size_ ? flush() : Status{};
  }

 protected:
  [[nodiscard]] virtual Status send(std::size_t offset, Bytes piece) = 0;

  [[nodiscard]] Status flush() {
    if (unsent_size_ == 0) return {};
    const std::size_t offset = sent_size_;
    sent_size_ += std::exchange(unsent_size_, 0);
    return send(offset, Bytes::join(std::exchange(unsent_, {})));
  }

 private:
  std::vector<Bytes> unsent_;
  std::size_t unsent_size_ = 0;
  std::size_t sent_size_ = 0;
};

/// Calls `read_from(offset)` until it has the whole file, which must stay the same one.
template <class ReadFrom>
[[nodiscard]] Result<Bytes> read_in_pieces(const ReadFrom& read_from) {
  auto chunk = read_from(0);
  if (!chunk) return fail(chunk.error());
  const auto file = chunk->file;
  std::vector<Bytes> pieces{chunk->body};
  for (std::size_t offset = chunk->body.size(); offset != chunk->file_size;) {
    chunk = read_from(offset);
    if (!chunk) return fail(chunk.error());
    if (chunk->file != file) return fail(Error::precondition_failed);
    offset += pieces.emplace_back(chunk->body).size();
  }
  return Bytes::join(pieces);
}

}  // namespace revenant::sim
