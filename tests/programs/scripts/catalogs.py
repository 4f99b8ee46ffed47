"""Puts seeded sequences of requests to Revenant's catalog and to a real one, and compares the answers.

    catalogs.py URL_OF_THE_REAL_ONE SEEDS

It does that as its step `create`, and leaves the differences and a count of the answers in "notes".
"""

import collections
import json
import random
import sys
import time
import urllib.error
import urllib.request
import uuid

from revenant import Driver

SCHEMA = {"type": "struct", "schema-id": 0, "fields": [{"id": 1, "name": "key", "type": "long", "required": False}]}
NO_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def send(root, headers, method, path, body):
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(root + path, data, {"Content-Type": "application/json", **headers}, method=method)
    try:
        with NO_PROXY.open(request) as response:
            return response.status, json.loads(response.read() or "{}")
    except urllib.error.HTTPError as error:
        return error.code, json.loads(error.read() or "{}")


def gist(status, body):
    """What the specification decides of an answer."""
    if "metadata" not in body:
        return status, sorted(each["name"] for each in body.get("identifiers") or [])
    table = body["metadata"]
    return status, {
        "current": table.get("current-snapshot-id") or -1,
        "refs": {name: ref["snapshot-id"] for name, ref in table.get("refs", {}).items()},
        "snapshots": [each["snapshot-id"] for each in table.get("snapshots", [])],
        "schema": table["current-schema-id"],
        "columns": table["last-column-id"],
        "sequence": table["last-sequence-number"],
        "mark": table.get("properties", {}).get("mark"),
    }


def is_known_departure(method, path, status):
    """SeaweedFS answers 200 or 500 where the specification refuses to list or create a table."""
    return path.endswith("/tables") and (status == 404 or (method, status) == ("POST", 409))


class Sequence:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.space = f"space{uuid.uuid4().hex}"
        self.views = collections.defaultdict(list)
        self.count = 0

    def next(self):
        self.count += 1
        space, name = f"namespaces/{self.space}", self.dice.choice(["first", "first", "second"])
        table = f"{space}/tables/{name}"
        if self.views[name] and self.dice.random() < 0.7:
            return name, "POST", table, self.commit(self.dice.choice(self.views[name][-3:]))
        return name, *self.dice.choice([
            ("POST", "namespaces", {"namespace": [self.space]}),
            ("POST", "namespaces", {"namespace": [self.space]}),
            ("POST", f"{space}/tables", {"name": name, "schema": SCHEMA}),
            ("POST", f"{space}/tables", {"name": name, "schema": SCHEMA}),
            ("GET", table, None),
            ("HEAD", table, None),
            ("GET", space, None),
            ("GET", f"{space}/tables", None),
            ("DELETE", self.dice.choice([space, table]), None),
        ])

    def commit(self, view):
        """What a writer asks for who has seen `view`, which may be stale."""
        branch = self.dice.choice(["main", "main", "audit"])
        head = view["refs"].get(branch)
        at_head = {"type": "assert-ref-snapshot-id", "ref": branch, "snapshot-id": head}
        snapshot = {
            "snapshot-id": self.count, "sequence-number": self.count, "timestamp-ms": int(time.time() * 1000),
            "manifest-list": f"s3://warehouse/{self.count}.avro", "summary": {"operation": "append"},
            **({"parent-snapshot-id": head} if head else {}),
        }
        move = {"action": "set-snapshot-ref", "ref-name": branch, "type": "branch", "snapshot-id": self.count}
        column = view["columns"] + 1
        added = {"id": column, "name": f"c{self.count}", "type": "long", "required": False}
        wider = {**SCHEMA, "schema-id": view["schema"] + 1, "fields": [*SCHEMA["fields"], added]}
        unused = [each for each in view["snapshots"] if each not in view["refs"].values()]
        requirements, updates = self.dice.choice([
            *[([at_head], [{"action": "add-snapshot", "snapshot": snapshot}, move])] * 4,
            ([at_head], [{"action": "remove-snapshots", "snapshot-ids": unused[:1]}]),
            ([], [{"action": "set-properties", "updates": {"mark": str(self.count)}}]),
            ([], [{"action": "remove-properties", "removals": ["mark"]}]),
            ([{"type": "assert-create"}], []),
            ([{"type": "assert-table-uuid", "uuid": "00000000-0000-4000-8000-000000000000"}], []),
            (
                [{"type": "assert-current-schema-id", "current-schema-id": view["schema"]},
                 {"type": "assert-last-assigned-field-id", "last-assigned-field-id": view["columns"]}],
                [{"action": "add-schema", "schema": wider}, {"action": "set-current-schema", "schema-id": -1}],
            ),
        ])
        return {"requirements": requirements, "updates": updates}


class Catalogs(Driver):
    forks = False

    def create(self, _):
        own = self.start["catalog"]
        tally, differences = collections.Counter(), []
        for seed in range(int(sys.argv[2])):
            sequence = Sequence(seed)
            for _ in range(60):
                name, method, path, body = sequence.next()
                ours = gist(*send(own["uri"] + "/v1/", {"Authorization": "Bearer " + own["token"]}, method, path, body))
                if is_known_departure(method, path, ours[0]):
                    continue
                real = send(sys.argv[1] + "/v1/", {}, method, path, body)
                if ours != gist(*real):
                    differences.append(f"seed {seed}: {method} {path} {body}: {ours}, {gist(*real)} {real[1].get('error')}")
                    break
                tally[f"{'commit' if body and 'updates' in body else method} {ours[0]}"] += 1
                if isinstance(ours[1], dict):
                    sequence.views[name].append(ours[1])
                if method == "DELETE" and path.endswith(name):
                    sequence.views[name].clear()
        with open("notes", "w") as notes:
            json.dump({"differences": differences, "answers": tally}, notes)
        return {"error": "there is no table to test"}


Catalogs.serve()
