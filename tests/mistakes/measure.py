"""Measures the search on the mistakes in this folder. `./dev mistakes` builds the program and runs this.

    measure.py PROGRAM proofs    checks that each proof fails with its mistake, and only with it
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def failures(mistake, *words):
    with tempfile.TemporaryDirectory() as out:
        command = [program, *words, "--json", "--jobs=1", "--no-shrink", f"--out={out}"]
        done = subprocess.run(command, env={**os.environ, "REVENANT_MISTAKE": mistake}, capture_output=True, check=False)
    report = json.loads(done.stdout)
    return report["violations"] + report["broken"]


def check_proofs():
    proofs = sorted(HERE.glob("*/*.json"))
    wrong = [
        proof.stem
        for proof in proofs
        if not failures(proof.stem, "run", proof, "--seed=1") or failures("0", "run", proof, "--seed=1")
    ]
    print(f"{len(proofs) - len(wrong)} of {len(proofs)} mistakes are proved", *wrong)
    return 1 if wrong else 0


program = sys.argv[1]
sys.exit(check_proofs())
