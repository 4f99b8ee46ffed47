#pragma once

#include <memory>

#include "engine/operators/aggregation/call_states.h"
#include "engine/operators/core/operator_context.h"

namespace revenant::engine {

/// What every aggregation does. All that its constructor is given must outlive it.
class AggregationOperator : public PageSink {
 public:
  AggregationOperator(const Aggregation& aggregation, const OperatorContext& context,
                      PageSink& next)
      : step(aggregation.step),
        states(aggregation),
        context_(context),
        next_(next),
        // A partial aggregation only saves work, so it must not be what exhausts a worker.
        full_at_(aggregation.phase == Aggregation::Phase::partial
                     ? std::min(context.knobs.size(settings::partial_aggregation_memory),
                                context.memory.limit() / 8)
                     : SIZE_MAX),
        reservation_(context.memory, "an aggregation") {}

  Fallible<> finish() final {
    return flush().and_then([&] { return next_.finish(); });
  }

 protected:
  /// A row for each group with its keys, in the order they were first seen. Forgets the groups.
  [[nodiscard]] virtual model::Page drain_keys() = 0;
  [[nodiscard]] virtual std::size_t key_bytes() const = 0;

  /// Emits every group.
  [[nodiscard]] Fallible<> flush() {
    model::Page groups = drain_keys();
    if (groups.rows == 0) return {};
    return states.drain_into(groups)
        .and_then([&] { return context_.add_in_pages(groups, next_); })
        .and_then([&] { return reservation_.resize(0); });
  }

  /// Reserves what it holds. A partial aggregation that is full emits that instead.
  [[nodiscard]] Fallible<> account() {
    const std::size_t bytes = key_bytes() + states.bytes();
    return bytes >= full_at_ ? flush() : reservation_.resize(bytes);
  }

  const model::Aggregate& step;
  CallStates states;

 private:
  const OperatorContext& context_;
  PageSink& next_;
  std::size_t full_at_;
  Reservation reservation_;
};

/// Holds every group until its input ends. `input` is the schema of its pages.
[[nodiscard]] std::unique_ptr<PageSink> make_hash_aggregation(const Aggregation& aggregation,
                                                              const model::Schema& input,
                                                              const OperatorContext& context,
                                                              PageSink& next);

/// Emits groups as soon as their pre-grouped keys have passed, at most once for each page. If
/// all its keys are pre-grouped it streams: it hashes nothing, and keeps only the open group.
[[nodiscard]] std::unique_ptr<PageSink> make_segmented_aggregation(const Aggregation& aggregation,
                                                                   const model::Schema& input,
                                                                   const OperatorContext& context,
                                                                   PageSink& next);

/// `aggregation` with the bug `lose-deferred-tail`. `pre_grouped` must outlive it.
[[nodiscard]] std::unique_ptr<PageSink> losing_deferred_tails(std::unique_ptr<PageSink> aggregation,
                                                              const model::Channels& pre_grouped);

}  // namespace revenant::engine
