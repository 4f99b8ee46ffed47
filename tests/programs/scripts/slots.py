"""A table of one object, which declares nothing. The argument picks how it behaves."""

import json
import os
import sys
import time

from bucket import START, note, send, serve

MANNER = sys.argv[1]
CACHE = {}


def put(name, rows):
    send("PUT", "rows", json.dumps({**json.loads(send("GET", "rows").body), name: rows}))


def write(step):
    for number in range(3):
        send("PUT", f"unread/{number}", b"")
    if MANNER in ("locks", "gives-up", "refuses", "ignores-lock"):
        send("PUT", "lock", b"")
        put(step["id"], step["rows"][:1])
    if MANNER == "breaks":
        send("PUT", "rows", b"{")
        send("PUT", "rows", b"{}")
    put(step["id"], step["rows"])
    send("DELETE", "lock")
    if MANNER == "withdraws":
        put(step["id"], [])
    return {"outcome": "failed" if MANNER == "withdraws" else "committed"}


def read(_):
    note("read", START["actor"])
    if MANNER == "refuses" and send("GET", "lock").status == 200:
        return {"waits": True}
    limit = time.time() + 5
    while MANNER in ("locks", "gives-up") and send("GET", "lock").status == 200:
        if MANNER == "gives-up" and time.time() > limit:
            return {"error": "locked"}
        time.sleep(1)
    if MANNER == "expires" and time.gmtime().tm_mday > 5:
        return {"error": "expired"}
    if MANNER in ("stateless", "remembers"):
        note("process", os.getpid())
    reply = CACHE.get("rows") or send("GET", "rows")
    if MANNER == "remembers":
        CACHE["rows"] = reply
    if reply.headers["x-amz-meta-kept"]:
        note("metadata", reply.headers["x-amz-meta-kept"], reply.headers["Last-Modified"])
    return {"rows": [row for rows in json.loads(reply.body).values() for row in rows]}


def create(_):
    time.sleep(86400)
    send("PUT", "rows", "{}", {"x-amz-meta-kept": "yes"})


serve({"stateless_read": MANNER in ("stateless", "remembers")}, create=create, write=write, read=read)
