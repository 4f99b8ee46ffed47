"""The searches of docs/findings.md, with the known findings set aside.

    hunt.py SCENARIO seeds TIME     runs seeds for so long, such as 1h
    hunt.py SCENARIO pairs STEP...  explores each pair of these operations with one fault, and then
                                    each in the other order; FIRST,SECOND names a single pair

The variable REVENANT names the command if it is not ./dev. It exits 1 if it finds anything new.
"""

import itertools
import json
import os
import subprocess
import sys
from pathlib import Path

COMMAND = os.environ.get("REVENANT", str(Path(__file__).resolve().parents[2] / "dev"))

# After each of these a client can send a commit again that has had its effect.
DOUBTS = ["lost-reply", "error-after", "late-landing", "pause"]
KNOWN = [
    {"property": "commits-once", "message": "took effect twice", "faults": DOUBTS},
    {"property": "no-zombie", "message": "was reported as failed, and took effect", "faults": DOUBTS},
    {"property": "durable", "operation": "read", "message": "Object at location"},
    {"property": "durable", "operation": "read", "message": "Kernel error: Arrow error"},
]


def search(title, words, settings):
    settings = {"committer.known_findings": KNOWN, **settings}
    words = [*words, "--json", *(f"--set={key}={json.dumps(value)}" for key, value in settings.items())]
    done = subprocess.run([COMMAND, *words], stdout=subprocess.PIPE, check=False)
    report = json.loads(done.stdout)
    print(f"{title}: {report['runs']} runs, exit {done.returncode}, set aside {report['known_findings']}", flush=True)
    for found in report["violations"] + report["broken"]:
        print(f"  NEW in seed {found['seed']}: {found['message']}\n  {found['replay']}", flush=True)
    return done.returncode


def entry(step, writer):
    keys = {"append": [10 + writer], "overwrite": [2 + writer], "delete": [1], "upsert": [1, 2 + writer]}
    chosen = {"do": step, "by": f"writer-{writer}", "at": f"{500 * (writer - 1)}ms"}
    return {**chosen, "keys": keys[step]} if step in keys else chosen


def pairs_of(steps):
    if "," in steps[0]:
        return [pair.split(",") for pair in steps]
    swapped = [(second, first) for first, second in itertools.combinations(steps, 2)]
    return [*itertools.combinations_with_replacement(steps, 2), *swapped]


def explore_pair(scenario, first, second):
    operations = [entry(first, 1), entry(second, 2)]
    # Maintenance has work to do only with files that are old. A compaction needs two of them, and
    # an expiry a snapshot that is not the latest.
    if any("keys" not in operation for operation in operations):
        operations.insert(0, {"do": "jump", "for": "45d"})
    if "expire" in (first, second) or "compact" in (first, second) and first != "append":
        operations.insert(0, {"do": "append", "keys": [9]})
    settings = {"committer.initial_keys": [1, 2], "committer.operations": operations}
    return search(f"{first} beside {second}", ["explore", scenario, "--faults=1"], settings)


scenario, mode, *rest = sys.argv[1:]
if mode == "seeds":
    statuses = [search("seeds", ["run", scenario, "--time", *rest], {})]
else:
    statuses = [explore_pair(scenario, *pair) for pair in pairs_of(rest)]
sys.exit(int(any(statuses)))
