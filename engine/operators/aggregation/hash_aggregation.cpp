#include "engine/operators/aggregation/aggregation.h"

namespace revenant::engine {
namespace {

class HashAggregation final : public AggregationOperator {
 public:
  HashAggregation(const Aggregation& aggregation, const model::Schema& input,
                  const OperatorContext& context, PageSink& next)
      : AggregationOperator(aggregation, context, next),
        table_(fields_at(input, step.keys)),
        groups_(1) {
    if (step.keys.empty() && context.is_first_unit &&
        aggregation.phase != Aggregation::Phase::partial)
      table_.assign({}, 0, groups_);
  }

  Fallible<> add(const model::Page& page) override {
    groups_.resize(page.rows);
    table_.assign(columns_at(page, step.keys), 0, groups_);
    states.add(page, 0, groups_, table_.size());
    return account();
  }

 private:
  model::Page drain_keys() override {
    model::Page keys = table_.keys();
    table_.clear();
    return keys;
  }

  [[nodiscard]] std::size_t key_bytes() const override { return table_.bytes(); }

  GroupTable table_;
  std::vector<GroupIndex> groups_;
};

}  // namespace

std::unique_ptr<PageSink> make_hash_aggregation(const Aggregation& aggregation,
                                                const model::Schema& input,
                                                const OperatorContext& context, PageSink& next) {
  return std::make_unique<HashAggregation>(aggregation, input, context, next);
}

}  // namespace revenant::engine
