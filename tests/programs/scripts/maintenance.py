"""The shipped drivers, where writer 2 also maintains the table in the way that the argument names."""

import datetime
import os
import sys
import time

sys.path.append(os.path.join(os.path.dirname(__file__), "../../../scenarios/library/programs"))
MANNER = sys.argv[1]

if MANNER.startswith("lance"):
    import lance
    from lance_writer import LanceWriter as Writer
else:
    from delta_writer import SCHEMA, DeltaTable
    from delta_writer import DeltaWriter as Writer


class Maintainer(Writer):
    def create(self, step):
        if MANNER != "checkpoints":
            return super().create(step)
        settings = {"delta.checkpointInterval": "1"}
        DeltaTable.create(self.uri, SCHEMA, configuration=settings, storage_options=self.storage_options)

    def write(self, step):
        answer = super().write(step)
        if self.start["actor"] == "writer-2" and MANNER != "checkpoints":
            time.sleep(2)
            self.maintain()
        return answer

    def maintain(self):
        if MANNER.startswith("lance"):
            eager = {"older_than": datetime.timedelta(0), "delete_unverified": True}
            dataset = lance.dataset(self.uri, storage_options=self.storage_options)
            dataset.cleanup_old_versions(**(eager if MANNER == "lance-eager" else {}))
            return
        eager = {"retention_hours": 0, "enforce_retention_duration": False}
        table = DeltaTable(self.uri, storage_options=self.storage_options)
        table.vacuum(full=True, dry_run=False, **(eager if MANNER == "vacuum-eager" else {}))


Maintainer.serve()
