"""Gives a script's settings to the Spark session that is running already. It is no API."""

from __future__ import annotations

import inspect
import os
from typing import Any

HADOOP = "spark.hadoop."
HARMLESS = ("spark.app.name", "spark.master", "spark.ui.")
UNDECLARED = ("spark.executorEnv.", "spark.local.dir")
READ_AT_LAUNCH = ("PYSPARK_SUBMIT_ARGS", "SPARK_CONF_DIR", "HADOOP_CONF_DIR")


class ScriptSettings:
    """A running session would ignore Hadoop's settings, and so test another committer than is meant."""

    def __init__(self, root: Any) -> None:
        from pyspark import SparkContext
        from pyspark.sql import SparkSession

        self.root = root
        self.first = root.sparkContext.getConf()
        self.environment = dict(os.environ)
        self.fixed: set[str] = set()
        self.end_script()
        get_or_create = SparkSession.Builder.getOrCreate
        context_parameters = inspect.signature(SparkContext.__init__)

        def get_session(builder: Any) -> Any:
            self.take(builder._options)
            return get_or_create(builder)

        def get_context(*words: Any, **named: Any) -> Any:
            given = context_parameters.bind(*words, **named).arguments
            if given.get("pyFiles"):
                self.fixed.add("spark.submit.pyFiles")
            self.fixed.update("spark.executorEnv." + name for name in given.get("environment") or {})
            if given.get("conf") is not None:
                SparkSession.builder.config(conf=given["conf"]).getOrCreate()
            return root.sparkContext

        SparkSession.Builder.getOrCreate = get_session
        SparkContext.getOrCreate = staticmethod(lambda conf=None: get_context(SparkContext, conf=conf))
        SparkContext.__new__ = get_context
        SparkContext.__init__ = lambda *_, **__: None
        SparkContext.setSystemProperty = staticmethod(lambda *pair: SparkSession.builder.config(*pair).getOrCreate())

    def take(self, options: dict[str, Any]) -> None:
        """Leaves in `options` those that a session takes as it runs."""
        for key, value in list(options.items()):
            self.root.sparkContext._conf.set(key, str(value))
            if key.startswith(HADOOP):
                self.root._jsc.hadoopConfiguration().set(key.removeprefix(HADOOP), str(options.pop(key)))
            elif key.startswith(HARMLESS):
                del options[key]
            elif self.is_read_at_start(key) and self.first.get(key) != str(value):
                self.fixed.add(key)

    def is_read_at_start(self, key: str) -> bool:
        """A name that Spark does not know is the script's own."""
        declared = self.root._jvm.org.apache.spark.internal.config.ConfigEntry.findEntry(key)
        return key.startswith(UNDECLARED) or (declared is not None and not self.root.conf.isModifiable(key))

    def end_script(self) -> list[str]:
        """Puts the environment and the context's settings back, and returns what the script has set without effect."""
        from pyspark import SparkConf

        ignored = [*self.fixed, *(name for name in READ_AT_LAUNCH if os.getenv(name) != self.environment.get(name))]
        self.fixed.clear()
        os.environ.clear()
        os.environ.update(self.environment)
        # A copy, from which a script can read its settings back.
        self.root.sparkContext._conf = SparkConf().setAll(self.first.getAll())
        return sorted(ignored)
