#pragma once

#include <cstdint>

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
  const auto result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters, silent);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

}  // namespace revenant::testing
