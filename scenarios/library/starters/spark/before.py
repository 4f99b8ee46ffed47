"""Makes the table that job.py finds. It runs without faults."""

import sys

from pyspark.sql import SparkSession

sales = SparkSession.builder.getOrCreate().sql("VALUES (1L, 'oslo'), (2L, 'lima') AS sales (amount, city)")
sales.write.partitionBy("city").parquet(sys.argv[1])
