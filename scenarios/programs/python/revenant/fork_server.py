"""The fork server of Revenant's protocol, which spares each actor the program's imports."""

from __future__ import annotations

import contextlib
import gc
import json
import os
import sys
import warnings
from typing import Any, TextIO


def serve_forks(steps: TextIO, answers: TextIO) -> tuple[TextIO, TextIO]:
    """Forks for each step. It returns only in a child, with that actor's steps and answers."""
    # A collection would touch, and so copy, every page that the child shares with the server.
    gc.freeze()
    print("{}", file=answers, flush=True)
    for line in steps:
        with contextlib.suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)  # Allocators have idle threads.
            child = os.fork()
        if child == 0:
            answers.close()
            return _become_actor(json.loads(line))
        print(json.dumps({"pid": child}), file=answers, flush=True)
    sys.exit()


def _become_actor(step: dict[str, Any]) -> tuple[TextIO, TextIO]:
    os.environ.update(step["environment"])
    if tempfile := sys.modules.get("tempfile"):
        setattr(tempfile, "tempdir", None)  # It has remembered the server's.
    for number, name in ((0, "stdin"), (1, "stderr"), (2, "stderr")):
        stream = os.open(step[name], os.O_RDWR)
        os.dup2(stream, number)
        os.close(stream)
    return open(0, encoding="utf-8", closefd=False), open(step["stdout"], "w", encoding="utf-8")
