"""Drives delta-rs as it comes: each write is one append to a Delta table."""

import pyarrow as pa
from deltalake import CommitProperties, DeltaTable, QueryBuilder, write_deltalake
from deltalake.exceptions import CommitFailedError, DeltaError

from steps import Message, serve

SCHEMA = pa.schema([("write", pa.string()), ("row", pa.int64())])


class DeltaWriter:
    def __init__(self, start: Message) -> None:
        self.uri = f"s3://{start['bucket']}/{start['table']}"
        self.options = {
            "AWS_ENDPOINT_URL": start["endpoint"],
            "AWS_ALLOW_HTTP": "true",
            "AWS_REGION": start["region"],
            "AWS_ACCESS_KEY_ID": start["access_key_id"],
            "AWS_SECRET_ACCESS_KEY": start["secret_access_key"],
        }

    def create(self, _: Message) -> None:
        DeltaTable.create(self.uri, SCHEMA, storage_options=self.options)

    def write(self, step: Message) -> Message:
        rows = pa.table(list(zip(*step["rows"])), schema=SCHEMA)
        try:
            write_deltalake(
                self.uri,
                rows,
                mode="append",
                storage_options=self.options,
                commit_properties=CommitProperties(custom_metadata={"write": step["id"]}),
            )
        except CommitFailedError:
            return {"outcome": "failed"}
        return {"outcome": "committed"}

    def read(self, _: Message) -> Message:
        table = DeltaTable(self.uri, storage_options=self.options)
        rows = pa.table(QueryBuilder().register("t", table).execute("SELECT * FROM t").read_all())
        return {
            "rows": [list(row.values()) for row in rows.to_pylist()],
            "history": [entry["write"] for entry in reversed(table.history()) if "write" in entry],
        }


if __name__ == "__main__":
    serve(DeltaWriter, (DeltaError, OSError))
