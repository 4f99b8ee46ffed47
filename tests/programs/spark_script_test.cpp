// What a PySpark script finds in the warm session: its settings and its clock.

#include <fmt/format.h>

#include "tests/programs/spark_rig.h"

namespace revenant::testing {
namespace {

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

TEST_F(SparkJobLongSweeps, AContextKeepsItsSettingsForOneScript) {
  const Finished run = program.run(
      {"run", shipped("programs/spark-overwrite.json"), "--seeds=2", "--jobs=1",
       "--set=faults=none", with_script(R"(from pyspark import SparkConf, SparkContext, SQLContext
assert spark.sparkContext.getConf().get('spark.etl.day') is None
conf = SparkConf().set('spark.etl.day', 'tue').set('spark.sql.shuffle.partitions', '3')
context = SparkContext('local[*]', 'etl', None, ['helpers.zip'], None, 0, None, conf.set('spark.task.cpus', '2'))
sql = SQLContext.getOrCreate(context)
assert sql.getConf('spark.sql.shuffle.partitions') == '3' and sql.getConf('seen', 'no') == 'no'
sql.setConf('seen', 'yes')
sql.range(1).write.mode('append').parquet(table + '/day=' + context.getConf().get('spark.etl.day')))")});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(run.out, HasSubstr("the script sets spark.submit.pyFiles, spark.task.cpus, which"));
}

TEST_F(SparkJobLongSweeps, ABackOffPassesSimulatedTime) {
  nlohmann::json outage = fault_at("error-before", "driver", "hdfs.rename", "request");
  outage["at"]["ordinal"] = 2;
  outage["for"] = "30s";
  const auto with_back_off = [&](const std::string& wait, int patience) {
    return replay_shipped("spark-overwrite.json", {outage},
                          {with_script(fmt::format(R"(import threading, time
from concurrent.futures import ThreadPoolExecutor
def write():
    begun = time.monotonic()
    while True:
        try: return spark.sql("SELECT 9L AS id, 'mon' AS day").write.mode('overwrite').partitionBy('day').parquet(table)
        except Exception:
            if time.monotonic() - begun > {}: raise
            {}
ThreadPoolExecutor().submit(write).result())",
                                                   patience, wait))});
  };
  const Finished patient = with_back_off("time.sleep(7200)", 1000);
  EXPECT_EQ(patient.status, 0) << patient.out << patient.err;
  const Finished hasty = with_back_off("time.sleep(20)", 19);
  EXPECT_THAT(hasty.out, HasSubstr("✗ durable")) << hasty.err;
  const Finished real = with_back_off("threading.Event().wait(2); raise", 1000);
  EXPECT_EQ(real.status, 3) << real.out;
  EXPECT_THAT(real.out + real.err, HasSubstr("waited in real time"));
}

TEST_F(SparkJobLongSweeps, AUdfMaySleep) {
  const Finished run = program.run({"run", shipped("programs/spark-overwrite.json"), "--seeds=1",
                                    "--set=faults=none", "--set=check=rows",
                                    with_script(R"(from time import sleep, time
from pyspark.sql.functions import udf
slow = udf(lambda id: sleep(0.01) or int(time() > 0), 'long')
spark.range(1, numPartitions=1).select(slow('id').alias('id')).write.mode('append').parquet(table + '/day=tue'))")});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

}  // namespace
}  // namespace revenant::testing
