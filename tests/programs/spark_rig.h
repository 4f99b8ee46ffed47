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

class SparkJobLongSweeps : public SparkRig {
 protected:
  [[nodiscard]] Finished search(std::vector<std::string> words) const {
    words.insert(words.begin(),
                 {"explore", shipped("programs/spark-overwrite.json"), "--no-shrink"});
    return program.run(words);
  }

  /// `line` is the body of a script that has `spark` and `table`.
  [[nodiscard]] std::string with_script(const std::string& line,
                                        const std::string& key = "pyspark") {
    program.folder.write(key + "_job.py",
                         "import sys\nfrom pyspark.sql import SparkSession\nspark, table = "
                         "SparkSession.builder.getOrCreate(), sys.argv[1]\n" +
                             line);
    return "--set=committer." + key + '=' + program.folder.path(key + "_job.py");
  }
};

}  // namespace revenant::testing
