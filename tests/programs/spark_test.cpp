// A whole PySpark job. A session takes some ten seconds to start, so CI starts one.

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
rows = rows.selectExpr('id', '1 AS day').write.partitionBy('day').mode('overwrite')
rows.option('Header', True).option('extension', 'tsv').option('partitionOverwriteMode', 'static').csv(table))")});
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

TEST_F(SparkJobLongSweeps, AnAppendThatHidesTheOldRowsIsNotCleared) {
  const Finished run = search(
      {with_script("spark.range(1).write.parquet(table)", "before"),
       with_script(
           R"(spark.sql('SELECT 2L AS id, 1 AS day').write.mode('append').partitionBy('day').parquet(table)
assert [row.id for row in spark.read.parquet(table).collect()] == [2])")});
  EXPECT_EQ(run.status, 3) << run.out << run.err;
  EXPECT_THAT(run.out, HasSubstr("hides the old rows of"));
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
           {"import os; os.environ['HADOOP_CONF_DIR'] = '.'; spark.rang(1)",
            "Note that the script sets HADOOP_CONF_DIR"},
           {"import time\nwhile True: time.sleep(1)", "slept more than 1000 times"},
           {"spark.rang(1)", "AttributeError"}}) {
    const Finished run = search({with_script(line)});
    EXPECT_EQ(run.status, 3) << run.out << run.err;
    EXPECT_THAT(run.out, HasSubstr(reason));
  }
}

}  // namespace
}  // namespace revenant::testing
