"""The warm local Spark session in which Revenant runs a user's scripts. Revenant starts it; it is no API.

Its arguments are the folder of the Java sources, and an empty folder for their classes.
"""

from __future__ import annotations

import os
import runpy
import site
import subprocess
import sys
import threading
import traceback
from typing import Callable
from urllib.parse import parse_qsl, quote, urlencode

from .spark_clock import ScriptClock
from .spark_reader import Form, read_file, read_table
from .spark_settings import HADOOP, ScriptSettings

NAME_NODE = "webhdfs://namenode:9870"
DEFAULTS = {
    # With a slot for every task, none races with a retry for one.
    "spark.master": "local[16,4]",
    "spark.default.parallelism": "2",
    "spark.sql.shuffle.partitions": "2",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.sql.artifact.isolation.enabled": "false",
    HADOOP + "fs.webhdfs.impl": "revenant.NativeLikeFileSystem",
    # A request waits in real time while others are served.
    HADOOP + "dfs.webhdfs.socket.read-timeout": "1d",
}


class Session:
    def __init__(self, sources: str, classes: str, load: Form) -> None:
        from pyspark import SparkContext
        from pyspark.find_spark_home import _find_spark_home
        from pyspark.sql import SparkSession

        javac = os.path.join(os.environ["JAVA_HOME"], "bin", "javac") if "JAVA_HOME" in os.environ else "javac"
        jars = os.path.join(_find_spark_home(), "jars", "*")
        words = ["-J-XX:TieredStopAtLevel=1", "-nowarn", "-proc:none", "-cp", jars, "-sourcepath", sources]
        own = [os.path.join(sources, "revenant", name + ".java") for name in ("SparkTasks", "CsvHeaders")]
        subprocess.run([javac, *words, "-d", classes, *own], check=True)

        os.environ["PYSPARK_PYTHON"] = sys.executable
        given = {key.removeprefix("setting."): value for key, value in load.items() if key.startswith("setting.")}
        settings = {**DEFAULTS, "spark.sql.warehouse.dir": os.path.join(os.environ["HOME"], "warehouse")}
        settings.update({key if key.startswith("spark.") else HADOOP + key: value for key, value in given.items()})
        class_path = "spark.driver.extraClassPath"
        settings[class_path] = ":".join(filter(None, [classes, settings.get(class_path)]))
        self.root = SparkSession.builder.config(map=settings).getOrCreate()
        self.java = self.root._jvm.revenant
        self.java.SparkTasks.labelRequests()
        self.headers = self.java.CsvHeaders()
        self.root._jsc.sc().addSparkListener(self.headers)
        self.first_hadoop = self.root._jvm.org.apache.hadoop.conf.Configuration(self.root._jsc.hadoopConfiguration())
        self.script: threading.Thread | None = None
        self.directory = os.getcwd()
        self.search_path = list(sys.path)
        self.first_modules = set(sys.modules)
        self.installed = (sys.prefix, sys.base_prefix, site.getusersitepackages(), _find_spark_home())

        SparkSession.stop = SparkContext.stop = lambda _: None
        self.settings = ScriptSettings(self.root)
        self.clock = ScriptClock()

    def end_run(self, _: Form) -> Form:
        """Its requests must fail by now."""
        self.clock.end_script()
        while self.script and self.script.is_alive():
            self.root.sparkContext.cancelAllJobs()
            self.script.join(0.05)
        self.java.SparkTasks.reset(self.root._jsparkSession, self.first_hadoop)
        return {}

    def begin_run(self, step: Form) -> Form:
        self.java.Endpoint.moveTo(int(step["port"]))
        return {}

    def wake(self, step: Form) -> Form:
        self.clock.wake(int(step["sleep"]))
        return {}

    def start(self, step: Form, reply: Callable[[str, Form], None]) -> None:
        """Runs a script on a thread of its own. Each of its sleeps is a further answer."""
        ticket = step["ticket"]
        self.clock.begin_script(lambda number, span: reply(f"{ticket}-sleep-{number}", {"sleeps": str(span)}))
        self.script = threading.Thread(target=lambda: reply(ticket, self.run(step)))
        self.script.start()

    def run(self, step: Form) -> Form:
        """Each script gets a session of its own, so that its settings and views go with it."""
        from pyspark.sql import SparkSession, SQLContext

        SQLContext._instantiatedContext = None
        SparkSession.builder._options.clear()
        own = SparkSession._instantiatedSession = SparkSession._activeSession = self.root.newSession()
        sessions = getattr(self.root._jvm, "org.apache.spark.sql.SparkSession")
        sessions.setDefaultSession(own._jsparkSession)
        sessions.setActiveSession(own._jsparkSession)
        self.forget_users_modules()
        os.chdir(self.directory)
        script = os.path.abspath(step["script"])
        sys.argv = [script, f"{NAME_NODE}/{step['table']}"]
        sys.path[:] = [os.path.dirname(script), *self.search_path]
        answer = {}
        try:
            runpy.run_path(script, run_name="__main__")
        except SystemExit as ending:
            if ending.code:
                answer["error"] = f"it exits with {ending.code}"
        except Exception as error:
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == script]
            lines = [line for line in f"{type(error).__name__}: {error}".splitlines() if not line.startswith("\t")]
            answer["error"] = "".join(traceback.format_list(frames)) + "\n".join(lines[:6])[:1500]
        header_columns = self.headers.take(self.root._jsc.sc())
        return {**answer, "ignored": ", ".join(self.settings.end_script()), "header_columns": header_columns}

    def forget_users_modules(self) -> None:
        """One that makes settings as it is imported must do so in every run. Installed packages stay."""
        for name in set(sys.modules) - self.first_modules:
            file = getattr(sys.modules[name], "__file__", None)
            if file and not file.startswith(self.installed):
                del sys.modules[name]

    def read_file(self, step: Form) -> Form:
        return read_file(self.root, step)

    def read_table(self, step: Form) -> Form:
        return read_table(self.root, step)


def serve(sources: str, classes: str) -> None:
    # What Spark or a script prints must not pass for an answer, nor may they take a step for input.
    answers = os.fdopen(os.dup(1), "w")
    steps = os.fdopen(os.dup(0))
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    answering = threading.Lock()

    def reply(ticket: str, answer: Form) -> None:
        with answering:
            answers.write(urlencode({**answer, "ticket": ticket}, quote_via=quote, errors="replace") + "\n")
            answers.flush()

    load = dict(parse_qsl(steps.readline().strip(), keep_blank_values=True))
    try:
        session = Session(sources, classes, load)
    except (ImportError, OSError, subprocess.CalledProcessError) as error:
        reply(load["ticket"], {"broken": f"a Spark job needs a JDK, and pyspark for {sys.executable}: {error}"})
        return
    reply(load["ticket"], {})
    for line in steps:
        step = dict(parse_qsl(line.strip(), keep_blank_values=True))
        if step["step"] == "run":
            session.start(step, reply)
        else:
            reply(step["ticket"], getattr(session, step["step"])(step))


if __name__ == "__main__":
    serve(sys.argv[1], sys.argv[2])
