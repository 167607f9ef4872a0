"""Times whole runs of the program."""

import os
import sqlite3
import statistics
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

from scripts.lib.server import PROGRAM
from scripts.studies.bench.table import Table

THUMBNAIL = "render valley --width 512 --height 288 -o view.png"
SEEDING = "tiles valley --zoom 17 --bbox=-1700,-3500,1700,-100 -o tiles.mbtiles"


def seconds_of(command: str, folder: Path, cache: Path) -> float:
    """Both Verdure and Mesa keep their caches under XDG_CACHE_HOME."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("MESA_SHADER")}
    start = time.perf_counter()
    subprocess.run([PROGRAM, *command.split()], cwd=folder, env={**environment, "XDG_CACHE_HOME": str(cache)},
                   check=True, capture_output=True)
    return time.perf_counter() - start


def start_up(table: Table, runs: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cold = [seconds_of(THUMBNAIL, folder, folder / f"cache{run}") for run in range(min(runs, 3))]
        warm = [seconds_of(THUMBNAIL, folder, folder / "cache0") for _ in range(runs)]
    table.timed("A thumbnail, every cache empty", statistics.median(cold), 8, f"`verdure {THUMBNAIL}`")
    table.timed("The same, disk caches warm", statistics.median(warm), 40)


def seeding(table: Table, runs: int) -> None:
    times = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for _ in range(1 + min(runs, 3)):  # The first fills the disk caches.
            times.append(seconds_of(SEEDING, folder, folder / "cache"))
            with closing(sqlite3.connect(folder / "tiles.mbtiles")) as database:
                tiles = database.execute("SELECT COUNT(*) FROM tiles").fetchone()[0]
            (folder / "tiles.mbtiles").unlink()
    table.timed("A tile while seeding zoom 17", statistics.median(times[1:]) / tiles, 500,
                f"The whole process, over its {tiles} tiles")
