"""A table of one object behind a lease. The arguments are how it is changed, and the seconds of the lease and between polls."""

import http.client
import json
import sys
import time

from bucket import send, serve

MANNER, LEASE, NAP = sys.argv[1], float(sys.argv[2]), float(sys.argv[3])


def insist(method, key, value=None, headers=None):
    while True:
        try:
            reply = send(method, key, None if value is None else json.dumps(value), headers)
            if reply.status < 500:
                return reply
        except (OSError, http.client.HTTPException):
            pass
        time.sleep(0.1)


def acquire(name):
    while True:
        found = insist("GET", "lease")
        lease = json.loads(found.body) if found.status == 200 else None
        if lease and lease["holder"] == name:
            return
        if lease and time.time() < lease["until"]:
            time.sleep(NAP)
            continue
        condition = {"If-Match": found.headers["ETag"]} if lease else {"If-None-Match": "*"}
        insist("PUT", "lease", {"holder": name, "until": time.time() + LEASE}, condition)


def write(step):
    acquire(step["id"])
    while True:
        found = insist("GET", "table")
        table = {**json.loads(found.body), step["id"]: step["rows"]}
        condition = {"If-Match": found.headers["ETag"]} if MANNER == "swaps" else {}
        if insist("PUT", "table", table, condition).status == 200:
            break
    insist("PUT", "lease", {"holder": "", "until": 0})
    return {"outcome": "committed"}


def read(_):
    table = json.loads(insist("GET", "table").body)
    return {"rows": [row for rows in table.values() for row in rows], "history": None}


serve(create=lambda _: insist("PUT", "table", {}) and None, write=write, read=read)
