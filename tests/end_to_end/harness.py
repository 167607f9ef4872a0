"""Runs the real program in a temporary folder, on data that the tests make."""

import http.client
import io
import json
import os
import re
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from dataclasses import dataclass
from email.message import Message
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

PROGRAM = Path(os.environ.get("VERDURE", "build/verdure")).resolve()
PATIENCE_SECONDS = 300  # Only so that a hang ends.

# The rasters' grid: 1.2 km a side, in Montana.
CRS = "EPSG:32612"
WEST, SOUTH, CELL_METRES, CELLS = 325_000, 5_103_000, 30, 40

Pixels = NDArray[np.int_]


def hillside(x: float, y: float) -> float:
    return 2000 + 0.2 * (x - WEST) + 0.05 * (y - SOUTH)


def western_woods(x: float, y: float) -> float:
    return 60 if x < WEST + 600 else 0


def rgba(picture: bytes) -> Pixels:
    return np.asarray(Image.open(io.BytesIO(picture)).convert("RGBA")).astype(int)


@dataclass
class Answer:
    status: int
    headers: Message
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


class Workspace:
    """A folder with a DEM and a cover raster, in which commands run with a cache of their own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("VERDURE_")}
        self.environment = inherited | {"XDG_CACHE_HOME": str(folder / ".cache")}
        self.write_raster("dem.asc", hillside)
        self.write_raster("cover.asc", western_woods)

    def write_raster(self, name: str, value_at: Callable[[float, float], float]) -> None:
        centres = [CELL_METRES * (cell + 0.5) for cell in range(CELLS)]
        header = dict(ncols=CELLS, nrows=CELLS, xllcorner=WEST, yllcorner=SOUTH, cellsize=CELL_METRES)
        rows = (" ".join(str(value_at(WEST + x, SOUTH + y)) for x in centres) for y in reversed(centres))
        lines = [*(f"{key} {value}" for key, value in header.items()), *rows, ""]
        (self.folder / name).write_text("\n".join(lines))

    def write_scene(self, name: str, **members: object) -> None:
        (self.folder / name).write_text(json.dumps({"version": 1, **members}))

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def run(self, arguments: str, **variables: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [PROGRAM, *arguments.split()],
            cwd=self.folder,
            env=self.environment | variables,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )


class Server:
    """`verdure serve` on a free port of the loopback address."""

    def __init__(self, workspace: Workspace, arguments: str) -> None:
        descriptor, self.log_path = tempfile.mkstemp(suffix=".log", dir=workspace.folder)
        command = [str(PROGRAM), "serve", "--port", "0", *arguments.split()]
        self.process = subprocess.Popen(
            command, cwd=workspace.folder, env=workspace.environment, stderr=descriptor
        )
        os.close(descriptor)
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not (serving := re.search(r"Serving at http://127\.0\.0\.1:(\d+)/", self.log())):
            if self.process.poll() is not None or time.monotonic() > give_up:
                self.stop()
                raise AssertionError(f"the server did not start: {self.log()}")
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

    def stop(self) -> int:
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()


class WorkspaceCase(unittest.TestCase):
    """Tests that share a workspace, in which `init` has written hill.json from the two rasters."""

    workspace: Workspace

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory(prefix="verdure-test-")
        cls.addClassCleanup(folder.cleanup)
        cls.workspace = Workspace(Path(folder.name))
        cls.succeed(f"init --dem dem.asc --cover cover.asc --crs {CRS} --species pine -o hill.json")

    @classmethod
    def succeed(cls, arguments: str) -> subprocess.CompletedProcess[str]:
        result = cls.workspace.run(arguments)
        assert result.returncode == 0, f"verdure {arguments}: exit {result.returncode}: {result.stderr}"
        return result

    @classmethod
    def serve(cls, arguments: str) -> Server:
        server = Server(cls.workspace, arguments)
        cls.addClassCleanup(server.stop)
        return server

    def assert_refused(self, arguments: str, *words: str, code: int = 2) -> None:
        with self.subTest(arguments):
            result = self.workspace.run(arguments)
            self.assertEqual((result.returncode, result.stdout), (code, ""), result.stderr)
            for word in words:
                self.assertIn(word, result.stderr)

    def assert_problem(self, answer: Answer, status: int, words: str, parameter: str | None = None) -> None:
        self.assertEqual(answer.status, status, answer.body[:300])
        self.assertEqual(answer.headers["Content-Type"], "application/problem+json")
        problem = answer.json()
        self.assertEqual((problem["status"], problem.get("parameter")), (status, parameter))
        self.assertIn(words, problem["detail"])
