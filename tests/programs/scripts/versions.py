"""A table of immutable files, which one object names. The arguments are its isolation, and any flaw."""

import http.client
import json
import sys
import time
import uuid

from revenant import Driver

FLAW = sys.argv[2] if len(sys.argv) > 2 else None
DAY = 86400


class Table(Driver):
    operations = ("append", "overwrite", "delete", "upsert")
    maintenance = ("compact", "vacuum")
    isolation = sys.argv[1]
    retention = "1d"

    def send(self, method, key, value=None, condition=None):
        headers = {"Authorization": f"AWS4-HMAC-SHA256 Credential={self.start['access_key_id']}/", **(condition or {})}
        for tries in range(10**6):
            try:
                connection = http.client.HTTPConnection(self.start["endpoint"].removeprefix("http://"))
                connection.request(method, f"/{self.bucket}/{self.table}/{key}", value and json.dumps(value), headers)
                reply = connection.getresponse()
                body = reply.read()
                if reply.status < 500 and reply.status != 409:
                    return reply.status, body, reply.headers["ETag"]
            except (OSError, http.client.HTTPException):
                pass
            time.sleep(min(0.05 * 2**tries, 120) if tries < 20 else 120)

    def get(self, key):
        status, body, etag = self.send("GET", key)
        if status != 200:
            raise OSError(f"{key[:4]} is gone")
        return json.loads(body), etag

    def commit(self, name, replaces, rows, merges=False):
        """Rewrites the files with a row that it `replaces`, or all if it `merges`."""
        head, etag = self.get("head")
        while True:
            files = {file: self.get(file)[0]["rows"] for file in head["files"]}
            old = [file for file, content in files.items() if merges or any(map(replaces, content))]
            content = [row for file in old for row in files[file] if not replaces(row)] + rows
            new = [f"data/{uuid.uuid4()}"] if content else []
            for file in new:
                self.send("PUT", file, {"rows": content})
            first = head
            while True:
                base = first if FLAW == "ignores-others" else head
                changed = {
                    "files": [file for file in base["files"] if file not in old] + new,
                    "done": head["done"] + [name],
                    "retired": {**head["retired"], **dict.fromkeys(old, time.time())},
                }
                if self.send("PUT", "head", changed, {"If-Match": etag})[0] == 200:
                    return None
                head, etag = self.get("head")
                if name in head["done"] and FLAW != "forgets":
                    return None
                if self.isolation == "serializable" and FLAW != "rebases":
                    break
                if not set(old) <= set(head["files"]) and FLAW != "ignores-others" and not (merges and FLAW == "revives"):
                    return {"outcome": "failed"}

    def create(self, _):
        self.send("PUT", "head", {"files": [], "done": [], "retired": {}})

    def append(self, step):
        return self.commit(step["id"], lambda _: False, step["rows"])

    def overwrite(self, step):
        return self.commit(step["id"], lambda _: True, step["rows"])

    def delete(self, step):
        return self.commit(step["id"], lambda row: row[0] in step["keys"], [])

    def upsert(self, step):
        if FLAW == "tears":
            return self.delete({**step, "id": "half"}) or self.append(step)
        answer = self.commit(step["id"], lambda row: row[0] in step["keys"], step["rows"])
        return {"outcome": "failed"} if FLAW == "denies" else answer

    def compact(self, step):
        return self.commit(step["id"], lambda _: False, [], merges=True)

    def vacuum(self, _):
        if FLAW == "cannot-vacuum":
            raise OSError("not allowed")
        for file, retired in self.get("head")[0]["retired"].items():
            if time.time() - retired > DAY or FLAW == "hurries":
                self.send("DELETE", file)

    def read(self, _):
        return {"rows": [row for file in self.get("head")[0]["files"] for row in self.get(file)[0]["rows"]]}


Table.serve()
