#include <algorithm>

#include "faults/input/bad_input.h"
#include "faults/workload/verdict.h"
#include "properties/built_in.h"
#include "properties/history/anomalies.h"
#include "scenarios/package/adapters.h"

namespace revenant::scenarios::package {
namespace {

/// A name goes into the names of files and into `--set`.
void require_fit_name(std::string_view what, const std::string& name) {
  constexpr std::string_view kLetters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
  if (name.empty() || name.size() > 64 || name.find_first_not_of(kLetters) != std::string::npos ||
      std::isalpha(static_cast<unsigned char>(name.front())) == 0)
    throw faults::BadInput(
        R"(the name of the {} "{}" must start with a letter, and have at most 64 letters, digits, "-" and "_")",
        what, name);
}

void require_of(std::string_view what, const std::string& name, bool holds,
                std::string_view otherwise) {
  if (!holds) throw faults::BadInput("the {} \"{}\" {}", what, name, otherwise);
}

void require_property_name(const std::string& name) {
  require_fit_name("property", name);
  require_of("property", name, !faults::Symptom::is_run_error(name) && name != properties::kLive,
             "has a name that is taken");
}

void require_whole(const Committer& committer) {
  require_of("committer", committer.name, committer.make_task && committer.make_job,
             "lacks a half");
  for (const auto& [option, values] : committer.traits.options) {
    require_fit_name("option", option);
    require_of("option", option, !values.empty(), "has no values");
    require_of("option", option,
               option != "name" && option != "names" && option != "command" && option != "conflict",
               "has a name that is taken");
  }
}

void require_whole(const Property& property) {
  require_property_name(property.name);
  require_of("property", property.name, property.name != properties::kCommitsOnce,
             "has a name that is taken");
  require_of("property", property.name, property.make_judge != nullptr, "has no judge");
}

void require_whole(const revenant::Protocol& protocol) {
  for (const std::string& property : protocol.properties) require_property_name(property);
  require_of("protocol", protocol.name, protocol.simulate != nullptr, "has nothing to simulate");
  require_of("protocol", protocol.name,
             protocol.longest_timeout >= std::chrono::milliseconds(10) &&
                 protocol.longest_timeout <= std::chrono::hours(24),
             "needs a longest_timeout from 10 ms to 24 h");
}

template <class Own, class Adapted>
void add_own(std::string_view what, const std::vector<Own>& own, std::vector<Adapted>& all) {
  for (const Own& each : own) {
    require_fit_name(what, each.name);
    require_of(what, each.name, std::ranges::count(all, each.name, &Adapted::name) == 0,
               "has a name that is taken");
    require_whole(each);
    all.push_back(adapt(each));
  }
}

}  // namespace

scenarios::Registry adapt(const revenant::Registry& own) {
  scenarios::Registry all = scenarios::Registry::built_in();
  add_own("committer", own.committers, all.committers);
  add_own("property", own.properties, all.properties);
  add_own("protocol", own.protocols, all.protocols);
  return all;
}

}  // namespace revenant::scenarios::package
