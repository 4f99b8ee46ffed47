"""Makes a Spark script's sleeps pass simulated time, so that a back-off outlasts an outage. It is no API."""

from __future__ import annotations

import functools
import threading
import time
from typing import Callable


def is_scripts_thread() -> bool:
    """Py4J's threads are daemons, and so is one that only reports progress."""
    thread = threading.current_thread()
    return not thread.daemon and thread is not threading.main_thread()


class ScriptClock:
    """Replaces `time.sleep`, and adds what has been slept to `time.time` and `time.monotonic`."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.announce: Callable[[int, int], None] | None = None
        self.sleepers: list[threading.Event] = []
        self.slept = 0.0
        real_sleep = time.sleep

        # With the original's name it is pickled as the original, for a UDF.
        @functools.wraps(real_sleep)
        def sleep(seconds: float) -> None:
            self.sleep(seconds) if is_scripts_thread() and seconds > 0 else real_sleep(seconds)

        setattr(time, "sleep", sleep)
        for name in ("time", "monotonic"):
            setattr(time, name, self.shifted(getattr(time, name)))

    def shifted(self, read: Callable[[], float]) -> Callable[[], float]:
        return functools.wraps(read)(lambda: read() + (self.slept if is_scripts_thread() else 0))

    def begin_script(self, announce: Callable[[int, int], None]) -> None:
        """`announce` gets the number of each sleep, from 0, and its milliseconds."""
        self.announce, self.sleepers, self.slept = announce, [], 0

    def sleep(self, seconds: float) -> None:
        until, woken = self.slept + seconds, threading.Event()
        with self.lock:
            if self.announce is None:
                raise SystemExit
            self.sleepers.append(woken)
            self.announce(len(self.sleepers) - 1, max(1, round(seconds * 1000)))
        woken.wait()
        self.slept = max(self.slept, until)

    def wake(self, number: int) -> None:
        self.sleepers[number].set()

    def end_script(self) -> None:
        """Wakes all its threads, and ends each at its next sleep."""
        with self.lock:
            self.announce = None
            for woken in self.sleepers:
                woken.set()
