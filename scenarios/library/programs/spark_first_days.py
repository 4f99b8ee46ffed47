"""Makes the table that spark_overwrite.py finds."""

import sys

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
days = spark.sql("VALUES (100L, 'mon'), (101L, 'sun') AS days (id, day)")
days.write.partitionBy("day").parquet(sys.argv[1])
