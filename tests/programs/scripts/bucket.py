"""A bare S3 client and step loop, so that tests start in milliseconds and control every byte."""

import http.client
import json
import sys
from collections import namedtuple
from urllib.parse import urlsplit

Reply = namedtuple("Reply", "status headers body")
START = json.loads(sys.stdin.readline())


def connect():
    return http.client.HTTPConnection(urlsplit(START["endpoint"]).netloc)


def login(key=START["access_key_id"]):
    return {"Authorization": f"AWS4-HMAC-SHA256 Credential={key}/20250101/us-east-1/s3/aws4_request"}


def send(method, target, body=None, headers=None, **options):
    """`target` is what follows the bucket."""
    connection = connect()
    path = f"/{START['bucket']}/{target}"
    connection.request(method, path, body, {**login(), **(headers or {})}, **options)
    response = connection.getresponse()
    return Reply(response.status, response.headers, response.read())


def note(*words):
    """Leaves a line for the test, in the scenario's folder."""
    with open("notes", "a") as notes:
        print(*words, file=notes)


def serve(declaration=None, **steps):
    """A step that is not given does as little as it can."""
    usual = {"write": {"outcome": "unknown"}, "read": {"rows": [], "history": []}}
    print(json.dumps(declaration or {}))
    for line in sys.stdin:
        step = json.loads(line)
        answer = steps.get(step["step"], lambda _: None)(step)
        print(json.dumps(answer or usual.get(step["step"], {})))
