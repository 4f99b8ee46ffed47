#include "scenarios/experiments/known_cases.h"

#include <sstream>
#include <string_view>

#include <nlohmann/json.hpp>

#include "faults/input/json_document.h"

namespace revenant::scenarios {

extern const std::string_view kKnownCases;

std::vector<KnownCase> known_cases_of(const Pairing& pairing) {
  std::vector<KnownCase> cases;
  std::istringstream lines{std::string(kKnownCases)};
  for (std::string line; std::getline(lines, line);) {
    const faults::Json known = faults::Json::parse(line);
    if (known.at("committer") == pairing.committer && known.at("store") == pairing.store)
      cases.push_back({known.at("cell"), known.at("case").dump()});
  }
  return cases;
}

}  // namespace revenant::scenarios
