"""Shows a finding on a real server, without the simulator: confirm.py FINDING ENDPOINT BUCKET.

It uses the shipped drivers, and takes the login from the environment. It fails if the bug is gone.
"""

import datetime
import os
import sys
import time
import uuid
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "scenarios/programs/python"), str(ROOT / "scenarios/library/programs")]
os.environ.update(AWS_EC2_METADATA_DISABLED="true", AWS_CONFIG_FILE=os.devnull, AWS_SHARED_CREDENTIALS_FILE=os.devnull)

from lossy_proxy import LossyProxy

FINDING, SERVER, BUCKET = sys.argv[1:]
PROXY = LossyProxy(SERVER)
START = {
    "bucket": BUCKET,
    "table": f"findings/{uuid.uuid4()}",
    "region": "us-east-1",
    "access_key_id": os.environ["AWS_ACCESS_KEY_ID"],
    "secret_access_key": os.environ["AWS_SECRET_ACCESS_KEY"],
}

if FINDING.startswith("delta"):
    from delta_mixed import SCHEMA, DeltaTable
    from delta_mixed import Delta as Library
elif FINDING.startswith("lance"):
    from lance_mixed import Lance as Library
else:
    from tensorstore_ocdbt import Ocdbt as Library

unlucky = Library({**START, "endpoint": PROXY.url})
other = Library({**START, "endpoint": SERVER})


def step(value, *keys):
    return {"rows": [[key, value] for key in keys], "keys": keys}


def expect_rows(*rows):
    found = sorted(other.read({})["rows"])
    assert found == list(rows), found


def error_of(action):
    try:
        action()
    except other.errors as error:
        return error
    raise AssertionError("it did not fail")


def delta_append_twice():
    other.create({})
    other.append(step("initial", 1))
    PROXY.lose_commit(lambda: other.compact({}))
    unlucky.append(step("new", 2))
    expect_rows([1, "initial"], [2, "new"], [2, "new"])


def delta_conflict_with_itself():
    other.create({})
    other.append(step("initial", 1))
    PROXY.lose_commit()
    assert unlucky.has_failed(error_of(lambda: unlucky.overwrite(step("new", 2))))
    expect_rows([2, "new"])


def delta_conflict_after_commit():
    other.create({})
    other.append(step("initial", 1))
    PROXY.lose_commit(lambda: (expect_rows([1, "initial"], [2, "new"]), other.overwrite(step("later", 3))))
    assert unlucky.has_failed(error_of(lambda: unlucky.append(step("new", 2))))
    expect_rows([3, "later"])


def create_forgetful_delta_table():
    retention = {"delta.deletedFileRetentionDuration": "interval 3 seconds"}
    DeltaTable.create(other.uri, SCHEMA, configuration=retention, storage_options=other.storage_options)
    other.append(step("initial", 1))


def delta_checkpoint_under_reader():
    create_forgetful_delta_table()
    other.overwrite(step("new", 2))
    other.checkpoint({})
    time.sleep(5)
    assert len(unlucky.open().file_uris()) == 1
    PROXY.hold_read(".checkpoint.parquet", lambda: other.checkpoint({}))
    print(error_of(lambda: unlucky.open().file_uris()))
    assert PROXY.held is None
    expect_rows([2, "new"])


def delta_vacuum_under_reader():
    create_forgetful_delta_table()
    time.sleep(5)
    reader = other.open()
    replaced = time.monotonic()
    other.overwrite(step("new", 2))
    other.vacuum({})
    assert time.monotonic() - replaced < 3, "the machine is too slow to show it"
    assert "not found" in str(error_of(reader.to_pyarrow_table))


def lance_append_twice():
    other.create({})
    PROXY.lose_commit()
    unlucky.append(step("new", 1))
    expect_rows([1, "new"], [1, "new"])


def lance_upsert_twice():
    other.create({})
    PROXY.lose_commit()
    unlucky.upsert(step("new", 1))
    expect_rows([1, "new"], [1, "new"])


def lance_conflict_after_commit():
    other.create({})
    other.append(step("initial", 1))
    PROXY.lose_commit(lambda: (expect_rows([1, "initial"], [2, "new"]), other.overwrite(step("later", 3))))
    assert unlucky.has_failed(error_of(lambda: unlucky.upsert(step("new", 2))))
    expect_rows([3, "later"])


def lance_cleanup_under_reader():
    other.create({})
    other.append(step("initial", 1))
    time.sleep(5)
    reader = other.open()
    replaced = time.monotonic()
    other.overwrite(step("new", 2))
    other.open().cleanup_old_versions(datetime.timedelta(seconds=3))
    assert time.monotonic() - replaced < 3, "the machine is too slow to show it"
    assert "not found" in str(error_of(reader.to_table))


def tensorstore_write_twice():
    other.upsert(step("initial", 1))
    PROXY.lose_commit(lambda: (expect_rows([1, "first"]), other.upsert(step("second", 1)), expect_rows([1, "second"])))
    unlucky.upsert(step("first", 1))
    assert PROXY.trap is None
    expect_rows([1, "first"])


globals()[FINDING.replace("-", "_")]()
print("confirmed", FINDING, flush=True)
