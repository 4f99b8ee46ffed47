#include "scenarios/experiments/matrix.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "faults/input/bad_input.h"
#include "properties/commit/step_judges.h"
#include "scenarios/campaign/case_files.h"
#include "scenarios/campaign/output_files.h"
#include "scenarios/campaign/run_files.h"
#include "scenarios/query/load/key_readers.h"
#include "scenarios/query/shrink/query_input.h"
#include "scenarios/runner/console.h"

namespace revenant::scenarios {
namespace {

using NameList = std::vector<std::string>;

bool has_word(const NameList& words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

/// Those of `valid` that `given` names, in their order; `usual` if it names none.
NameList filtered(std::string_view option, const NameList& given, const NameList& valid,
                  NameList usual) {
  for (const std::string& word : given) {
    if (!has_word(valid, word))
      throw faults::BadInput("{}: unknown name \"{}\"; {}", option, word,
                             faults::suggest_name(word, valid));
  }
  if (given.empty()) return usual;
  NameList kept = valid;
  std::erase_if(kept, [&](const std::string& word) { return !has_word(given, word); });
  return kept;
}

/// A key that a cell's label or verdict rests on must stay the matrix's own.
void refuse_own_keys(const NameList& assignments) {
  for (const std::string& assignment : assignments) {
    const std::string key = assignment.substr(0, assignment.find('='));
    const std::string group = key.substr(0, key.find('.'));
    if (has_word({"tables", "sql", "store", "faults", "check", "expect", "protocol"}, group) ||
        has_word({"committer", "committer.name", "committer.names", "committer.command", "policy",
                  "policy.name"},
                 key)) {
      throw faults::BadInput(
          "--set {:.80}: the matrix chooses this itself; it takes settings, knobs, "
          "cluster, and the options of a committer or policy",
          assignment);
    }
  }
}

/// The part of the matrix that a request asks for.
class Selection {
 public:
  Selection(const MatrixRequest& request, const Registry& registry) : given_(request) {
    NameList known;
    for (const engine::CommitterType& type : registry.committers) known.push_back(type.name);
    for (const std::string& name : given_.committers) {
      if (const std::string hint = other_name_of(name); !hint.empty() && !has_word(known, name))
        throw faults::BadInput("--committer: " + hint);
    }
    const NameList wanted = filtered("--committer", given_.committers, known, known);
    for (const engine::CommitterType& type : registry.committers) {
      if (has_word(wanted, type.name)) committers.push_back(&type);
    }
    const NameList all_stores(sim::kStoreNames.begin(), sim::kStoreNames.end());
    for (const std::string& store : filtered("--store", given_.stores, all_stores, all_stores))
      stores.push_back(
          static_cast<sim::StoreKind>(std::ranges::find(all_stores, store) - all_stores.begin()));
  }

  [[nodiscard]] NameList names_for(const engine::CommitterType& type) const {
    const NameList both{"equal", "unique"};
    const NameList names = filtered("--names", given_.names, both, both);
    return std::ranges::count(type.options, "names", &engine::CommitterOption::name) == 0
               ? NameList{"own"}
               : names;
  }

  /// Unless told otherwise: its usual policy, Spark's and MapReduce's.
  [[nodiscard]] std::vector<reports::Variant> variants_for(
      const engine::CommitterType& type) const {
    const NameList all(engine::kPolicyNames.begin(), engine::kPolicyNames.end());
    const NameList usual(all.begin() + (needs_permission(type.traits.usual_policy) ? 1 : 0),
                         all.end());
    std::vector<reports::Variant> variants;
    for (const std::string& policy : filtered("--policy", given_.policies, all, usual)) {
      for (const std::string& names : names_for(type)) variants.push_back({policy, names});
    }
    return variants;
  }

  std::vector<const engine::CommitterType*> committers;
  std::vector<sim::StoreKind> stores;

 private:
  const MatrixRequest& given_;
};

CellSearcher searcher_for(const MatrixRequest& request, const Registry& registry,
                          reports::Matrix& matrix) {
  return {[&](const faults::Json& scenario) {
            const ScenarioFile file("the matrix", faults::to_text(scenario), request.assignments);
            std::ignore = read_scenario({file.scenario(), {}, registry, {.keys_only = true}});
            return query_input(file, rows_of(file), request.out, registry);
          },
          [&](const std::string& stem, reports::Evidence& evidence) {
            try {
              CaseFolder{request}.save(evidence, model::escape_path_component(stem));
            } catch (const faults::BadInput& error) {
              if (matrix.unwritten.empty()) matrix.unwritten = error.what();
            }
          },
          request.sweep_options({}), request.triage_options()};
}

void refuse_incompatible(const CellSearcher& searcher, const Pairing& pairing,
                         const reports::Variant& variant) {
  try {
    std::ignore = searcher.load(scenario_for(Subject::new_table, pairing, variant));
  } catch (const faults::BadInput& error) {
    throw faults::BadInput(
        "{} (in the row of {} with the policy {}; --committer and --policy narrow the matrix)",
        error.what(), pairing.committer, variant.policy);
  }
}

void add_verdicts(const MatrixRequest& request, const Registry& registry,
                  const Selection& selection, reports::Matrix& matrix) {
  NameList properties;
  for (const properties::Property& property : registry.properties) {
    if (!property.needs_relations) properties.push_back(property.name);
  }
  const CellSearcher searcher = searcher_for(request, registry, matrix);
  std::vector<std::pair<Pairing, std::vector<reports::Variant>>> rows;
  for (const engine::CommitterType* type : selection.committers) {
    for (const sim::StoreKind store : selection.stores) {
      if (std::string misfit = incompatibility_of(*type, store); !misfit.empty()) {
        matrix.impossible.push_back(std::move(misfit));
        continue;
      }
      const Pairing pairing{type->name, std::string(sim::kStoreNames.at(sim::raw(store)))};
      // A `--set` that fits only some rows is refused before the first is run.
      for (const reports::Variant& variant :
           rows.emplace_back(pairing, selection.variants_for(*type)).second)
        refuse_incompatible(searcher, pairing, variant);
    }
  }
  if (rows.empty()) throw faults::BadInput(matrix.impossible.front());
  ProgressBar bar(rows.size(), std::nullopt);
  for (const auto& [pairing, variants] : rows) {
    bar.show_step(matrix.rows.size(), pairing.committer + " on " + pairing.store);
    const auto type =
        std::ranges::find(registry.committers, pairing.committer, &engine::CommitterType::name);
    add_matrix_row(searcher, pairing, *type, variants, properties, request.budget, matrix);
    if (InterruptTrap::is_triggered()) break;
    if (is_s3(sim::store_named(pairing.store)))
      matrix.rows.back().refused_because = type->traits.refused_on_s3_because;
  }
}

}  // namespace

reports::Matrix search_matrix(const MatrixRequest& request, const Registry& registry) {
  refuse_own_keys(request.assignments);
  const Selection selection(request, registry);
  check_writable(request.out);
  check_report_files(request.files);
  reports::Matrix matrix{.build = build_commit(),
                         .assignments = fmt::format("{}", fmt::join(request.assignments, " "))};
  const InterruptTrap trap;
  if (request.attributes) {
    Registry with_steps = registry;
    for (properties::Property& property : properties::step_properties())
      with_steps.properties.push_back(std::move(property));
    for (const engine::CommitterType* type : selection.committers)
      add_attributes(searcher_for(request, with_steps, matrix), type->name,
                     selection.names_for(*type), matrix);
  } else {
    add_verdicts(request, registry, selection, matrix);
  }
  matrix.interrupted = InterruptTrap::is_triggered();
  return matrix;
}

}  // namespace revenant::scenarios
