#include "tests/properties/judges_rig.h"

namespace revenant::testing {
namespace {

/// The job was to replace the row 7, has removed it, and is about to be aborted.
class OverwriteJudges : public Judges {
 protected:
  OverwriteJudges() {
    files_before["t/old"] = file_of(7);
    obligation.replaced = {"t"};
    run_context.replacements = replacements_;
    by_coordinator(ChangeKind::removed, "t/old", 7);
  }

  void by_coordinator(ChangeKind kind, const std::string& path, std::int64_t value) {
    const sim::Stamp job{model::Author{kJob}.pack()};
    add(sim::StoreChange{kind, path, job, file_of(value), "", job});
  }

 private:
  std::vector<properties::Replacement> replacements_{{kJob, "t"}};
};

TEST_F(OverwriteJudges, ARollbackMayWriteTheOldRowsAnewUnderAnyName) {
  by_coordinator(ChangeKind::written, "t/restored", 7);
  end(Ending::aborted);
  EXPECT_THAT(broken(), Not(Contains(::testing::AnyOf("durable", "no-zombie", "abortable"))));
}

TEST_F(OverwriteJudges, OtherRowsUnderTheOldNameAreNoRollback) {
  by_coordinator(ChangeKind::written, "t/old", 8);
  end(Ending::aborted);
  EXPECT_THAT(broken(), ::testing::IsSupersetOf({"durable", "no-zombie", "abortable"}));
}

TEST_F(OverwriteJudges, NorAreTheOldRowsInAnotherPartition) {
  by_coordinator(ChangeKind::written, "t/day=mon/old", 7);
  end(Ending::aborted);
  EXPECT_THAT(broken(), Contains("durable"));
}

}  // namespace
}  // namespace revenant::testing
