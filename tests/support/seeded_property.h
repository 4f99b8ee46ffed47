#pragma once

#include <string>
#include <unordered_map>

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

namespace revenant::testing {

/// Checks a RapidCheck property on the same inputs every time.
template <class Property>
void check_property(int cases, const Property& property) {
  rc::detail::TestParams parameters;
  parameters.seed = 20'240'101;
  parameters.maxSuccess = cases;
  rc::detail::TestListenerAdapter silent;
  // Without this argument RapidCheck draws and prints a seed that it does not use.
  const std::unordered_map<std::string, rc::detail::Reproduce> no_replays;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters,
                                                silent, no_replays);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

}  // namespace revenant::testing
