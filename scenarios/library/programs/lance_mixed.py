"""Drives every operation of Lance, with its defaults."""

import lance
import pyarrow as pa
from revenant import Driver, Message

SCHEMA = pa.schema([("key", pa.int64()), ("value", pa.string())])


def rows_of(step: Message) -> pa.Table:
    return pa.table(list(zip(*step["rows"])), schema=SCHEMA)


class Lance(Driver):
    operations = ("append", "overwrite", "delete", "upsert")
    maintenance = ("compact", "cleanup")
    # It promises ACID transactions on immutable versions, and rebases one over those that do not conflict:
    # https://github.com/lancedb/lance/blob/main/docs/src/format/table/transaction.md
    # Its own tests of conflicts hold it to snapshot isolation, and name serializability as a plan:
    # https://docs.rs/crate/lance/15.0.0/source/src/io/commit/conflict_matrix/oracle.rs
    isolation = "snapshot"
    retention = "7d"  # For which cleanup_old_versions spares files that no version names.
    errors = (OSError, ValueError, RuntimeError)

    def has_failed(self, error: BaseException) -> bool:
        return "commit conflict" in str(error).lower()

    def open(self) -> lance.LanceDataset:
        return lance.dataset(self.uri, storage_options=self.storage_options)

    def create(self, _: Message) -> None:
        lance.write_dataset(SCHEMA.empty_table(), self.uri, storage_options=self.storage_options)

    def append(self, step: Message) -> None:
        lance.write_dataset(rows_of(step), self.uri, mode="append", storage_options=self.storage_options)

    def overwrite(self, step: Message) -> None:
        lance.write_dataset(rows_of(step), self.uri, mode="overwrite", storage_options=self.storage_options)

    def delete(self, step: Message) -> None:
        self.open().delete(f"key IN ({', '.join(map(str, step['keys']))})")

    def upsert(self, step: Message) -> None:
        self.open().merge_insert("key").when_matched_update_all().when_not_matched_insert_all().execute(rows_of(step))

    def compact(self, _: Message) -> None:
        self.open().optimize.compact_files()

    def cleanup(self, _: Message) -> None:
        self.open().cleanup_old_versions()

    def read(self, _: Message) -> Message:
        return {"rows": [list(row.values()) for row in self.open().to_table().to_pylist()]}


if __name__ == "__main__":
    Lance.serve()
