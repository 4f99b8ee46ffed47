#include <array>
#include <charconv>

#include <boost/algorithm/hex.hpp>
#include <boost/crc.hpp>
#include <fmt/core.h>
#include <sha1.h>
#include <sha2.h>

#include "model/data/schema.h"
#include "model/data/value_text.h"
#include "scenarios/frontends/http/base64.h"
#include "scenarios/frontends/s3/bucket_request.h"
#include "scenarios/frontends/s3/s3_replies.h"

namespace revenant::scenarios {
namespace {

template <class Crc>
std::string crc_of(const std::string& body) {
  Crc crc;
  crc.process_bytes(body.data(), body.size());
  std::string bytes;
  for (int shift = Crc::bit_count - 8; shift >= 0; shift -= 8)
    bytes += static_cast<char>((crc.checksum() >> shift) & 0xffU);
  return bytes;
}

template <class Context, std::size_t Length, auto Begin, auto Add, auto End>
std::string digest_of(const std::string& body) {
  Context context;
  Begin(&context);
  Add(&context, reinterpret_cast<const std::uint8_t*>(body.data()), body.size());
  std::array<std::uint8_t, Length> digest{};
  End(digest.data(), &context);
  return {digest.begin(), digest.end()};
}

constexpr auto kSha256 =
    digest_of<SHA2_CTX, SHA256_DIGEST_LENGTH, SHA256Init, SHA256Update, SHA256Final>;

struct Checksum {
  std::string_view header;
  std::string (*of)(const std::string&);
};

constexpr auto kChecksums = std::to_array<Checksum>(
    {{"x-amz-checksum-crc32", crc_of<boost::crc_32_type>},
     {"x-amz-checksum-crc32c", crc_of<boost::crc_optimal<32, 0x1EDC6F41, ~0U, ~0U, true, true>>},
     {"x-amz-checksum-crc64nvme",
      crc_of<boost::crc_optimal<64, 0xAD93D23594C93659, ~0ULL, ~0ULL, true, true>>},
     {"x-amz-checksum-sha1",
      digest_of<SHA1_CTX, SHA1_DIGEST_LENGTH, SHA1Init, SHA1Update, SHA1Final>},
     {"x-amz-checksum-sha256", kSha256}});

S3Refusal incomplete_body() {
  return {400, "IncompleteBody", "The aws-chunked body is cut short."};
}

/// Takes a line from the front of `rest`.
std::string_view take_line(std::string_view& rest) {
  const std::size_t end = std::min(rest.find("\r\n"), rest.size());
  const std::string_view line = rest.substr(0, end);
  rest.remove_prefix(std::min(end + 2, rest.size()));
  return line;
}

}  // namespace

// A chunk is "SIZE[;chunk-signature=...]", a line break, the bytes, and another.
void unframe_body(ReceivedRequest& request) {
  if (!request.header("x-amz-content-sha256").value_or("").starts_with("STREAMING-")) return;
  std::string body;
  std::string_view rest = request.body;
  for (std::size_t size = 1; size > 0;) {
    const std::string_view line = take_line(rest);
    if (std::from_chars(line.begin(), line.end(), size, 16).ec != std::errc{} || size > rest.size())
      throw incomplete_body();
    body += rest.substr(0, size);
    rest.remove_prefix(size);
    if (size > 0 && !take_line(rest).empty()) throw incomplete_body();
  }
  while (!rest.empty()) {
    const std::string_view line = take_line(rest);
    if (const auto colon = line.find(':'); colon != std::string_view::npos) {
      const std::string_view value = line.substr(colon + 1);
      request.headers[model::lower_case(line.substr(0, colon))] =
          model::trimmed(value.substr(0, value.find('\n')));
    }
  }
  const auto length = request.header("x-amz-decoded-content-length");
  if (length && *length != std::to_string(body.size())) throw incomplete_body();
  request.body = std::move(body);
}

void verify_body(const ReceivedRequest& request) {
  const auto bad_digest = [](std::string_view header) {
    return S3Refusal{400, "BadDigest", fmt::format("The body does not match its {}.", header)};
  };
  if (const auto md5 = request.header("content-md5"); md5 && *md5 != content_md5(request.body))
    throw bad_digest("Content-MD5");
  if (const std::string stated = request.header("x-amz-content-sha256").value_or("");
      stated.size() == std::size_t{2} * SHA256_DIGEST_LENGTH &&
      model::lower_case(stated) != boost::algorithm::hex_lower(kSha256(request.body)))
    throw S3Refusal{400, "XAmzContentSHA256Mismatch", "The body does not match its SHA-256."};
  // The checksum of a completion is that of the object, and not of its list of parts.
  if (request.method == "POST" && request.parameter("uploadId")) return;
  for (const auto& [header, checksum_of] : kChecksums) {
    if (const auto stated = request.header(header);
        stated && *stated != to_base64(checksum_of(request.body)))
      throw bad_digest(header);
  }
}

std::vector<std::pair<std::string, std::string>> stated_checksums(const ReceivedRequest& request) {
  std::vector<std::pair<std::string, std::string>> stated;
  for (const Checksum& checksum : kChecksums) {
    if (const auto value = request.header(checksum.header))
      stated.emplace_back(checksum.header, *value);
  }
  return stated;
}

}  // namespace revenant::scenarios
