"""Puts delta-rs under test. Each method is one operation; call your own library in its place."""

import pyarrow as pa
from deltalake import DeltaTable, QueryBuilder, write_deltalake
from revenant import Driver, Message

SCHEMA = pa.schema([("key", pa.int64()), ("value", pa.string())])


class Delta(Driver):
    # What the library can do, and what it promises of writers that overlap.
    operations = ("append",)
    maintenance = ("compact",)
    isolation = "snapshot"
    errors = (Exception,)  # After these the outcome is unknown.

    def open(self) -> DeltaTable:
        return DeltaTable(self.uri, storage_options=self.storage_options)

    def create(self, step: Message) -> None:
        DeltaTable.create(self.uri, SCHEMA, storage_options=self.storage_options)

    def append(self, step: Message) -> None:
        rows = pa.table(list(zip(*step["rows"])), schema=SCHEMA)
        write_deltalake(self.open(), rows, mode="append")

    def compact(self, step: Message) -> None:
        self.open().optimize.compact()

    def read(self, step: Message) -> Message:
        found = QueryBuilder().register("t", self.open()).execute("SELECT * FROM t").read_all()
        return {"rows": [[row["key"], row["value"]] for row in pa.table(found).to_pylist()]}


Delta.serve()
