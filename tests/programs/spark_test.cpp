// A whole PySpark job. A session takes some ten seconds to start, so CI starts one.

#include <fmt/format.h>

#include "tests/programs/spark_rig.h"

namespace revenant::testing {
namespace {

using nlohmann::json;
using SparkJobSweeps = SparkRig;

TEST_F(SparkJobSweeps, OneErrorLosesBothPartitionsAfterATaskWasRunAgain) {
  json error = fault_at("error-before", "driver", "hdfs.rename", "request");
  error["at"]["ordinal"] = 3;
  const Finished run = replay_shipped(
      "spark-overwrite.json",
      {fault_at("crash", "stage 1 / task 0 / attempt 0", "hdfs.close", "reply"), error});
  EXPECT_EQ(run.status, 1) << run.out << run.err;
  EXPECT_THAT(
      run.out,
      AllOf(
          StartsWith(
              R"(✗ durable: the job failed, and readers have lost 1 old row (day=mon {"id":100}); no new rows)"),
          HasSubstr("runs stage 1 / task 0 / attempt 1"), HasSubstr("discards 2 files")));
}

class SparkJobLongSweeps : public SparkRig {
 protected:
  [[nodiscard]] Finished search(std::vector<std::string> words) const {
    words.insert(words.begin(),
                 {"explore", shipped("programs/spark-overwrite.json"), "--no-shrink"});
    return program.run(words);
  }

  /// `line` is the body of a script that has `spark` and `table`.
  [[nodiscard]] std::string with_script(const std::string& line) {
    program.folder.write("job.py",
                         "import sys\nfrom pyspark.sql import SparkSession\nspark, table = "
                         "SparkSession.builder.getOrCreate(), sys.argv[1]\n" +
                             line);
    return "--set=committer.pyspark=" + program.folder.path("job.py");
  }
};

TEST_F(SparkJobLongSweeps, ExploreFindsTheLossUnscripted) {
  const Finished run = search({"--set=faults.kinds=error-before"});
  EXPECT_EQ(run.status, 1) << run.out << run.err;
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("no new rows are in their place"), HasSubstr("discards 2 files")));
}

TEST_F(SparkJobLongSweeps, TheStarterFindsTheLoss) {
  ASSERT_EQ(program.run({"init", "spark"}).status, 0);
  const Finished run = program.run({"explore", "spark.json", "--no-shrink"});
  EXPECT_EQ(run.status, 1) << run.out << run.err;
  EXPECT_THAT(run.out, HasSubstr("✗ durable"));
}

TEST_F(SparkJobLongSweeps, TheSameJobOutlivesWhatItsClientRetries) {
  const Finished run =
      search({R"(--set=faults.kinds=["error-before", "error-after", "lost-reply"])",
              "--set=knobs.store.tries=5"});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(SparkJobLongSweeps, AScriptsOwnHadoopSettingsCount) {
  const std::string append =
      "spark.range(2, numPartitions=2).selectExpr('id', \"'mon' AS "
      "day\").write.mode('append').partitionBy('day').parquet(table)\n";
  const std::string v2 =
      "from pyspark import SparkConf, SparkContext\n"
      "v2 = 'spark.hadoop.mapreduce.fileoutputcommitter.algorithm.version', '2'\n";
  const std::vector<std::string> words{"--set=faults.kinds=crash", "--set=check=no-zombie"};
  EXPECT_EQ(search({words[0], words[1], with_script(append)}).status, 0);
  for (const char* way : {"SparkSession.builder.config(*v2).getOrCreate()\n",
                          "spark = SparkSession(SparkContext.getOrCreate(SparkConf().set(*v2)))\n",
                          "spark = SparkSession(SparkContext(conf=SparkConf().set(*v2)))\n",
                          "SparkContext.setSystemProperty(*v2)\n"}) {
    const Finished run =
        search({words[0], words[1], with_script(fmt::format("{}{}{}", v2, way, append))});
    EXPECT_THAT(run.out, HasSubstr("✗ no-zombie")) << way;
  }
}

// HDFS moves a folder into one that exists, and Spark's reader does not look for rows there.
TEST_F(SparkJobLongSweeps, RowsInAFolderThatSparkSkipsAreMissing) {
  const Finished run = search(
      {"--set=faults.kinds=error-before", "--set=check=rows", with_script(R"(import contextlib
spark.range(1, numPartitions=1).write.parquet(table + '_new')
path = spark._jvm.org.apache.hadoop.fs.Path
files = path(table).getFileSystem(spark._jsc.hadoopConfiguration())
assert files.delete(path(table), True) and files.mkdirs(path(table))
with contextlib.suppress(Exception): files.delete(path(table), True)
assert files.rename(path(table + '_new'), path(table)))")});
  EXPECT_THAT(run.out,
              HasSubstr(R"(✗ rows: the job succeeded, and readers miss 1 row ({"id":0}))"));
}

// The first task's file has only the header.
TEST_F(SparkJobLongSweeps, ACsvHeaderIsNoRowAndABackOffIsNoHang) {
  const Finished run =
      search({"--set=faults.kinds=error-before", "--set=check=settles", with_script(R"(import time
time.sleep(3600)
rows = spark.range(2, numPartitions=2).filter('id = 1')
rows.write.mode('overwrite').option('Header', True).csv(table))")});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(SparkJobLongSweeps, APartitionMayBeNullAndHaveAnyName) {
  for (const std::string format : {"json", "parquet"}) {
    const Finished run = program.run(
        {"run", shipped("programs/spark-overwrite.json"), "--seeds=1", "--set=faults=none",
         "--set=check=rows",
         "--set=committer.settings.spark.sql.sources.partitionOverwriteMode=static",
         with_script("spark.sql(\"SELECT 1 AS id, string(NULL) AS value, 'a b%/é' AS city\")"
                     ".write.mode('overwrite').partitionBy('value', 'city')." +
                     format + "(table)")});
    EXPECT_EQ(run.status, 0) << run.out << run.err;
  }
}

TEST_F(SparkJobLongSweeps, NothingOfOneScriptReachesTheNext) {
  program.folder.write(
      "marks.py",
      "from pyspark.sql import SparkSession\nSparkSession.builder.config('spark.hadoop.mark', "
      "'yes').getOrCreate()\n");
  const Finished run = program.run({"run", shipped("programs/spark-overwrite.json"), "--seeds=2",
                                    "--jobs=1", "--set=faults=none", with_script(R"(import marks
assert spark._jsc.hadoopConfiguration().get('mark') == 'yes' and spark.conf.get('seen', 'no') == 'no'
spark.conf.set('seen', 'yes')
import os
assert 'HADOOP_CONF_DIR' not in os.environ
os.environ['HADOOP_CONF_DIR'] = '.'
spark.range(1).createGlobalTempView('once')
spark.sql("CREATE FUNCTION once AS 'java.lang.String'")
spark.sql(f"CREATE DATABASE once LOCATION '{table}_once'")
spark.range(1).write.saveAsTable('once.managed')
spark.range(1).write.mode('append').parquet(table + '/day=tue'))")});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(run.out, HasSubstr("the script sets HADOOP_CONF_DIR"));
}

TEST_F(SparkJobLongSweeps, AScriptThatCannotBeJudgedIsNotConvicted) {
  const std::string write = ".write.mode('append').parquet(table + '/day=tue')\n";
  for (const auto& [line, reason] : std::map<std::string, std::string>{
           {"spark.range(1).selectExpr('uuid()')" + write, "writes other rows each time"},
           {"spark.sql(\"SELECT 'x' AS id\")" + write, "DATA_TYPE_MISMATCH"},
           {"spark.range(1).write.parquet(table + '/city=rome')", "CONFLICTING_PARTITION_COLUMN"},
           {"path = spark._jvm.org.apache.hadoop.fs.Path(table)\n"
            "path.getFileSystem(spark._jsc.hadoopConfiguration()).delete(path, True)\n"
            "spark.range(1).write.parquet(table + '/tue')",
            "a reader of the table skips"},
           {"spark.range(1).write.mode('overwrite').xml(table, rowTag='row')", "XML files"},
           {"for _ in range(2): spark.range(1)" + write, "more than once"},
           {"spark.read.parquet(table).count()", "changes no row"},
           {"spark.rang(1)", "AttributeError"}}) {
    const Finished run = search({with_script(line)});
    EXPECT_EQ(run.status, 3) << run.out << run.err;
    EXPECT_THAT(run.out, HasSubstr(reason));
  }
}

}  // namespace
}  // namespace revenant::testing
