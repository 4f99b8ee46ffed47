"""Prints the median seconds of a query on one thread of DuckDB, and the numbers in its one row.

The arguments are the statements that make its tables, and the query.
"""

import statistics
import sys
import time

import duckdb

database = duckdb.connect(config={"threads": 1})
database.execute(sys.argv[1])
times = []
for _ in range(15):
    start = time.perf_counter()
    row = database.execute(sys.argv[2]).fetchone()
    times.append(time.perf_counter() - start)
print(statistics.median(times), *row)
