#include "model/protocol/facts.h"

#include <array>

#include <xxhash.h>

namespace revenant::model {
namespace {

using Words = std::array<std::uint64_t, 3>;

std::uint64_t word_of(const std::string& text) { return XXH3_64bits(text.data(), text.size()); }
std::uint64_t word_of(const AttemptId& id) { return Author{id.job, id}.pack(); }

Words words_of(const AttemptFact& fact) {
  return {word_of(fact.attempt), number(fact.step), number(fact.task.task)};
}
Words words_of(const SplitRead& fact) { return {word_of(fact.attempt), word_of(fact.path)}; }
Words words_of(const FileProduced& fact) { return {word_of(fact.attempt), fact.content_hash}; }
Words words_of(const CpuSpent& fact) {
  return {word_of(fact.attempt), static_cast<std::uint64_t>(fact.cpu.count())};
}
Words words_of(const TaskLost& fact) {
  return {number(fact.task.task), word_of(fact.worker), word_of(fact.reason)};
}
Words words_of(const CoordinatorStarted& fact) {
  return {number(fact.job), number(fact.job_attempt)};
}
Words words_of(const JobEnded& fact) {
  return {number(fact.ending), word_of(fact.error), fact.statistics ? fact.statistics->rows : 0};
}

}  // namespace

std::uint64_t fingerprint(const Fact& fact) {
  const Words words = std::visit([](const auto& each) { return words_of(each); }, fact);
  return XXH3_64bits_withSeed(words.data(), sizeof words, fact.index());
}

}  // namespace revenant::model
