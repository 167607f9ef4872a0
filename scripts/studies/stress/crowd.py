"""Many clients at once."""

import hashlib
import http.client
import random
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass

from scripts.lib.server import Server
from scripts.studies.stress.rig import SMALL, warm_server

CLIENTS = 200
SECONDS = 60
HEADINGS = 720  # Enough that the queue stays full, and few enough that clients also meet on one.
PAUSE_SECONDS = 0.5  # Between one client's requests; they heed no Retry-After.


@dataclass
class Reply:
    target: str
    kind: str
    digest: bytes
    seconds: float


def ask(server: Server, target: str) -> Reply:
    start = time.monotonic()
    answer = server.ask(target)
    kind = "picture" if answer.status == 200 else f"{answer.status}"
    if answer.status == 503 and "Retry-After" in answer.headers:
        kind = "refusal"
    return Reply(target, kind, hashlib.sha256(answer.body).digest(), time.monotonic() - start)


def client(server: Server, seed: int, end: float) -> list[Reply]:
    chance = random.Random(seed)
    replies = []
    while time.monotonic() < end:
        replies.append(ask(server, f"{SMALL}&heading={chance.randrange(HEADINGS) * 360 / HEADINGS}"))
        time.sleep(PAUSE_SECONDS)
    return replies


def health_seconds(port: int, end: float) -> list[float]:
    """Runs in a process of its own, so that it does not wait for the clients' interpreter."""
    times = []
    while (start := time.monotonic()) < end:
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=SECONDS)
        connection.request("GET", "/healthz")
        times.append(time.monotonic() - start if connection.getresponse().status == 200 else float("inf"))
        connection.close()
        time.sleep(0.1)
    return times


def run() -> bool:
    """200 clients for a minute: each answer is the right picture or a 503, and health stays quick"""
    with warm_server() as server, ProcessPoolExecutor(1) as apart, ThreadPoolExecutor(CLIENTS) as pool:
        end = time.monotonic() + SECONDS
        probing = apart.submit(health_seconds, server.port, end)
        clients = pool.map(lambda seed: client(server, seed, end), range(CLIENTS))
        replies = [reply for each in clients for reply in each]
        health, peak = probing.result(), server.mebibytes("VmHWM")
    pictures = [reply for reply in replies if reply.kind == "picture"]
    with warm_server() as quiet:
        right = {target: ask(quiet, target).digest for target in {reply.target for reply in pictures}}
    wrong = sum(reply.digest != right[reply.target] for reply in pictures)
    refusals = sorted(reply.seconds for reply in replies if reply.kind == "refusal") or [0]
    kinds = Counter(reply.kind for reply in replies)

    print(f"Answers: {dict(kinds)}. Of {len(right)} views, {wrong} pictures differ from an idle server's")
    print(f"Refusals: median {1000 * refusals[len(refusals) // 2]:.0f} ms, most {1000 * refusals[-1]:.0f} ms")
    print(f"Slowest of {len(health)} health checks: {1000 * max(health):.0f} ms. Peak memory: {peak:.0f} MiB")
    return bool(pictures) and wrong == 0 and set(kinds) <= {"picture", "refusal"} and max(health) < 1
