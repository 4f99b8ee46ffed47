"""Writes one object for each write with rclone, which is a Go program."""

import json
import os
import subprocess

from bucket import START, serve

REMOTE = f":s3:{START['bucket']}/{START['table']}"
OPTIONS = ["--config=/dev/null", "--s3-provider=Other", "--s3-env-auth", "--s3-no-check-bucket", f"--s3-endpoint={START['endpoint']}"]


def rclone(*words):
    return subprocess.run(["rclone", *OPTIONS, *words], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)


def write(step):
    path = os.path.join(os.environ["TMPDIR"], "rows")
    with open(path, "w") as file:
        print(json.dumps(step["rows"]), file=file)
    return {"outcome": "unknown" if rclone("copyto", path, f"{REMOTE}/{step['id']}").returncode else "committed"}


def read(_):
    return {"rows": [row for line in rclone("cat", REMOTE).stdout.splitlines() for row in json.loads(line)], "history": None}


serve(write=write, read=read)
