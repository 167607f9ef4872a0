"""Times the loading of a short and a long tree list, and the same close view of each."""

import argparse
import json
import math
import random
import sys
import tempfile
import time
from pathlib import Path

from scripts.studies.bench.frames import median_milliseconds
from scripts.studies.studio import open_studio, print_header, print_row

MAX_LOAD_SECONDS = 10
MAX_LOAD_MEBIBYTES = 500
# Two medians of one view differ by about this much.
TIMING_NOISE = 1.1
CENTRE = (500_000, 5_100_000)
SPACING_METRES = 5
NAMES = ("Picea abies", "Fagus sylvatica", "Abies alba", "Betula pendula")
# It sees, and is shaded by, only trees that both lists have.
VIEW = {"target": CENTRE, "distance": 110, "pitch": -50}


def write_scene(folder: Path, trees: int) -> Path:
    """A square of trees. Each follows from its place, so a short list is the middle of a long one."""
    half = math.isqrt(trees) // 2
    with open(folder / f"{trees}.csv", "w") as table:
        table.write("id,species,x,y,height_m,dbh_cm\n")
        for row in range(-half, half):
            for column in range(-half, half):
                draw = random.Random(f"{row} {column}")
                x = CENTRE[0] + SPACING_METRES * (column + draw.random())
                y = CENTRE[1] + SPACING_METRES * (row + draw.random())
                name, height = draw.choice(NAMES), draw.uniform(12, 30)
                table.write(f"{row}:{column},{name},{x:.2f},{y:.2f},{height:.1f},{1.4 * height:.1f}\n")
    scene = folder / f"{trees}.json"
    members = {"crs": "EPSG:32612", "trees": {"file": f"{trees}.csv"}, "views": {"close": VIEW}}
    scene.write_text(json.dumps({"version": 1, **members}))
    return scene


def measure(scene: Path, frames: int) -> tuple[float, float, float]:
    """Prints a row, and returns the load's seconds and mebibytes, and a warm frame's seconds."""
    subject = f"scenes/{scene.stem}"
    start = time.perf_counter()
    with open_studio({}, [scene]) as studio:
        load, memory = time.perf_counter() - start, studio.server.mebibytes("VmHWM")
        plants = studio.render(subject, {"view": "close"}, "json").json()["counters"]["plants"]
        frame = median_milliseconds(studio, subject, {"view": "close", "heading": 0}, frames)["all"] / 1000
        print_row(f"{int(scene.stem):,}", f"{load:.1f} s", f"{memory:.0f} MiB", f"{plants:,}",
                  f"{frame:.2f} s", f"{studio.server.mebibytes('VmHWM'):.0f} MiB")
    return load, memory, frame


def main() -> int:
    parser = argparse.ArgumentParser("scripts/bench-lists", description=__doc__)
    parser.epilog = "Exits 1 if a target is missed."
    parser.add_argument("--frames", type=int, default=7, help="for each median")
    options = parser.parse_args()
    if options.frames < 1:
        parser.error("give at least one frame")

    with tempfile.TemporaryDirectory(prefix="verdure-study-") as folder:
        scenes = [write_scene(Path(folder), trees) for trees in (10_000, 1_000_000)]
        print_header("Trees listed", "Load", "Peak memory", "Trees drawn", "Median frame", "Peak with frames")
        (_, _, short_frame), (load, memory, frame) = (measure(scene, options.frames) for scene in scenes)
    loads = load < MAX_LOAD_SECONDS and memory < MAX_LOAD_MEBIBYTES
    return 0 if loads and frame <= TIMING_NOISE * short_frame else 1


if __name__ == "__main__":
    sys.exit(main())
