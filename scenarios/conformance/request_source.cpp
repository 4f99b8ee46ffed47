// The keys of a sequence, and its requests on whole objects.

#include "scenarios/conformance/request_source.h"

#include <array>

#include "sim/storage/core/knobs.h"

namespace revenant::scenarios::conformance {
namespace {

constexpr std::array kPlainKeys{
    "a",       "b-x",   "b/1",    "b/2",       "b/c/3",     "d/e/f",   "d/g",
    "Z",       "p=1/f", "p=2/f",  "two words", "sp ace/f",  "100%",    "%2F/f",
    "1+1/a+b", "é/ü",   "日本語", "q?a&b#c",   "<x>'y'\"z", "_t/.hid", "~(a),b;c:*"};

bool is_outlandish(const std::string& key) {
  return key.size() > 255 || key.find("//") != std::string::npos;
}

}  // namespace

RequestSource::RequestSource(sim::Random random, const Ledger& ledger)
    : random_(random), ledger_(ledger) {
  for (auto count = random_.between(3, 8); count > 0; --count)
    keys_.emplace_back(random_.pick(kPlainKeys));
  // Servers depart from AWS on these, which ends a sequence, so only a few have them.
  switch (random_.below(24)) {
    case 0: keys_.insert(keys_.end(), {"f", "f/c"}); break;
    case 1: keys_.emplace_back("x//y"); break;
    case 2: keys_.emplace_back(300, 'n'); break;
    default: break;
  }
  upload_keys_.assign(keys_.end() - 3, keys_.end());
  if (random_.percent(15)) keys_.insert(keys_.end(), {"m/", "m/0/", "m/0/f"});
  if (random_.percent(15)) {
    const auto least = static_cast<std::size_t>(sim::store_knobs::part_size.standard);
    const sim::Bytes large(std::string(small_body().view()) + std::string(least, 'x'));
    large_bodies_ = {large.slice(0, least - 1), large.slice(0, least), large.slice(0, least),
                     large};
  }
}

AnyRequest RequestSource::next() {
  using Draw = AnyRequest (RequestSource::*)();
  static constexpr std::array<std::pair<Draw, std::uint64_t>, 12> kPercentages{
      {{&RequestSource::put, 17},
       {&RequestSource::get, 11},
       {&RequestSource::head, 5},
       {&RequestSource::remove, 5},
       {&RequestSource::remove_batch, 3},
       {&RequestSource::copy, 8},
       {&RequestSource::list, 10},
       {&RequestSource::create_upload, 4},
       {&RequestSource::upload_part, 17},
       {&RequestSource::complete_upload, 12},
       {&RequestSource::abort_upload, 4},
       {&RequestSource::list_uploads, 4}}};
  std::uint64_t roll = random_.below(100);
  const auto* chosen = kPercentages.begin();
  for (; roll >= chosen->second; ++chosen) roll -= chosen->second;
  return (this->*chosen->first)();
}

AnyRequest RequestSource::put() {
  if (random_.percent(1)) return s3::PutObject{{std::string(s3::kLongestKey + 1, 'k')}, {}};
  s3::PutObject request{{any_key()}, {}};
  if (!request.key.ends_with('/')) request.body = small_body();
  request.condition = condition_for(request.key);
  return request;
}

AnyRequest RequestSource::get() {
  s3::GetObject request{{likely_key()}};
  if (random_.percent(25)) request.if_match = etag_for(request.key);
  const auto found = ledger_.objects.find(request.key);
  const bool is_refused =
      request.if_match && found != ledger_.objects.end() && *request.if_match != found->second;
  if (!is_refused && random_.percent(50)) {
    const std::size_t offset = random_.below(24);
    request.range = {offset, 1 + random_.below(40)};
    // This range crosses from a first part into the second.
    if (!large_bodies_.empty() && random_.percent(50))
      request.range->offset = large_bodies_.front().size() - offset;
  }
  return request;
}

AnyRequest RequestSource::head() { return s3::HeadObject{{likely_key()}}; }

AnyRequest RequestSource::remove() {
  s3::DeleteObject request{{likely_key()}};
  if (!is_outlandish(request.key) && random_.percent(30))
    request.if_match = random_.percent(25) ? s3::kAnyETag : etag_for(request.key);
  return request;
}

AnyRequest RequestSource::remove_batch() {
  s3::DeleteObjects request;
  if (random_.percent(5)) {
    for (auto left = sim::store_knobs::delete_batch.standard; left >= 0; --left)
      request.keys.push_back("absent-" + std::to_string(left));
    return request;
  }
  std::set<std::string> keys;
  for (auto count = random_.between(1, 4); count > 0; --count) keys.insert(any_key());
  request.keys.assign(keys.begin(), keys.end());
  const std::string& key = random_.pick(request.keys);
  if (ledger_.objects.contains(key) && random_.percent(40)) request.if_match[key] = etag_for(key);
  return request;
}

AnyRequest RequestSource::copy() {
  s3::CopyObject request{{any_key()}, {}};
  request.source = likely_key();
  if (request.key.ends_with('/') || request.source.ends_with('/')) return put();
  const bool has_source = ledger_.objects.contains(request.source);
  const bool is_onto_itself = request.source == request.key;
  if (has_source && !is_onto_itself) {
    request.condition = condition_for(request.key);
  } else if ((is_onto_itself && !has_source) || is_outlandish(request.key) ||
             is_outlandish(request.source)) {
    return put();
  }
  return request;
}

AnyRequest RequestSource::list() {
  s3::ListObjects request{prefix()};
  request.delimited = random_.percent(50);
  if (random_.percent(30)) {
    const std::string after = any_key();
    if (after.starts_with(request.prefix)) request.after = after;
  }
  return request;
}

std::string RequestSource::any_key() { return random_.pick(keys_); }

std::string RequestSource::likely_key() {
  if (ledger_.objects.empty() || random_.percent(20)) return any_key();
  const auto skipped = static_cast<std::ptrdiff_t>(random_.below(ledger_.objects.size()));
  return std::next(ledger_.objects.begin(), skipped)->first;
}

std::string RequestSource::prefix() {
  if (random_.percent(50)) return "";
  std::string key = any_key();
  if (random_.percent(60)) return key.substr(0, key.find('/') + 1);
  const bool can_be_cut = static_cast<unsigned char>(key.front()) < 0x80;
  return can_be_cut && random_.percent(50) ? key.substr(0, 1) : key;
}

sim::Bytes RequestSource::small_body() {
  std::string body(random_.percent(10) ? 0 : 1 + random_.below(48), '\0');
  for (char& byte : body) byte = static_cast<char>(random_.below(256));
  return sim::Bytes(std::move(body));
}

s3::ETag RequestSource::etag_for(const std::string& key) {
  const auto found = ledger_.objects.find(key);
  if (found != ledger_.objects.end() && random_.percent(65)) return found->second;
  return {std::string(32, '0')};
}

s3::Condition RequestSource::condition_for(const std::string& key) {
  if (random_.percent(15)) return {.if_absent = true};
  if (random_.percent(ledger_.objects.contains(key) ? 25 : 2)) return {.if_match = etag_for(key)};
  return {};
}

}  // namespace revenant::scenarios::conformance
