"""A nightly job: two tasks write Monday's rows anew."""

import sys

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
monday = spark.range(1, 3, numPartitions=2).selectExpr("id", "'mon' AS day")
monday.write.mode("overwrite").partitionBy("day").parquet(sys.argv[1])
