"""A small client of the catalog, whose snapshots each name a list of data files.

    catalog_client.py careful|tidy

The tidy one deletes its files after any commit that raised an error, as in apache/iceberg#7151.
"""

import contextlib
import json
import sys
import uuid

import bucket

TABLE = "namespaces/db/tables/table"


def ask(method, path, body=None):
    connection = bucket.connect()
    token = {"Authorization": "Bearer " + bucket.START["catalog"]["token"]}
    connection.request(method, "/v1/" + path, json.dumps(body) if body else None, token)
    response = connection.getresponse()
    return response.status, json.loads(response.read() or "{}")


def fetch(key):
    reply = bucket.send("GET", key)
    if reply.status != 200:
        raise OSError(f"{key} gives {reply.status}")
    return json.loads(reply.body)


def keep(content):
    key = f"{bucket.START['table']}/{uuid.uuid4()}"
    if bucket.send("PUT", key, json.dumps(content)).status != 200:
        raise OSError("a file was not written")
    return key


def load():
    status, answer = ask("GET", TABLE)
    if status != 200:
        raise OSError(f"the catalog gives {status}")
    table = answer["metadata"]
    head = next((each for each in table["snapshots"] if each["snapshot-id"] == table["current-snapshot-id"]), None)
    return head and head["snapshot-id"], fetch(head["manifest-list"]) if head else []


def create(_):
    ask("POST", "namespaces", {"namespace": ["db"]})
    ask("POST", "namespaces/db/tables", {"name": "table", "schema": {"type": "struct", "fields": []}})


def write(step):
    try:
        parent, files = load()
        data = keep(step["rows"])
        listing = keep([*files, data])
    except OSError:
        return {"outcome": "failed"}
    number = (parent or 0) + 1
    snapshot = {"snapshot-id": number, "sequence-number": number, "timestamp-ms": 0, "manifest-list": listing}
    commit = {
        "requirements": [{"type": "assert-ref-snapshot-id", "ref": "main", "snapshot-id": parent}],
        "updates": [{"action": "add-snapshot", "snapshot": snapshot},
                    {"action": "set-snapshot-ref", "ref-name": "main", "type": "branch", "snapshot-id": number}],
    }
    try:
        status = ask("POST", TABLE, commit)[0]
    except OSError:
        status = None
    if status == 200:
        return {"outcome": "committed"}
    bucket.note(status)
    if status == 409 or sys.argv[1] == "tidy":
        with contextlib.suppress(OSError):
            bucket.send("DELETE", data)
    return {"outcome": "failed" if status == 409 else "unknown"}


def read(_):
    try:
        return {"rows": [row for key in load()[1] for row in fetch(key)]}
    except OSError as error:
        return {"error": str(error)}


bucket.serve(create=create, write=write, read=read)
