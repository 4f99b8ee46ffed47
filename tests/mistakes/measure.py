"""Measures the search on the mistakes in this folder. `./dev mistakes` builds the program and runs this.

    measure.py PROGRAM proofs                  checks that each proof fails with its mistake, and only with it
    measure.py PROGRAM HALF SECONDS SEED...    fuzzes each mistake of tuning/ or sealed/ from each seed, for at
                                               most so many seconds of CPU, and prints what each find took
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def run(mistake, *words):
    return subprocess.run([program, *words], env={**os.environ, "REVENANT_MISTAKE": mistake}, capture_output=True, check=False)


def fails(mistake, proof):
    with tempfile.TemporaryDirectory() as out:
        report = json.loads(run(mistake, "run", proof, "--seed=1", "--json", "--no-shrink", f"--out={out}").stdout)
    return bool(report["violations"] + report["broken"])


def check_proofs():
    proofs = sorted(HERE.glob("*/*.json"))
    wrong = [proof.stem for proof in proofs if not fails(proof.stem, proof) or fails("0", proof)]
    print(f"{len(proofs) - len(wrong)} of {len(proofs)} mistakes are proved", *wrong)
    return 1 if wrong else 0


def cpu_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds_to_find(mistake, seed, budget):
    """None for a miss."""
    before = cpu_of_children()
    done = run(mistake, "first", seed, str(budget))
    seconds = cpu_of_children() - before
    return seconds if done.returncode == 1 and seconds <= budget else None


def measure(half, budget, *seeds):
    budget, results = int(budget), []
    for patch in sorted((HERE / half).glob("*.patch")):
        row = [seconds_to_find(patch.stem, seed, budget) for seed in seeds]
        print(patch.stem, *(f"{each:6.2f}" if each else "  miss" for each in row), flush=True)
        results += row
    mean = statistics.geometric_mean(each or budget for each in results)
    print(f"found {sum(map(bool, results))} of {len(results)}; geometric mean {mean:.2f} s, with a miss as {budget} s")
    return 0


program, *rest = sys.argv[1:]
sys.exit(check_proofs() if rest == ["proofs"] else measure(*rest))
