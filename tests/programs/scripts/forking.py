"""A driver on the Python package, with one object for each write. The first argument picks a quirk."""

import http.client
import json
import os
import random
import subprocess
import sys
import uuid

from revenant import Driver

MANNER = sys.argv[1]
LOADED_IN = os.getpid()
OWN_ID = uuid.uuid4() if MANNER == "draws" else ""


def note(*words):
    with open("notes", "a") as notes:
        print(*words, file=notes)


class Writer(Driver):
    errors = (OSError, http.client.HTTPException)
    forks = MANNER != "declines"

    @classmethod
    def warm_up(cls):
        note("server", os.getpid())
        cls.login = os.environ["AWS_ENDPOINT_URL"], os.environ["AWS_ACCESS_KEY_ID"]
        if MANNER == "breaks":
            raise ValueError("cold feet")

    def send(self, method, key, body=None):
        """Reads go by the login of `warm_up`, and writes by the actor's own."""
        endpoint, access_key = self.login if method == "GET" else (self.start["endpoint"], self.start["access_key_id"])
        connection = http.client.HTTPConnection(endpoint.removeprefix("http://"))
        login = f"AWS4-HMAC-SHA256 Credential={access_key}/"
        connection.request(method, f"/{self.bucket}/{key}", body, {"Authorization": login})
        return connection.getresponse()

    def create(self, _):
        note("create")
        self.send("PUT", "created", b"")

    def write(self, step):
        print("a stray line")
        os.write(1, b"and a library's\n")
        daemon = subprocess.Popen(["sleep", "infinity"], start_new_session=True)
        note("writer", "forked" if os.getpid() != LOADED_IN else "fresh", os.getpid(), daemon.pid, f"{OWN_ID}{random.random()}")
        if MANNER == "raises":
            raise ValueError("no such luck")
        try:
            self.send("PUT", step["id"], json.dumps(step["rows"]))
        except self.errors:
            if MANNER == "denies":
                return {"outcome": "failed"}
            raise
        return {"outcome": "committed"}

    def read(self, _):
        replies = [self.send("GET", name) for name in ("write-1", "write-2")]
        return {"rows": [row for reply in replies if reply.status == 200 for row in json.load(reply)], "history": None}


Writer.serve()
