#include "engine/operators/pipeline.h"

#include "engine/operators/aggregation/aggregation.h"
#include "engine/operators/sorter.h"
#include "engine/operators/vector_evaluator.h"

namespace revenant::engine {
namespace {

Fallible<> pass_on(const model::Project& step, const model::Page& page, PageSink& next) {
  return project(step.outputs, page).and_then([&](const model::Page& made) {
    return next.add(made);
  });
}

Fallible<> pass_on(const model::Filter& step, const model::Page& page, PageSink& next) {
  return rows_where(step.predicate, page).and_then([&](const std::vector<model::RowIndex>& kept) {
    return kept.size() == page.rows ? next.add(page) : next.add(page.select(kept));
  });
}

/// An operator that holds nothing between pages.
template <class Step>
class PageByPage final : public PageSink {
 public:
  PageByPage(const Step& step, PageSink& next) : step_(step), next_(next) {}

  Fallible<> add(const model::Page& page) override { return pass_on(step_, page, next_); }
  Fallible<> finish() override { return next_.finish(); }

 private:
  const Step& step_;
  PageSink& next_;
};

/// Lets one input of a union end without ending the union.
class UnionInput final : public PageSink {
 public:
  explicit UnionInput(PageSink& next) : next_(next) {}

  Fallible<> add(const model::Page& page) override { return next_.add(page); }
  Fallible<> finish() override { return {}; }

 private:
  PageSink& next_;
};

class Driver {
 public:
  Driver(const OperatorContext& context, Inputs& inputs) : context_(context), inputs_(inputs) {}

  Fallible<> run(const Operator& node, PageSink& output) {
    if (node.inputs.empty()) return pump(*inputs_.open(node), output);
    if (const auto* join = node.as<HashJoin>()) return run_join(*join, node, output);
    if (node.as<model::UnionAll>() == nullptr)
      return run(node.inputs.front(), *make_operator(node, output));
    UnionInput each(output);
    for (const Operator& input : node.inputs) {
      if (auto done = run(input, each); !done) return done;
    }
    return output.finish();
  }

 private:
  static Fallible<> pump(PageSource& source, PageSink& output) {
    for (;;) {
      const auto page = source.next();
      if (!page) return tl::unexpected(page.error());
      if (!*page) return output.finish();
      if (auto added = output.add(**page); !added) return added;
    }
  }

  Fallible<> run_join(const HashJoin& join, const Operator& node, PageSink& output) {
    const Inputs::Build build = [&] {
      auto table =
          std::make_shared<JoinTable>(join.step, node.inputs.back().schema, context_.memory);
      return run(node.inputs.back(), *table).map([&] { return SharedJoinTable(table); });
    };
    const auto table = join.shared_build ? inputs_.share(node, build) : build();
    if (!table) return tl::unexpected(table.error());
    return run(node.inputs.front(),
               *std::make_unique<JoinProbe>(join.step, node.inputs.front().schema, **table,
                                            context_, output));
  }

  std::unique_ptr<PageSink> make_operator(const Operator& node, PageSink& next) {
    if (const auto* filter = node.as<model::Filter>())
      return std::make_unique<PageByPage<model::Filter>>(*filter, next);
    if (const auto* projection = node.as<model::Project>())
      return std::make_unique<PageByPage<model::Project>>(*projection, next);
    if (const auto* sort = node.as<Sort>())
      return std::make_unique<Sorter>(sort->keys, node.schema, context_, next);
    const auto& aggregation = std::get<Aggregation>(node.step);
    const auto make =
        aggregation.pre_grouped.empty() ? make_hash_aggregation : make_segmented_aggregation;
    return make(aggregation, node.inputs.front().schema, context_, next);
  }

  const OperatorContext& context_;
  Inputs& inputs_;
};

}  // namespace

Fallible<> run_operators(const Operator& root, const OperatorContext& context, Inputs& inputs,
                         PageSink& output) {
  return Driver(context, inputs).run(root, output);
}

}  // namespace revenant::engine
