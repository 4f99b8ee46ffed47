"""The program's side of Revenant's protocol: one JSON line in, one JSON line out."""

from __future__ import annotations

import json
import os
import sys
from typing import Any, ClassVar, TextIO

from .fork_server import serve_forks

Message = dict[str, Any]


class Driver:
    """One actor of a program under test. Give a subclass a method for each step, and call `serve`.

    The method gets the step's message, and returns the answer or None. A step without a method does
    nothing.
    """

    operations: ClassVar[tuple[str, ...]] = ()
    """Which of "append", "overwrite", "delete" and "upsert" it has. One that returns None has committed."""

    maintenance: ClassVar[tuple[str, ...]] = ()
    """Its methods that change no rows, such as "compact"."""

    isolation: ClassVar[str | None] = None
    """What the library promises: "serializable" or "snapshot". It goes with `operations`."""

    retention: ClassVar[str | None] = None
    """For how long maintenance spares the files that an operation may need, such as "7d"."""

    stateless_read: ClassVar[bool] = False
    """Whether `read` caches nothing between calls, so that one process may read all the states of a run."""

    errors: ClassVar[tuple[type[BaseException], ...]] = (OSError,)
    """These leave the step's outcome unknown. Any other ends the process, and is reported with its traceback."""

    forks: ClassVar[bool] = True
    """Whether each actor may be a fork of one process that has done the imports."""

    def __init__(self, start: Message) -> None:
        self.start = start
        self.bucket: str = start["bucket"]
        self.table: str = start["table"]

    @property
    def scratch(self) -> str:
        """A new folder that the actors of one run share."""
        return str(self.start["scratch"])

    @property
    def uri(self) -> str:
        return f"s3://{self.bucket}/{self.table}"

    @property
    def boto3_options(self) -> dict[str, str]:
        """The keyword arguments for `boto3.client("s3", ...)`."""
        return {
            "endpoint_url": self.start["endpoint"],
            "region_name": self.start["region"],
            "aws_access_key_id": self.start["access_key_id"],
            "aws_secret_access_key": self.start["secret_access_key"],
        }

    @property
    def storage_options(self) -> dict[str, str]:
        """For libraries on Rust's object_store, such as delta-rs and Lance."""
        return {
            "aws_endpoint": self.start["endpoint"],
            "aws_region": self.start["region"],
            "aws_access_key_id": self.start["access_key_id"],
            "aws_secret_access_key": self.start["secret_access_key"],
            "allow_http": "true",
        }

    @property
    def pyiceberg_options(self) -> dict[str, str]:
        """The properties of PyIceberg's `RestCatalog`, in a scenario with `"catalog": "iceberg-rest"`."""
        if "catalog" not in self.start:
            raise KeyError('the scenario\'s committer needs "catalog": "iceberg-rest"')
        return {
            **self.start["catalog"],
            "s3.endpoint": self.start["endpoint"],
            "s3.region": self.start["region"],
            "s3.access-key-id": self.start["access_key_id"],
            "s3.secret-access-key": self.start["secret_access_key"],
        }

    def has_failed(self, error: BaseException) -> bool:
        """Whether `error`, one of `errors`, is the library's promise that an operation had no effect."""
        return False

    @classmethod
    def warm_up(cls) -> None:
        """Runs once in a process, before any fork, to make clients and fill caches.

        It must send no request and start no thread. The endpoint and login are in the environment.
        """

    @classmethod
    def serve(cls) -> None:
        """Speaks the protocol until Revenant ends the process."""
        # What the program or its libraries print must not pass for an answer.
        sys.stdout.flush()
        answers: TextIO = os.fdopen(os.dup(1), "w")
        os.dup2(2, 1)
        steps: TextIO = sys.stdin
        start = json.loads(steps.readline())
        if cls.forks and start.get("may_fork"):
            print('{"forks": true}', file=answers, flush=True)
            steps.readline()
            return
        cls.warm_up()
        if start["step"] == "serve_forks":
            steps, answers = serve_forks(steps, answers)
            start = json.loads(steps.readline())
        driver = cls(start)
        print(json.dumps({**cls._declaration(), "stateless_read": cls.stateless_read}), file=answers, flush=True)
        for line in steps:
            print(json.dumps(driver._answer(json.loads(line))), file=answers, flush=True)

    @classmethod
    def _declaration(cls) -> Message:
        if not cls.operations and not cls.maintenance:
            return {}
        for name in (*cls.operations, *cls.maintenance):
            if not callable(getattr(cls, name, None)):
                raise TypeError(f"{cls.__name__} declares {name!r}, and has no such method")
        if cls.isolation is None:
            raise TypeError(f'{cls.__name__} declares operations, so set its isolation to "serializable" or "snapshot"')
        return {key: getattr(cls, key) for key in ("operations", "maintenance", "isolation", "retention")}

    def _answer(self, step: Message) -> Message:
        method = getattr(self, step["step"], None)
        try:
            usual = {"outcome": "committed"} if step["step"] in self.operations else {}
            return (method(step) if method else None) or usual
        except self.errors as error:
            if step["step"] in (*self.operations, *self.maintenance) and self.has_failed(error):
                return {"outcome": "failed"}
            return {"error": str(error) or type(error).__name__}
