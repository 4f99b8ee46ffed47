"""Notes what a writer sees of time and chance. The first argument picks what it tries."""

import asyncio
import email.utils
import os
import queue
import random
import select
import socket
import subprocess
import sys
import threading
import time
import uuid

from bucket import START, connect, login, note, send, serve

HOUR = 3600


def wait_in_every_way():
    idle, _peer = socket.socketpair()
    idle.settimeout(HOUR)
    lock = threading.Lock()
    lock.acquire()
    epoll = select.epoll()
    waits = {
        "sleep": lambda: time.sleep(HOUR),
        "event": lambda: threading.Event().wait(HOUR),
        "lock": lambda: lock.acquire(timeout=HOUR),
        "queue": lambda: queue.SimpleQueue().get(timeout=HOUR),
        "select": lambda: select.select([idle], [], [], HOUR),
        "epoll": lambda: epoll.poll(HOUR),
        "socket": lambda: idle.recv(1),
        "asyncio": lambda: asyncio.run(asyncio.sleep(HOUR)),
        "child": lambda: subprocess.run(["sleep", str(HOUR)], check=True),
    }
    for name, wait in waits.items():
        before = time.time(), time.monotonic()
        try:
            wait()
        except (queue.Empty, TimeoutError):
            pass
        note(name, round(time.time() - before[0]), round(time.monotonic() - before[1]))
        send("PUT", name, b"")


def spin_on_the_clock():
    begun = time.monotonic()
    while time.monotonic() < begun + 1:
        pass
    note("spun", 1 <= time.monotonic() - begun < 1.1)


def back_off():
    begun = time.monotonic()
    for _ in range(int(sys.argv[2])):
        time.sleep(10e-6)
    note(round((time.monotonic() - begun) / 10e-6, -1))


def loop_for_a_while():
    for loop in (lambda: [time.sleep(0.01) for _ in range(500)], lambda: [time.time() for _ in range(300_000)]):
        begun = time.monotonic()
        loop()
        note(round(time.monotonic() - begun))
    begun = time.monotonic()
    for _ in range(500):
        send("GET", "absent")
    note(time.monotonic() - begun < 60)


def compare_dates():
    time.sleep(float(sys.argv[2]))
    send("PUT", "dated", b"")
    headers = send("HEAD", "dated").headers
    ages = [time.time() - email.utils.parsedate_to_datetime(headers[name]).timestamp() for name in ("Last-Modified", "Date")]
    note("agree", all(-0.1 < age < 5 for age in ages), time.strftime("%Y-%m-%d") == "2025-01-08")


def measure_a_request():
    before = time.time(), time.monotonic()
    send("PUT", "measured", b"")
    time.sleep(100)
    note(round(time.time() - before[0]), round(time.monotonic() - before[1]))


def time_out():
    connection = connect()
    connection.timeout = 30
    begun = time.time()
    try:
        connection.request("PUT", f"/{START['bucket']}/measured", b"", login())
        outcome = connection.getresponse().status
    except OSError as error:
        outcome = type(error).__name__
    note(outcome, round(time.time() - begun))


def draw():
    with open("/dev/urandom", "rb", buffering=0) as device:
        note(START["actor"], uuid.uuid4(), random.random(), os.urandom(8).hex(), device.read(8).hex())


def spin_in_a_thread():
    def spin():
        while True:
            sum(range(100))

    threading.Thread(target=spin, daemon=True).start()
    send("PUT", "beside", b"")


def outlast_a_throttle():
    tries = 1
    while send("PUT", "measured", b"").status != 200:
        time.sleep(0.3)
        tries += 1
    note("tries", tries)


def beat():
    while True:
        time.sleep(1)
        note("beat", send("PUT", "heartbeat", b"").status)


def set_up_job(_):
    threading.Thread(target=beat, daemon=True).start()


serve(
    write=lambda _: globals()[sys.argv[1]](),
    set_up_job=set_up_job,
    write_file=lambda _: time.sleep(5.5),
    commit_job=lambda _: {"decision": "aborted"},
    abort_job=lambda _: {"decision": "aborted"},
)
