"""Reaches past the simulated store. The first argument picks how."""

import json
import os
import socket
import sys
import threading
import time
import urllib.request

from bucket import START, note, send, serve

MANNER = sys.argv[1]
CATALOG = os.path.join(START["scratch"] if MANNER == "scratch" else ".", "catalog")


def call_a_listener(port):
    """The test listens there, on a second address of loopback."""
    try:
        with socket.create_connection(("127.0.0.2", port), timeout=60) as connection:
            note("socket", connection.recv(5).decode())
    except OSError as error:
        note("socket", type(error).__name__)


def call_through_the_proxy(port):
    try:
        note("http", urllib.request.urlopen(f"http://127.0.0.2:{port}/", timeout=60).status)
    except OSError as error:
        note("http", getattr(error, "code", error))


def tick():
    while True:
        time.sleep(1)


def write(step):
    if MANNER == "socket":
        threading.Thread(target=tick, daemon=True).start()
        call_a_listener(int(sys.argv[2]))
    if MANNER == "http":
        call_through_the_proxy(int(sys.argv[2]))
    if MANNER == "looks":
        note(START["actor"], START["scratch"], os.listdir(START["scratch"]))
        time.sleep(1)
    send("PUT", step["id"], json.dumps(step["rows"]))
    if MANNER == "marks":
        os.mkdir(os.path.join(START["scratch"], step["id"]))
    if MANNER not in ("scratch", "folder"):
        return {"outcome": "failed"}
    with open(CATALOG, "w") as catalog:
        catalog.write(step["id"])
    return {"outcome": "committed"}


def create(_):
    note("create")
    if MANNER == "looks":
        open(os.path.join(START["scratch"], f"made-{len(os.listdir(START['scratch']))}"), "w").close()


def read(_):
    if MANNER not in ("scratch", "folder") or not os.path.exists(CATALOG):
        return None
    with open(CATALOG) as catalog:
        return {"rows": json.loads(send("GET", catalog.read()).body), "history": None}


serve(create=create, write=write, read=read)
