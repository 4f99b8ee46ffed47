"""The job under test. It gets the table's address as its argument."""

import sys

from pyspark.sql import SparkSession

spark = SparkSession.builder.config("spark.sql.sources.partitionOverwriteMode", "dynamic").getOrCreate()
sales = spark.sql("VALUES (3L, 'oslo') AS sales (amount, city)")
sales.write.mode("overwrite").partitionBy("city").parquet(sys.argv[1])
