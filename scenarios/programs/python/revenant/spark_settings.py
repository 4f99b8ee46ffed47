"""Gives a script's settings to the Spark session that is running already. It is no API."""

from __future__ import annotations

import os
from typing import Any

HADOOP = "spark.hadoop."
HARMLESS = ("spark.app.name", "spark.ui.", "spark.sql.warehouse.dir")
READ_AT_LAUNCH = ("PYSPARK_SUBMIT_ARGS", "SPARK_CONF_DIR", "HADOOP_CONF_DIR")


class ScriptSettings:
    """A running session would ignore Hadoop's settings, and so test another committer than is meant."""

    def __init__(self, root: Any) -> None:
        from pyspark import SparkContext
        from pyspark.sql import SparkSession

        self.root = root
        self.environment = dict(os.environ)
        self.fixed: set[str] = set()
        get_or_create = SparkSession.Builder.getOrCreate

        def get_session(builder: Any) -> Any:
            self.take(builder._options)
            return get_or_create(builder)

        def get_context(*_: Any, conf: Any = None, **__: Any) -> Any:
            if conf is not None:
                SparkSession.builder.config(conf=conf).getOrCreate()
            return root.sparkContext

        SparkSession.Builder.getOrCreate = get_session
        SparkContext.getOrCreate = staticmethod(lambda conf=None: get_context(conf=conf))
        SparkContext.__new__ = get_context
        SparkContext.__init__ = lambda *_, **__: None
        SparkContext.setSystemProperty = staticmethod(lambda *pair: SparkSession.builder.config(*pair).getOrCreate())

    def take(self, options: dict[str, Any]) -> None:
        for key in list(options):
            if key.startswith(HADOOP):
                self.root._jsc.hadoopConfiguration().set(key.removeprefix(HADOOP), str(options.pop(key)))
            elif key.startswith(HARMLESS):
                del options[key]
            elif key.startswith("spark.") and not self.root.conf.isModifiable(key):
                if self.root.sparkContext.getConf().get(key) != str(options[key]):
                    self.fixed.add(key)

    def end_script(self) -> list[str]:
        """Puts the environment back, and returns what the script has set without effect."""
        ignored = [*self.fixed, *(name for name in READ_AT_LAUNCH if os.getenv(name) != self.environment.get(name))]
        self.fixed.clear()
        os.environ.clear()
        os.environ.update(self.environment)
        return sorted(ignored)
