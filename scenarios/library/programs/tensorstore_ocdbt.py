"""Drives TensorStore's OCDBT as a key-value store: each operation is one atomic transaction."""

from typing import Any

import tensorstore as ts
from revenant import Driver, Message


class Ocdbt(Driver):
    operations = ("overwrite", "delete", "upsert")
    # "ACID guarantees", and safe access from many machines: https://google.github.io/tensorstore/
    isolation = "serializable"
    errors = (ValueError,)
    stateless_read = True  # Each open has a context of its own, and with it its own caches.

    def open(self, **options: Any) -> ts.KvStore:
        return ts.KvStore.open({"driver": "ocdbt", "base": self.base(), **options}).result()

    def base(self) -> Message:
        # Unless it is told, it takes an endpoint that is not Amazon's to have no conditional writes.
        place = {"bucket": self.bucket, "path": self.table + "/", "use_conditional_write": True}
        return {"driver": "s3", "endpoint": self.start["endpoint"], "aws_region": self.start["region"], **place}

    def overwrite(self, step: Message) -> None:
        with ts.Transaction(atomic=True) as transaction:
            store = self.open().with_transaction(transaction)
            store.delete_range(ts.KvStore.KeyRange()).result()
            for key, value in step["rows"]:
                store[str(key)] = value

    def delete(self, step: Message) -> None:
        with ts.Transaction(atomic=True) as transaction:
            store = self.open().with_transaction(transaction)
            for key in step["keys"]:
                del store[str(key)]

    def upsert(self, step: Message) -> None:
        with ts.Transaction(atomic=True) as transaction:
            store = self.open().with_transaction(transaction)
            for key, value in step["rows"]:
                store[str(key)] = value

    def read(self, _: Message) -> Message:
        """Each read would see the latest version, so this picks one for them all."""
        manifest = ts.ocdbt.dump(ts.KvStore.open(self.base()).result()).result()
        if manifest is None:
            return {"rows": []}
        store = self.open(version=manifest["versions"][-1]["generation_number"])
        return {"rows": [[int(key), store[key].decode()] for key in store.list().result()]}


if __name__ == "__main__":
    Ocdbt.serve()
