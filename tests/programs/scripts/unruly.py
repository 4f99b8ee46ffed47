"""Misbehaves in its write, in the way that the first argument names."""

import json
import os
import signal
import sys

from bucket import START, note, serve


def leave_a_daemon():
    reader, writer = os.pipe()
    if os.fork() == 0:
        os.setsid()
        if os.fork() == 0:
            os.write(writer, str(os.getpid()).encode())
            signal.pause()
        os._exit(0)
    note(os.getpid(), os.read(reader, 20).decode())


def write(_):
    print("last words", file=sys.stderr)
    manner = sys.argv[1]
    if manner == "tells":
        note(json.dumps({"arguments": sys.argv[2:], "environment": dict(os.environ), "start": START}))
    if manner in ("spawns", "hangs"):
        leave_a_daemon()
    if manner == "hangs":
        signal.pause()
    if manner == "raises":
        raise ValueError("no such luck")
    if manner == "faults":
        os.kill(os.getpid(), signal.SIGSEGV)
    if manner == "chats":
        print("\x1b[2Jloading...")
    if manner == "guesses":
        return {"outcome": "comitted"}
    return None


serve(write=write)
