"""Drives Lance as it comes: each write is one append to a dataset."""

import lance
import pyarrow as pa
from revenant import Driver, Message

SCHEMA = pa.schema([("write", pa.string()), ("row", pa.int64())])


class LanceWriter(Driver):
    errors = (OSError, ValueError)

    def create(self, _: Message) -> None:
        lance.write_dataset(SCHEMA.empty_table(), self.uri, storage_options=self.storage_options)

    def write(self, step: Message) -> Message:
        rows = pa.table(list(zip(*step["rows"])), schema=SCHEMA)
        lance.write_dataset(rows, self.uri, mode="append", storage_options=self.storage_options)
        return {"outcome": "committed"}

    def read(self, _: Message) -> Message:
        rows = lance.dataset(self.uri, storage_options=self.storage_options).to_table()
        return {"rows": [list(row.values()) for row in rows.to_pylist()], "history": None}


if __name__ == "__main__":
    LanceWriter.serve()
