"""Runs `verdure serve` on a free port of the loopback address, for the tests and the studies."""

import http.client
import json
import os
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from email.message import Message
from pathlib import Path
from typing import Any

PROGRAM = Path(os.environ.get("VERDURE", Path(__file__).parents[2] / "build/verdure")).resolve()
PATIENCE_SECONDS = 900  # Only so that a hang ends.


@dataclass
class Answer:
    status: int
    headers: Message
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


def read_answer(client: socket.socket) -> Answer:
    with http.client.HTTPResponse(client) as response:
        response.begin()
        return Answer(response.status, response.headers, response.read())


def until(holds: Callable[[], object]) -> None:
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        if time.monotonic() > give_up:
            raise TimeoutError
        time.sleep(0.02)


class Server:
    """It runs in `folder`, and logs to a file there."""

    def __init__(
        self, folder: Path, arguments: list[str], environment: Mapping[str, str] | None = None
    ) -> None:
        descriptor, self.log_path = tempfile.mkstemp(suffix=".log", dir=folder)
        command = [str(PROGRAM), "serve", "--port", "0", *arguments]
        self.process = subprocess.Popen(command, cwd=folder, env=environment, stderr=descriptor)
        os.close(descriptor)
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not (serving := re.search(r"Serving at http://127\.0\.0\.1:(\d+)/", self.log())):
            if self.process.poll() is not None or time.monotonic() > give_up:
                self.stop()
                raise RuntimeError(f"the server did not start: {self.log()}")
            time.sleep(0.02)
        self.port = int(serving[1])

    def log(self) -> str:
        return Path(self.log_path).read_text()

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)

    def ask(self, target: str, method: str = "GET", body: Any = None, **headers: str) -> Answer:
        connection = self.connect()
        try:
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method, target, body, named)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def send(self, text: str) -> socket.socket:
        """A connection on which these very bytes have been sent, be they a whole request or not."""
        client = socket.create_connection(("127.0.0.1", self.port), PATIENCE_SECONDS)
        client.sendall(text.encode())
        return client

    def metrics(self) -> dict[str, float]:
        lines = self.ask("/metrics").body.decode().splitlines()
        samples = (line.rpartition(" ") for line in lines if not line.startswith("#"))
        return {name: float(value) for name, _, value in samples}

    def mebibytes(self, figure: str) -> float:
        """A line of the process's status: VmRSS is its memory now, and VmHWM the most that it has had."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(figure + r":\s*(\d+) kB", status)[0]) / 1024

    def cpu_seconds(self) -> float:
        """All that the process has used so far, in its own code and the kernel's."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def await_metric(self, name: str, value: float) -> None:
        until(lambda: self.metrics()[name] == value)

    def stop(self) -> int:
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()
