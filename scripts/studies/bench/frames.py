"""Times warm 1280×720 frames over HTTP, PNG encoding included, turning the camera for each."""

import io
import math
import re
import statistics
import subprocess
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from osgeo import gdal
from PIL import Image

from scripts.lib.server import PROGRAM, Answer
from scripts.studies.bench.table import Table
from scripts.studies.studio import Parameters, Studio, open_studio

VALLEY = Path(__file__).parents[3] / "config/scenes/valley.json"
PROJECTIONS = "equirectangular", "cylindrical", "fisheye"
TURN_DEGREES = 4
BUDGET_MEBIBYTES = 1536
# How many frames must fit in the yardstick's time.
VALLEY_VIEWS = [("aerial", "standard", 40), ("aerial", "draft", 120), ("interior", "standard", 25),
                ("meadow", "standard", 32)]
EARTH_VIEWS: dict[str, Parameters] = {
    "from orbit": {"target": [15, 35], "distance": 12e6, "pitch": -90},
    "from 100 km": {"target": [11.2, 47.4], "distance": 1e5, "pitch": -25},
    "from 3 km": {"target": [11.2, 47.4], "distance": 3e3, "pitch": -12},
    "in the taiga": {"eye": [24, 64, 2]},
    "over the Amazon": {"eye": [-62, -4, 80], "pitch": -5},
}


def stage_milliseconds(answer: Answer) -> dict[str, float]:
    found = re.findall(r"(\w+);dur=([\d.]+)", answer.headers["Server-Timing"])
    return {stage: float(duration) for stage, duration in found}


def median_milliseconds(studio: Studio, subject: str, view: Parameters, frames: int) -> dict[str, float]:
    """By stage, and as `all` for the whole request. A frame at the view's own heading warms the server."""
    studio.render(subject, view)
    times = defaultdict(list)
    for frame in range(1, frames + 1):
        start = time.perf_counter()
        answer = studio.render(subject, {**view, "heading": (view["heading"] + TURN_DEGREES * frame) % 360})
        times["all"].append(1000 * (time.perf_counter() - start))
        for stage, duration in stage_milliseconds(answer).items():
            times[stage].append(duration)
    return {stage: statistics.median(values) for stage, values in times.items() if stage != "total"}


def stages_text(stages: dict[str, float]) -> str:
    slowest = sorted(stages.items(), key=lambda item: -item[1])[1:]
    return "ms: " + ", ".join(f"{stage} {value:.0f}" for stage, value in slowest if value >= 20)


def time_view(table: Table, name: str, scene: Path, view: Parameters, frames: int, target: int) -> float:
    """Adds a row, and returns the server's peak memory."""
    subject = f"scenes/{scene.stem}"
    with open_studio({}, [scene]) as studio:  # Apart, so that listing the trees adds nothing to the peak.
        report = studio.render(subject, view, "json").json()
    with open_studio({}, [scene], ["--memory", f"{BUDGET_MEBIBYTES}M"]) as studio:
        headed = {**view, "heading": report["camera"]["heading"]}
        stages = median_milliseconds(studio, subject, headed, frames)
        notes = f"{report['counters']['plants']:,} plants; {stages_text(stages)}"
        table.timed(name, stages["all"] / 1000, target, notes)
        return studio.server.mebibytes("VmHWM")


def valley(table: Table, frames: int) -> None:
    subprocess.run([PROGRAM, "bake", VALLEY], check=True, capture_output=True)  # As the image has.
    peaks = [
        time_view(table, f"`{view}`, `{quality}`", VALLEY, {"view": view, "quality": quality}, frames, target)
        for view, quality, target in VALLEY_VIEWS
    ]
    table.memory("These", max(peaks), BUDGET_MEBIBYTES)


def earth(table: Table, frames: int, scene: Path) -> None:
    peaks = [time_view(table, f"Earth {name}", scene, view, frames, 10) for name, view in EARTH_VIEWS.items()]
    table.memory("Earth", max(peaks), BUDGET_MEBIBYTES)


def wider_area(table: Table, frames: int) -> None:
    """An even forest fills both pictures, so one from √10 times as far holds ten times the trees."""
    forest = {"size_m": 100000, "forest": {"cover": {"fraction": 0.7}, "species": ["spruce", "pine"]}}
    view = {"pitch": -40, "heading": 0}
    with open_studio({"forest": forest}) as studio:
        near, far = (
            median_milliseconds(studio, "scenes/forest", {**view, "distance": metres}, frames)
            for metres in (1000, 1000 * math.sqrt(10))
        )
    ratio = far["all"] / near["all"]
    table.row("Ten times the trees", f"{far['all'] / 1000:.3g} s", f"{ratio:.2f} times", "1.5 times",
              ratio <= 1.5, f"From 3.2 km; {near['all'] / 1000:.3g} s from 1 km")


def cpu_seconds_a_pixel(studio: Studio, views: list[Parameters], frames: int) -> list[float]:
    """Each view turns once round, after a first round that warms the server. They take turns, so that a
    change in the machine's speed touches them all alike."""
    for turn_degrees in 0, TURN_DEGREES:
        seconds, pixels = np.zeros(len(views)), np.zeros(len(views))
        for frame in range(frames):
            heading = (turn_degrees + 360 * frame / frames) % 360
            for index, view in enumerate(views):
                start = studio.server.cpu_seconds()
                picture = studio.picture("scenes/valley", {**view, "heading": heading})
                seconds[index] += studio.server.cpu_seconds() - start
                pixels[index] += picture.width * picture.height
    return list(seconds / pixels)


def panoramas(table: Table, frames: int) -> None:
    """Each is held against plain views all round the same eye. A small one shows what its six faces cost."""
    sizes: list[Parameters] = [{}, {"width": 512, "height": 256}]
    for name in "interior", "shore":
        with open_studio({}, [VALLEY]) as studio:
            for size, projections in zip(sizes, [PROJECTIONS, PROJECTIONS[:1]]):
                view: Parameters = {"view": name, **size}
                views = [view, *({**view, "projection": projection} for projection in projections)]
                plain, *others = cpu_seconds_a_pixel(studio, views, 2 * frames if size else min(frames, 4))
                for projection, own in zip(projections, others):
                    table.row(f"A pixel of `{name}`, {projection}{', 512 × 256' if size else ''}",
                              f"{1e6 * own:.2f} µs of CPU", f"{own / plain:.2f} times", "1.5 times",
                              own <= 1.5 * plain, f"{1e6 * plain:.2f} µs in a plain view")


def libpng_default(png: bytes) -> tuple[float, int]:
    """Milliseconds and bytes for the same pixels. GDAL leaves libpng's filters and level as they are."""
    picture = Image.open(io.BytesIO(png))
    source = gdal.GetDriverByName("MEM").Create("", *picture.size, 3)
    source.WriteRaster(0, 0, *picture.size, np.asarray(picture).transpose(2, 0, 1).tobytes())
    start = time.perf_counter()
    gdal.GetDriverByName("PNG").CreateCopy("/vsimem/default.png", source)
    return 1000 * (time.perf_counter() - start), gdal.VSIStatL("/vsimem/default.png").size


def encoding(table: Table, frames: int) -> None:
    trials = []
    with open_studio({}, [VALLEY]) as studio:
        for frame in range(frames):
            answer = studio.render("scenes/valley", {"t": frame})
            own = stage_milliseconds(answer)["encode"]
            usual, size = libpng_default(answer.body)
            trials.append((own, own / usual, len(answer.body) / size))
    own, time_ratio, size_ratio = np.median(trials, axis=0)
    table.row("PNG, against libpng's defaults", f"{own:.0f} ms", f"{time_ratio:.2f}; size {size_ratio:.2f}",
              "0.2; size 1.1", bool(time_ratio <= 0.2 and size_ratio <= 1.1), "")
