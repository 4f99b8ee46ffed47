"""Drives every operation of delta-rs, with its defaults."""

import pyarrow as pa
from deltalake import DeltaTable, QueryBuilder, write_deltalake
from deltalake.exceptions import CommitFailedError
from revenant import Driver, Message

SCHEMA = pa.schema([("key", pa.int64()), ("value", pa.string())])


def rows_of(step: Message) -> pa.Table:
    return pa.table(list(zip(*step["rows"])), schema=SCHEMA)


class Delta(Driver):
    operations = ("append", "overwrite", "delete", "upsert")
    maintenance = ("compact", "checkpoint", "vacuum")
    # Its default is WriteSerializable, under which a delete may miss rows that were appended beside it:
    # https://docs.rs/deltalake/latest/deltalake/kernel/enum.IsolationLevel.html
    isolation = "snapshot"
    retention = "7d"  # The default of DeltaTable.vacuum, by its docstring.
    errors = (Exception,)  # A missing data file raises nothing more specific.

    def has_failed(self, error: BaseException) -> bool:
        return isinstance(error, CommitFailedError) and "concurrent transaction" in str(error)

    def open(self) -> DeltaTable:
        return DeltaTable(self.uri, storage_options=self.storage_options)

    def create(self, _: Message) -> None:
        DeltaTable.create(self.uri, SCHEMA, storage_options=self.storage_options)

    def append(self, step: Message) -> None:
        write_deltalake(self.open(), rows_of(step), mode="append")

    def overwrite(self, step: Message) -> None:
        write_deltalake(self.open(), rows_of(step), mode="overwrite")

    def delete(self, step: Message) -> None:
        self.open().delete(f"key IN ({', '.join(map(str, step['keys']))})")

    def upsert(self, step: Message) -> None:
        merge = self.open().merge(rows_of(step), "old.key = new.key", source_alias="new", target_alias="old")
        merge.when_matched_update_all().when_not_matched_insert_all().execute()

    def compact(self, _: Message) -> None:
        self.open().optimize.compact()

    def checkpoint(self, _: Message) -> None:
        table = self.open()
        table.create_checkpoint()
        table.cleanup_metadata()

    def vacuum(self, _: Message) -> None:
        self.open().vacuum(full=True, dry_run=False)

    def read(self, _: Message) -> Message:
        rows = pa.table(QueryBuilder().register("t", self.open()).execute("SELECT * FROM t").read_all())
        return {"rows": [list(row.values()) for row in rows.to_pylist()]}


if __name__ == "__main__":
    Delta.serve()
