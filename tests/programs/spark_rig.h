#pragma once

#include "tests/programs/program_rig.h"

namespace revenant::testing {

/// Points at the Spark, Hadoop and Java that ./dev has installed. Without them the test is skipped,
/// or fails in CI.
class SparkRig : public ProgramRig {
 protected:
  void SetUp() override { require_installed("spark"); }

  /// One run of a shipped scenario under `faults`, which is made twice to compare the digests.
  [[nodiscard]] Finished replay_shipped(const std::string& name,
                                        const std::vector<nlohmann::json>& faults,
                                        std::vector<std::string> more_words = {}) const {
    more_words.insert(more_words.begin(),
                      {"replay", shipped("programs/" + name), "--seed=1", "--allow-command",
                       "--set=faults=" + nlohmann::json(faults).dump()});
    return program.run(more_words);
  }

 private:
  ScopedVariable spark_{"SPARK_HOME",
                        source_path("build/spark/lib/python3.12/site-packages/pyspark")};
  ScopedVariable java_{"JAVA_HOME", source_path("build/spark/lib/jvm")};
  ScopedVariable path_{"PATH", source_path("build/spark/bin:") + std::getenv("PATH")};
};

}  // namespace revenant::testing
