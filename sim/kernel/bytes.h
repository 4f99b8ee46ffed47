#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace revenant::sim {

using Md5 = std::array<std::uint8_t, 16>;

/// Immutable, shared bytes. Copies and slices are cheap, and a whole buffer is hashed once.
class Bytes {
 public:
  Bytes() = default;
  explicit Bytes(std::string content);

  [[nodiscard]] static Bytes join(const std::vector<Bytes>& pieces);

  [[nodiscard]] std::string_view view() const { return view_; }
  [[nodiscard]] std::size_t size() const { return view_.size(); }
  [[nodiscard]] bool empty() const { return view_.empty(); }

  /// At most `length` bytes from `offset`, which must not lie past the end.
  [[nodiscard]] Bytes slice(std::size_t offset, std::size_t length) const;

  /// Equals `hash_bytes(view())`.
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] Md5 md5() const;

 private:
  struct Buffer {
    std::string content;
    std::optional<std::uint64_t> hash;
    std::optional<Md5> md5;
  };

  [[nodiscard]] bool is_whole() const { return buffer_ && size() == buffer_->content.size(); }

  std::shared_ptr<Buffer> buffer_;
  std::string_view view_;
};

}  // namespace revenant::sim
