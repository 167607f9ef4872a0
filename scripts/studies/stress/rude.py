"""Requests that are too large, never end or are dropped."""

import contextlib
import http.client
import resource
import select
import socket
import struct
import time
from concurrent.futures import ThreadPoolExecutor

from scripts.lib.server import Server, read_answer
from scripts.studies.stress.rig import SMALL, WOOD, warm_server
from scripts.studies.studio import print_header, print_row

HEADROOM_MEBIBYTES = 384
CLIENTS = 8
REPEATS = 40
SLOW_CLIENTS = 900
MOST_BYTES = 1 << 30  # That a client sends if nothing stops it.
POST = f"POST {WOOD}/render.png HTTP/1.1\r\n"
CHUNKED = f"{POST}Transfer-Encoding: chunked\r\n\r\n"
BLOCK = 65536

# How each starts, what it then repeats without end, and the statuses that refuse it.
CASES = {
    "A body of 1 GiB": (f"{POST}Content-Length: {MOST_BYTES}\r\n\r\n", " " * BLOCK, {413}),
    "Endless chunks": (CHUNKED, f"{BLOCK:x}\r\n{' ' * BLOCK}\r\n", {413}),
    "An endless chunk size": (CHUNKED, "0" * BLOCK, {400, 413}),
    "An endless URL": ("GET /", "a" * BLOCK, {414}),
    "An endless header line": (f"{POST}Cookie: ", "a" * BLOCK, {431}),
    "Endless headers": (POST, "Cookie: a\r\n" * 5000, {400, 431}),
    "JSON a million levels deep": (f"{POST}Content-Length: 1000000\r\n\r\n{'[' * 1000000}", "", {400}),
}


def refusal(server: Server, start: str, repeated: str) -> tuple[int, float]:
    """The status, and the seconds until it came."""
    began = time.monotonic()
    block = repeated.encode()
    with server.send(start) as client:
        for _ in range(MOST_BYTES // len(block) if block else 0):
            if select.select([client], [], [], 0)[0]:
                break
            client.sendall(block)
        try:
            return read_answer(client).status, time.monotonic() - began
        except (ConnectionError, http.client.HTTPException):
            return 0, time.monotonic() - began


def drop(server: Server, index: int) -> None:
    """Resets a connection in a request's head, in its body, or while it is drawn."""
    large = f"GET {WOOD}/render.png?heading={index} HTTP/1.1\r\n\r\n"
    with server.send([POST, f"{POST}Content-Length: 99\r\n\r\n{{", large][index % 3]) as client:
        time.sleep(0.02)
        client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def draws_next(server: Server, case: str, outcome: str) -> bool:
    began = time.monotonic()
    status = server.ask(f"{SMALL}&t={began % 100}").status
    seconds, memory = time.monotonic() - began, server.mebibytes("VmRSS")
    print_row(case, outcome, f"{status} in {seconds:.2f} s", f"{memory:.0f} MiB")
    return status == 200


def refuses(server: Server, case: str) -> bool:
    start, repeated, wanted = CASES[case]
    with ThreadPoolExecutor(CLIENTS) as pool:
        statuses, seconds = zip(*pool.map(lambda _: refusal(server, start, repeated), range(REPEATS)))
    outcome = f"{', '.join(map(str, set(statuses)))} within {1000 * max(seconds):.0f} ms"
    return draws_next(server, case, outcome) and set(statuses) <= wanted and max(seconds) < 1


def outlasts_drops(server: Server) -> bool:
    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(lambda index: drop(server, index), range(300)))
    return draws_next(server, "300 connections reset", "")


def outlasts_slow_clients(server: Server) -> bool:
    with contextlib.ExitStack() as stack:
        for index in range(SLOW_CLIENTS):
            body = f"{POST}Content-Length: 1000000\r\n\r\n{' ' * 900_000}"
            stack.enter_context(server.send(["", POST, body][index % 3]))
        drew = draws_next(server, f"{SLOW_CLIENTS} clients that stall, a third in a long body", "")
    return drew


def run() -> bool:
    """Oversized, endless, deep, dropped and stalled requests: quick refusals, and the next one works"""
    with warm_server() as server:
        server.ask(f"{WOOD}/render.png")  # Its buffers are no part of what the clients cost.
        # The cap counts address space, of which each connection's stack reserves far more than it uses.
        cap = round(server.mebibytes("VmData")) + HEADROOM_MEBIBYTES
        before = resource.prlimit(server.process.pid, resource.RLIMIT_DATA)
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (cap << 20, before[1]))
        print(f"Memory is {server.mebibytes('VmRSS'):.0f} MiB, and may grow by {HEADROOM_MEBIBYTES} MiB")
        print_header("Clients send", "Refusal", "The next picture", "Memory")
        verdicts = [*(refuses(server, case) for case in CASES), outlasts_drops(server)]
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, before)
        return all([*verdicts, outlasts_slow_clients(server)])
