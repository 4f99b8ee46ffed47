"""Revenant as an assertion, for pytest or unittest."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping


def holds(
    scenario: str | os.PathLike[str],
    *,
    seeds: int = 100,
    explore: int | None = None,
    settings: Mapping[str, object] | None = None,
    out: str | os.PathLike[str] | None = None,
) -> bool:
    """Runs `seeds` seeds of a scenario, or with `explore` every placement of so many faults.

    It returns True if all is as the scenario expects, and else raises AssertionError with the
    report, which has the story of each violation. An inconclusive search fails too. `settings` are
    as `--set`, and cases go to `out`. The program's `python3` is the one that runs the test.

    The variable REVENANT names the command if it is not `revenant` on PATH. REVENANT_SEED narrows a
    sweep to one seed.
    """
    # Programs under test import this module too, and should not pay for these.
    import json
    import subprocess

    __tracebackhide__ = True
    words = [os.environ.get("REVENANT", "revenant"), "run" if explore is None else "explore"]
    if explore is not None:
        words.append(f"--faults={explore}")
    elif seed := os.environ.get("REVENANT_SEED"):
        words.append(f"--seed={seed}")
    else:
        words.append(f"--seeds={seeds}")
    for key, value in (settings or {}).items():
        words += ["--set", f"{key}={json.dumps(value)}"]
    if out is not None:
        words += ["--out", os.fspath(out)]
    environment = dict(os.environ)
    environment["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()])
    environment.pop("GITHUB_ACTIONS", None)  # The test decides what a failure means.
    try:
        done = subprocess.run(
            [*words, os.path.abspath(scenario)],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    except FileNotFoundError:
        raise RuntimeError(f"there is no command {words[0]}; put it on PATH, or set REVENANT") from None
    if done.returncode != 0:
        raise AssertionError(f"\n{done.stdout}{done.stderr}")
    return True
