#include <algorithm>
#include <sstream>

#include <pugixml.hpp>

#include "reports/formats/ci_formats.h"
#include "reports/text/escaping.h"

namespace revenant::reports {
namespace {

void add_test_case(pugi::xml_node suite, const CheckGroup& group, const Check& check) {
  constexpr std::array kElements{"system-out", "skipped", "failure", "error"};
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("name") = well_formed(check.name).c_str();
  test.append_attribute("classname") = well_formed(group.name).c_str();
  const bool has_passed = check.result == Check::Result::passed;
  if (has_passed && check.details.empty()) return;
  pugi::xml_node result = test.append_child(kElements.at(sim::raw(check.result)));
  if (!has_passed) result.append_attribute("message") = well_formed(check.message).c_str();
  if (check.fails()) result.append_attribute("type") = well_formed(check.name).c_str();
  result.text() = well_formed(check.details).c_str();
}

}  // namespace

std::string junit_xml(std::span<const CheckGroup> groups) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  for (const CheckGroup& group : groups) {
    const auto count = [&](Check::Result result) {
      return std::ranges::count(group.checks, result, &Check::result);
    };
    pugi::xml_node suite = root.append_child("testsuite");
    suite.append_attribute("name") = well_formed(group.name).c_str();
    suite.append_attribute("tests") = group.checks.size();
    suite.append_attribute("failures") = count(Check::Result::failed);
    suite.append_attribute("errors") = count(Check::Result::broken);
    suite.append_attribute("skipped") = count(Check::Result::skipped);
    for (const Check& check : group.checks) add_test_case(suite, group, check);
    suite.append_child("system-out").text() = well_formed(group.effort).c_str();
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace revenant::reports
