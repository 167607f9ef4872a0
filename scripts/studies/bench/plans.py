"""Times what years and roads add to a frame, each against the same frame without."""

import json
import statistics
import tempfile
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from scripts.studies.bench import places
from scripts.studies.bench.frames import stage_milliseconds
from scripts.studies.bench.table import Table
from scripts.studies.studio import Parameters, Studio

MOST_RATIO = 1.2
ROAD_KILOMETRES = 40


def write_roads(path: Path) -> None:
    """Each place that is drawn has 40 km of winding roads within sight, and the rest lie elsewhere."""
    lines = []
    for number in range(1000 // ROAD_KILOMETRES):
        east, north = places.view_of_place(1 + number)["target"]
        along = np.linspace(-2000, 2000, 200)
        for row in range(ROAD_KILOMETRES // 4):
            aside = 400 * row - 2000 + 60 * np.sin(along / 170 + row)
            lines.append(np.stack([east + along, north + aside], axis=1).tolist())
    crs = {"type": "name", "properties": {"name": places.CRS}}
    path.write_text(json.dumps({"type": "MultiLineString", "crs": crs, "coordinates": lines}))


def seconds_by_case(frames: int) -> dict[str, list[float]]:
    """The cases take turns at each new place, so that a busy moment of the machine falls on them alike."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="verdure-study-"))
        roads = Path(folder, "roads.geojson")
        write_roads(roads)
        with_roads = places.open_hills(data=["--roads", str(roads)])
        cases: dict[str, tuple[Studio, Parameters]] = {
            "plain": (stack.enter_context(places.open_hills()), {}),
            "20 years on": (stack.enter_context(places.open_hills()), {"year": 2046}),
            "200 years on": (stack.enter_context(places.open_hills()), {"year": 2226}),
            "with 1,000 km of roads": (stack.enter_context(with_roads), {}),
        }
        times: dict[str, list[float]] = {name: [] for name in cases}
        for frame in range(frames + 1):
            for name, (studio, more) in cases.items():
                answer = studio.render(places.SUBJECT, {**places.view_of_place(1 + frame), **more})
                times[name].append(stage_milliseconds(answer)["total"] / 1000)
    return times


def years_and_roads(table: Table, frames: int) -> None:
    seconds_by_case(frames)  # Other servers bake the models, so that only the disk keeps anything.
    times = seconds_by_case(frames)
    # The first frame of each case compiles the shaders that only it needs.
    plain = times.pop("plain")[1:]
    for name, seconds in times.items():
        ratio = statistics.median(own / other for own, other in zip(seconds[1:], plain))
        table.row(f"A new place, {name}", f"{statistics.median(seconds[1:]):.3g} s", f"{ratio:.2f} times",
                  f"{MOST_RATIO} times", ratio <= MOST_RATIO, "Against the same frame without")
