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
Words words_of(const SplitRead& fact) {
  return {word_of(fact.attempt), word_of(fact.split.path), fact.split.offset};
}
Words words_of(const MemoryPeak& fact) { return {word_of(fact.attempt), fact.bytes}; }
Words words_of(const SectionFact& fact) {
  return {number(fact.job), number(fact.section), number(fact.step)};
}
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
Words words_of(const RelationOpened& fact) {
  return {number(fact.job), word_of(fact.manifest->name), number(fact.manifest->relation.version)};
}
Words words_of(const JobEnded& fact) {
  return {number(fact.ending), word_of(fact.error), fact.statistics ? fact.statistics->rows : 0};
}

}  // namespace

JobId job_of(const Fact& fact) {
  return std::visit(
      [](const auto& each) {
        if constexpr (requires { each.job; }) {
          return each.job;
        } else if constexpr (requires { each.attempt; }) {
          return each.attempt.job;
        } else {
          return each.task.job;
        }
      },
      fact);
}

std::uint64_t fingerprint(const Fact& fact) {
  const Words words = std::visit([](const auto& each) { return words_of(each); }, fact);
  return XXH3_64bits_withSeed(words.data(), sizeof words, fact.index());
}

}  // namespace revenant::model
