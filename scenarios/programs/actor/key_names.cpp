#include "scenarios/programs/actor/key_names.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <fmt/core.h>

#include "model/data/percent_encoding.h"

namespace revenant::scenarios {
namespace {

constexpr std::string_view kUuidForm = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kHexDigits = "0123456789abcdefABCDEF";
constexpr std::string_view kWordLetters =
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr std::string_view kKeptInNames = "/=+,:@!$&'()*;";

bool has_only(std::string_view text, std::string_view letters) {
  return text.find_first_not_of(letters) == std::string_view::npos;
}

bool starts_with_uuid(std::string_view text) {
  return text.size() >= kUuidForm.size() &&
         std::equal(kUuidForm.begin(), kUuidForm.end(), text.begin(), [](char form, char letter) {
           return form == '-' ? letter == '-' : kHexDigits.find(letter) != std::string_view::npos;
         });
}

bool looks_random(std::string_view word) {
  if (word.starts_with("0000") && has_only(word, kDigits)) return false;
  return word.size() >= (has_only(word, kHexDigits) ? 8 : 16);
}

}  // namespace

KeyNames::KeyNames(const std::string& pattern) {
  if (pattern.empty()) return;
  auto compiled = std::make_unique<regex_t>();
  if (const int error = regcomp(compiled.get(), pattern.c_str(), REG_EXTENDED); error != 0) {
    std::array<char, 100> reason{};
    regerror(error, compiled.get(), reason.data(), reason.size());
    throw std::invalid_argument(reason.data());
  }
  pattern_.reset(compiled.release(), [](regex_t* used) {
    regfree(used);
    delete used;
  });
}

std::string KeyNames::name(const std::string& key) {
  for (const auto& [start, length] : random_parts(key))
    numbers_.try_emplace(key.substr(start, length), numbers_.size() + 1);
  return shape(key);
}

std::string KeyNames::shape(const std::string& key) const {
  std::string text;
  std::size_t copied = 0;
  for (const auto& [start, length] : random_parts(key)) {
    const auto known = numbers_.find(key.substr(start, length));
    text += model::percent_encoded(key.substr(copied, start - copied), kKeptInNames);
    text += known == numbers_.end() ? "{}" : fmt::format("{{{}}}", known->second);
    copied = start + length;
  }
  return text + model::percent_encoded(key.substr(copied), kKeptInNames);
}

// "data/38/38ab…" repeats the hash's first digits, and ".../38/ab…" has split them off.
void KeyNames::take_in_fan_out(const std::string& key, Span& part) {
  constexpr std::size_t kLongestFolder = 4;
  constexpr std::size_t kShortestHash = 28;
  if (part.length < kShortestHash || !has_only(key.substr(part.start, part.length), kHexDigits))
    return;
  const std::string hash = key.substr(part.start, part.length);
  while (part.start > 2 && key[part.start - 1] == '/') {
    const std::size_t start = key.rfind('/', part.start - 2) + 1;
    const std::string folder = key.substr(start, part.start - 1 - start);
    const bool is_repeated = hash.substr(0, 2 * kLongestFolder).find(folder) != std::string::npos;
    const bool is_split_off = part.length % 8 != 0 && part.length == hash.size() &&
                              (part.length + folder.size()) % 8 == 0;
    if (folder.size() < 2 || folder.size() > kLongestFolder || !has_only(folder, kHexDigits) ||
        (!is_repeated && !is_split_off))
      return;
    part = {start, part.length + folder.size() + 1};
  }
}

std::vector<KeyNames::Span> KeyNames::random_parts(const std::string& key) const {
  std::vector<Span> parts;
  for (std::size_t at = 0; at < key.size();) {
    regmatch_t match{};
    const bool matches =
        pattern_ && regexec(pattern_.get(), &key[at], 1, &match, at == 0 ? 0 : REG_NOTBOL) == 0 &&
        match.rm_eo > match.rm_so;
    const std::size_t next_match =
        matches ? at + static_cast<std::size_t>(match.rm_so) : key.size();
    const std::string_view rest = std::string_view(key).substr(at, next_match - at);
    const std::string_view word = rest.substr(0, rest.find_first_not_of(kWordLetters));
    std::size_t length = looks_random(word) ? word.size() : 0;
    if (starts_with_uuid(rest)) length = kUuidForm.size();
    if (rest.empty()) length = static_cast<std::size_t>(match.rm_eo);
    if (length > 0) parts.push_back({at, length});
    at += std::max({length, word.size(), std::size_t{1}});
  }
  for (Span& part : parts) take_in_fan_out(key, part);
  return parts;
}

}  // namespace revenant::scenarios
