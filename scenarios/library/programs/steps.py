"""The program's side of Revenant's protocol: one JSON line in, one JSON line out."""

import json
import sys
from collections.abc import Callable
from typing import Any

Message = dict[str, Any]


def serve(make_actor: Callable[[Message], object], expected: tuple[type[Exception], ...]) -> None:
    """Makes an actor from the first message, and calls its method for each later step.

    A step without a method does nothing. An `expected` exception fails the step; any other ends
    the process, which Revenant reports with the traceback.
    """
    answers, sys.stdout = sys.stdout, sys.stderr  # A stray print must not pass for an answer.
    actor = make_actor(json.loads(sys.stdin.readline()))
    print("{}", file=answers, flush=True)
    for line in sys.stdin:
        message = json.loads(line)
        method = getattr(actor, message["step"], None)
        try:
            answer = method(message) if method else None
        except expected as error:
            answer = {"error": str(error)}
        print(json.dumps(answer or {}), file=answers, flush=True)
