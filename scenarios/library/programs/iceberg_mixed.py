"""Drives every operation of PyIceberg, with its defaults but for its threads, through a REST catalog."""

import importlib
from concurrent.futures import Executor, Future
from datetime import datetime, timedelta, timezone
from typing import Any, Callable

import pyarrow as pa
from pyiceberg.catalog.rest import RestCatalog
from pyiceberg.exceptions import CommitFailedException
from pyiceberg.expressions import In
from pyiceberg.table import Table
from pyiceberg.utils.concurrent import ExecutorFactory
from revenant import Driver, Message

SCHEMA = pa.schema([("key", pa.int64()), ("value", pa.string())])
NAME = "db.table"


def rows_of(step: Message) -> pa.Table:
    return pa.table(list(zip(*step["rows"])), schema=SCHEMA)


class OneThread(Executor):
    """A pool's threads race to read the same manifests, and with one thread an upsert waits for itself."""

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            future.set_result(work(*arguments, **named))
        except Exception as error:
            future.set_exception(error)
        return future


class Iceberg(Driver):
    operations = ("append", "overwrite", "delete", "upsert")
    maintenance = ("expire",)
    # A commit requires that the branch has not moved since the table was loaded.
    isolation = "serializable"
    errors = (Exception,)
    stateless_read = True

    def has_failed(self, error: BaseException) -> bool:
        return isinstance(error, CommitFailedException)

    @classmethod
    def warm_up(cls) -> None:
        ExecutorFactory.get_or_create = OneThread
        for module in ("pyiceberg.io.pyarrow", "pyiceberg.table.upsert_util", "pyarrow.dataset"):
            importlib.import_module(module)

    def catalog(self) -> RestCatalog:
        return RestCatalog("revenant", **self.pyiceberg_options)

    def open(self) -> Table:
        return self.catalog().load_table(NAME)

    def create(self, _: Message) -> None:
        catalog = self.catalog()
        catalog.create_namespace("db")
        catalog.create_table(NAME, SCHEMA, location=self.uri)

    def append(self, step: Message) -> None:
        self.open().append(rows_of(step))

    def overwrite(self, step: Message) -> None:
        self.open().overwrite(rows_of(step))

    def delete(self, step: Message) -> None:
        self.open().delete(In("key", step["keys"]))

    def upsert(self, step: Message) -> None:
        self.open().upsert(rows_of(step), join_cols=["key"])

    def expire(self, _: Message) -> None:
        # Five days is Iceberg's default for history.expire.max-snapshot-age-ms.
        self.open().maintenance.expire_snapshots().older_than(datetime.now(timezone.utc) - timedelta(days=5)).commit()

    def read(self, _: Message) -> Message:
        return {"rows": [list(row.values()) for row in self.open().scan().to_arrow().to_pylist()]}


if __name__ == "__main__":
    Iceberg.serve()
