"""Runs the real program in a temporary folder, on data that the tests make."""

import io
import json
import math
import os
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from scripts.lib.server import PATIENCE_SECONDS, PROGRAM, Answer, Server

# The rasters' grid: 1.2 km a side, in Montana.
CRS = "EPSG:32612"
WEST, SOUTH, CELL_METRES, CELLS = 325_000, 5_103_000, 30, 40

Pixels = NDArray[np.int_]

measures_memory = unittest.skipIf("UNDER_ASAN" in os.environ, "ASan holds on to freed memory")


def hillside(x: float, y: float) -> float:
    return 2000 + 0.2 * (x - WEST) + 0.05 * (y - SOUTH)


def western_woods(x: float, y: float) -> float:
    return 60 if x < WEST + 600 else 0


def rgba(picture: bytes) -> Pixels:
    return np.asarray(Image.open(io.BytesIO(picture)).convert("RGBA")).astype(int)


def tile_at(longitude: float, latitude: float, zoom: int) -> tuple[int, int]:
    x = (longitude + 180) / 360
    y = (1 - math.asinh(math.tan(math.radians(latitude))) / math.pi) / 2
    return int(x * 2**zoom), int(y * 2**zoom)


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
        server = Server(cls.workspace.folder, arguments.split(), cls.workspace.environment)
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
