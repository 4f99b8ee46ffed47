"""Drives delta-rs as it comes: each write is one append to a Delta table."""

import pyarrow as pa
from deltalake import CommitProperties, DeltaTable, QueryBuilder, write_deltalake
from deltalake.exceptions import CommitFailedError, DeltaError
from revenant import Driver, Message

SCHEMA = pa.schema([("write", pa.string()), ("row", pa.int64())])


class DeltaWriter(Driver):
    errors = (DeltaError, OSError)

    def create(self, _: Message) -> None:
        DeltaTable.create(self.uri, SCHEMA, storage_options=self.storage_options)

    def write(self, step: Message) -> Message:
        rows = pa.table(list(zip(*step["rows"])), schema=SCHEMA)
        try:
            write_deltalake(
                self.uri,
                rows,
                mode="append",
                storage_options=self.storage_options,
                commit_properties=CommitProperties(custom_metadata={"write": step["id"]}),
            )
        except CommitFailedError:
            return {"outcome": "failed"}
        return {"outcome": "committed"}

    def read(self, _: Message) -> Message:
        table = DeltaTable(self.uri, storage_options=self.storage_options)
        try:
            rows = pa.table(QueryBuilder().register("t", table).execute("SELECT * FROM t").read_all())
        except Exception as error:  # A missing data file raises nothing more specific.
            return {"error": str(error)}
        return {
            "rows": [list(row.values()) for row in rows.to_pylist()],
            "history": [entry["write"] for entry in reversed(table.history()) if "write" in entry],
        }


if __name__ == "__main__":
    DeltaWriter.serve()
