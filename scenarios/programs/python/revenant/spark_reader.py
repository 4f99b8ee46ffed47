"""Reads local copies of a table's files with Spark, for the judges. It is no API."""

from __future__ import annotations

import os
import re
from typing import Any
from urllib.parse import unquote

Form = dict[str, str]

MOST_ROWS_IN_A_FILE = 100_000


def format_of(files: list[str]) -> str:
    suffixes = {suffix for file in files for suffix in os.path.basename(file).split(".")[1:]}
    return next((each for each in ("parquet", "orc", "avro", "xml") if each in suffixes), "text")


def condition_of(error: Exception) -> str:
    """Spark's name for the error. Its message would have paths that differ from run to run."""
    named = re.search(r"\[([A-Z_.]{8,})\]", str(error))
    return named[1] if named else type(error).__name__


def is_header(line: str, headers: str) -> bool:
    """Whatever its separator and quotes are."""
    words = re.findall(r"\w+", line)
    return bool(words) and any(words == re.findall(r"\w+", header) for header in headers.splitlines())


def reader_of(spark: Any, kind: str) -> Any:
    """A job may be set to skip corrupt input, and the table's readers are not."""
    return spark.read.format(kind).option("ignoreCorruptFiles", False)


def read_file(spark: Any, step: Form) -> Form:
    """A row is its JSON in Parquet and ORC, and a line in any other file, but for a CSV header."""
    kind = format_of([step["file"]])
    if kind == "xml":
        return {"broken": "a table of XML files cannot be judged, since its rows are not its lines"}
    try:
        frame = reader_of(spark, kind).load("file://" + step["file"]).limit(MOST_ROWS_IN_A_FILE + 2)
        if kind != "text":
            frame = frame.selectExpr("to_json(struct(*))")
        rows = [row[0] for row in frame.collect()]
    except Exception as error:
        return {"unreadable": condition_of(error)}
    if rows and kind == "text" and is_header(rows[0], step["header_columns"]):
        del rows[0]
    if len(rows) > MOST_ROWS_IN_A_FILE:
        return {"broken": f"a file of the table has more than {MOST_ROWS_IN_A_FILE:,} rows, which is the limit"}
    return {"rows": "".join(row + "\n" for row in rows)}


def read_table(spark: Any, step: Form) -> Form:
    """Names the files that a reader of the whole folder takes, or why it fails, as when their types conflict."""
    kind = format_of([name for _, _, names in os.walk(step["folder"]) for name in names])
    # A partition may have the default name of a line's column.
    reader = reader_of(spark, "text").schema("`a line` STRING") if kind in ("text", "xml") else reader_of(spark, kind)
    try:
        frame = reader.load("file://" + step["folder"])
        # One task, so that the same file fails first every time.
        frame.coalesce(1).write.format("noop").mode("append").save()
    except Exception as error:
        # It fails so only if it has found no file.
        return {} if condition_of(error) == "UNABLE_TO_INFER_SCHEMA" else {"unreadable": condition_of(error)}
    listed = {os.path.basename(unquote(file)) for file in frame.inputFiles()}
    # Spark also lists the files at the top of a partitioned table, and reads only its partitions.
    in_partitions = listed - set(os.listdir(step["folder"]))
    return {"files": "".join(name + "\n" for name in sorted(in_partitions or listed))}
