#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "faults/input/bad_input.h"
#include "properties/commit/step_judges.h"
#include "reports/formats/matrix_formats.h"
#include "reports/html/overview_pages.h"
#include "reports/text/terminal_text.h"
#include "scenarios/cli/case_files.h"
#include "scenarios/cli/option_values.h"
#include "scenarios/cli/publishing.h"
#include "scenarios/cli/run_files.h"
#include "scenarios/experiments/attributes.h"
#include "scenarios/experiments/verdict_matrix.h"
#include "scenarios/query/load/commit_reader.h"
#include "scenarios/query/shrink/query_input.h"
#include "scenarios/runner/console.h"
#include "scenarios/runner/output_files.h"

namespace revenant::scenarios {
namespace {

using NameList = std::vector<std::string>;

bool has_word(const NameList& words, std::string_view word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// Those of `valid` that `given` names, in their order; `usual` if it names none.
NameList filtered(std::string_view option, const NameList& given, const NameList& valid,
                  NameList usual) {
  for (const std::string& word : given) {
    if (!has_word(valid, word))
      throw faults::BadInput(fmt::format("{}: unknown name \"{}\"; {}", option, word,
                                         faults::suggest_name(word, valid)));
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
          fmt::format("--set {:.80}: the matrix chooses this itself; it takes settings, knobs, "
                      "cluster, and the options of a committer or policy",
                      assignment));
    }
  }
}

/// The part of the matrix that a command line asks for.
class Selection {
 public:
  Selection(const Arguments& arguments, const Registry& registry) : given_(arguments.matrix) {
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
    for (const std::string& store : filtered("--store", given_.stores, all_stores, all_stores)) {
      stores.push_back(static_cast<sim::StoreKind>(
          std::find(all_stores.begin(), all_stores.end(), store) - all_stores.begin()));
    }
  }

  [[nodiscard]] NameList names_for(const engine::CommitterType& type) const {
    const NameList both{"equal", "unique"};
    const NameList names = filtered("--names", given_.names, both, both);
    return std::any_of(type.options.begin(), type.options.end(),
                       [](const engine::CommitterOption& each) { return each.name == "names"; })
               ? names
               : NameList{"own"};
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
  const MatrixArguments& given_;
};

Lab lab_for(const Arguments& arguments, const Registry& registry, reports::Matrix& matrix) {
  return {[&](const faults::Json& scenario) {
            const ScenarioFile file("the matrix", faults::to_text(scenario), arguments.assignments);
            std::ignore = read_regime(file.scenario(), registry);
            return query_input(file, rows_of(file), arguments.out, registry);
          },
          [&](const std::string& stem, reports::Evidence& evidence) {
            try {
              save_evidence(evidence, model::escape_path_component(stem), false, arguments);
            } catch (const faults::BadInput& error) {
              if (matrix.unwritten.empty()) matrix.unwritten = error.what();
            }
          },
          parse_pace(arguments, {}), parse_pursuit(arguments)};
}

void refuse_misfit(const Lab& lab, const Pairing& pairing, const reports::Variant& variant) {
  try {
    std::ignore = lab.load(scenario_for(Subject::new_table, pairing, variant));
  } catch (const faults::BadInput& error) {
    throw faults::BadInput(fmt::format(
        "{} (in the row of {} with the policy {}; --committer and --policy narrow the matrix)",
        error.what(), pairing.committer, variant.policy));
  }
}

void add_verdicts(const Arguments& arguments, const Registry& registry, const Selection& selection,
                  reports::Matrix& matrix) {
  MatrixBudget budget{.depth = parse_number("--faults", arguments.faults, 0, 2)};
  if (arguments.seeds) budget.seeds = parse_number("--seeds", *arguments.seeds, 1, UINT32_MAX);
  NameList properties;
  for (const properties::Property& property : registry.properties) {
    if (!property.needs_relations) properties.push_back(property.name);
  }
  const Lab lab = lab_for(arguments, registry, matrix);
  std::vector<std::pair<Pairing, std::vector<reports::Variant>>> rows;
  for (const engine::CommitterType* type : selection.committers) {
    for (const sim::StoreKind store : selection.stores) {
      if (std::string misfit = misfit_of(*type, store); !misfit.empty()) {
        matrix.impossible.push_back(std::move(misfit));
        continue;
      }
      const Pairing pairing{type->name, std::string(sim::kStoreNames.at(sim::raw(store)))};
      // A `--set` that fits only some rows is refused before the first is run.
      for (const reports::Variant& variant :
           rows.emplace_back(pairing, selection.variants_for(*type)).second)
        refuse_misfit(lab, pairing, variant);
    }
  }
  if (rows.empty()) throw faults::BadInput(matrix.impossible.front());
  ProgressBar bar(rows.size(), std::nullopt);
  for (const auto& [pairing, variants] : rows) {
    bar.show_step(matrix.rows.size(), pairing.committer + " on " + pairing.store);
    add_matrix_row(lab, pairing, variants, properties, budget, matrix);
    if (InterruptTrap::sprung()) break;
    const auto type =
        std::find_if(registry.committers.begin(), registry.committers.end(),
                     [&name = pairing.committer](const auto& each) { return each.name == name; });
    if (pairing.store.starts_with("s3"))
      matrix.rows.back().refused_because = type->traits.refused_on_s3_because;
  }
}

}  // namespace

CommandResult matrix_command(const Arguments& arguments, const Registry& registry) {
  refuse_own_keys(arguments.assignments);
  const Selection selection(arguments, registry);
  check_writable(arguments.out);
  check_report_files(arguments);
  reports::Matrix matrix{.build = build_commit()};
  const InterruptTrap trap;
  if (arguments.matrix.attributes) {
    Registry with_steps = registry;
    for (properties::Property& property : properties::step_properties())
      with_steps.properties.push_back(std::move(property));
    for (const engine::CommitterType* type : selection.committers)
      add_attributes(lab_for(arguments, with_steps, matrix), type->name, selection.names_for(*type),
                     matrix);
  } else {
    add_verdicts(arguments, registry, selection, matrix);
  }
  matrix.interrupted = InterruptTrap::sprung();
  CommandResult result{
      arguments.matrix.markdown ? reports::matrix_markdown(matrix) : reports::matrix_text(matrix),
      matrix.exit_status()};
  if (arguments.json) result.output = reports::matrix_json(matrix);
  if (!matrix.unwritten.empty())
    result.aside = "revenant: " + reports::printable(matrix.unwritten) + '\n';
  if (arguments.html)
    write_report_file(*arguments.html, outputs::page, reports::matrix_page(matrix, *arguments.html),
                      result);
  return result;
}

}  // namespace revenant::scenarios
