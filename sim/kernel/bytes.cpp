#include "sim/kernel/bytes.h"

#include <algorithm>
#include <utility>

#include <md5.h>

#include "sim/kernel/hash.h"

namespace revenant::sim {
namespace {

Md5 md5_of(std::string_view bytes) {
  MD5_CTX context;
  MD5Init(&context);
  if (!bytes.empty())
    MD5Update(&context, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  Md5 digest{};
  MD5Final(digest.data(), &context);
  return digest;
}

}  // namespace

Bytes::Bytes(std::string content)
    : buffer_(std::make_shared<Buffer>(Buffer{std::move(content), {}, {}})) {
  // A large text that has grown by doubling would keep its spare room for the whole run.
  constexpr std::size_t kMostSpareBytes = 65'536;
  std::string& held = buffer_->content;
  if (held.capacity() - held.size() > kMostSpareBytes) held.shrink_to_fit();
  view_ = held;
}

Bytes Bytes::join(const std::vector<Bytes>& pieces) {
  if (pieces.empty()) return {};
  const auto apart = [](const Bytes& left, const Bytes& right) {
    return left.buffer_ != right.buffer_ || left.view_.end() != right.view_.begin();
  };
  if (std::adjacent_find(pieces.begin(), pieces.end(), apart) == pieces.end()) {
    Bytes whole = pieces.front();
    whole.view_ = {pieces.front().view_.begin(), pieces.back().view_.end()};
    return whole;
  }
  std::size_t size = 0;
  for (const Bytes& piece : pieces) size += piece.size();
  std::string content;
  content.reserve(size);
  for (const Bytes& piece : pieces) content += piece.view();
  return Bytes(std::move(content));
}

Bytes Bytes::slice(std::size_t offset, std::size_t length) const {
  Bytes part = *this;
  part.view_ = view_.substr(offset, length);
  return part;
}

std::uint64_t Bytes::hash() const {
  if (!is_whole()) return hash_bytes(view_);
  auto& known = buffer_->hash;
  return known ? *known : known.emplace(hash_bytes(view_));
}

Md5 Bytes::md5() const {
  if (!is_whole()) return md5_of(view_);
  auto& known = buffer_->md5;
  return known ? *known : known.emplace(md5_of(view_));
}

}  // namespace revenant::sim
