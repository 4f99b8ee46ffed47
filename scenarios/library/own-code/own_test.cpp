#include <revenant/gtest.h>

#include "own_code.h"

TEST(Receipts, KeepEveryProperty) {
  EXPECT_TRUE(
      revenant::holds({.scenario = OWN_FOLDER "/receipts.json", .seeds = 200}, own::registry()));
}

TEST(Bank, CreditsEachDepositOnce) {
  EXPECT_TRUE(revenant::holds({.scenario = R"({"protocol": "bank"})"}, own::registry()));
}

// To see a failure: own-tests --gtest_also_run_disabled_tests
TEST(Bank, DISABLED_NeedsNoReceipts) {
  EXPECT_TRUE(revenant::holds({.scenario = R"({"protocol": "careless-bank"})"}, own::registry()));
}
