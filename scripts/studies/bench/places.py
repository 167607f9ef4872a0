"""Times what a server of real data mostly does: planning places that it has not seen."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from osgeo import gdal

from scripts.lib.server import PROGRAM
from scripts.studies.bench.frames import median_milliseconds, stage_milliseconds, stages_text
from scripts.studies.bench.table import Table
from scripts.studies.studio import Parameters, Studio, open_studio

# A grid like LANDFIRE's, 60 km a side, in New England.
CRS, WEST, NORTH, CELL_METRES, CELLS = "EPSG:5070", 1_810_000, 2_640_000, 30, 2000
JUMP_METRES = 10_000
SUBJECT = "scenes/hills"
FULL_HD = {"width": 1920, "height": 1080}
MOST_MILLISECONDS_AGAIN = 40
SMALL_SCENES, SMALL_BUDGET_MEBIBYTES, MOST_SECONDS_TO_READY = 300, 1500, 10


def waves(seed: int, slope: float, cells: int = CELLS) -> NDArray[np.float_]:
    """Noise of mean 0 and deviation 1, in which a wave's height is its length to the power of `slope`."""
    along = np.minimum(np.arange(cells), cells - np.arange(cells)) / cells
    frequency = np.hypot(*np.meshgrid(along[:cells // 2 + 1], along))
    spectrum = np.fft.rfft2(np.random.default_rng(seed).normal(size=(cells, cells)))
    field = np.fft.irfft2(spectrum * np.maximum(frequency, 1 / 200) ** -slope)
    return np.asarray((field - field.mean()) / field.std())


def write_raster(path: Path, values: NDArray[np.float_]) -> None:
    options = ["TILED=YES", "COMPRESS=DEFLATE"]
    raster = gdal.GetDriverByName("GTiff").Create(str(path), CELLS, CELLS, 1, gdal.GDT_Int16, options)
    raster.SetGeoTransform((WEST, CELL_METRES, 0, NORTH, 0, -CELL_METRES))
    raster.WriteRaster(0, 0, CELLS, CELLS, values.astype("<i2").tobytes())


@contextmanager
def open_hills(*flags: str, data: Sequence[str] = ()) -> Iterator[Studio]:
    """Serves wooded hills from two rasters. One frame has been drawn, so the models are baked."""
    with tempfile.TemporaryDirectory(prefix="verdure-study-") as name:
        dem, cover, scene = (Path(name, file) for file in ("dem.tif", "cover.tif", "hills.json"))
        write_raster(dem, 600 + 110 * waves(1, 2.4))
        write_raster(cover, np.clip(68 + 14 * waves(2, 1.2), 0, 95))
        subprocess.run([PROGRAM, "init", "--dem", dem, "--cover", cover, "--crs", CRS, *data, "-o", scene],
                       check=True, capture_output=True)
        with open_studio({}, [scene], flags) as studio:
            studio.render(SUBJECT, view_of_place(0))
            yield studio


def view_of_place(number: int) -> Parameters:
    """The places lie on a grid, and each is seen from a new side."""
    row, column = divmod(number % 25, 5)
    target = [WEST + JUMP_METRES * (column + 1), NORTH - JUMP_METRES * (row + 1)]
    return {"target": target, "distance": 900, "pitch": -18, "heading": 137 * number % 360}


def plants_in(studio: Studio, view: Parameters) -> int:
    return int(studio.render(SUBJECT, view, "json").json()["counters"]["plants"])


def new_places(table: Table, frames: int) -> None:
    views = [view_of_place(1 + frame) for frame in range(frames)]
    # Each place has some models of its own. Another server bakes them, so that only the disk keeps anything.
    with open_hills() as studio:
        for view in views:
            studio.render(SUBJECT, view)
    with open_hills() as studio:
        times = [stage_milliseconds(studio.render(SUBJECT, view)) for view in views]
        plants = statistics.median(plants_in(studio, view) for view in views)
    plan, total = (statistics.median(each[stage] for each in times) / 1000 for stage in ("plan", "total"))
    table.timed("`plan` for a new place, from rasters", plan, 60, f"{plants:,.0f} plants")
    table.timed("The whole frame", total, 28)


def turned_camera(table: Table, frames: int) -> None:
    for quality, target in [("standard", 45), ("draft", 120)]:
        with open_hills() as studio:
            stages = median_milliseconds(studio, SUBJECT, {**view_of_place(1), "quality": quality}, frames)
        work = f"That place turned by 4°, `{quality}`"
        table.timed(work, stages["all"] / 1000, target, stages_text(stages))


def same_camera(table: Table, frames: int) -> None:
    """Only the wind's clock moves, so that no answer comes from the cache."""
    view = {**view_of_place(1), **FULL_HD}
    with open_hills() as studio:
        plants = plants_in(studio, view)
        studio.render(SUBJECT, view)
        times = [stage_milliseconds(studio.render(SUBJECT, {**view, "t": t + 1})) for t in range(frames)]
    again = statistics.median(each["plan"] + each["sky"] for each in times)
    table.row("`plan` and `sky` for the same camera, at 1920 × 1080", f"{again:.1f} ms", "",
              f"{MOST_MILLISECONDS_AGAIN} ms", again <= MOST_MILLISECONDS_AGAIN, f"{plants:,} plants")


def tiles_made_for(views: list[Parameters]) -> float:
    """Counts the tiles of terrain and plants that four workers make when asked for `views` at once."""

    def tiles_made() -> float:
        metrics = studio.server.metrics()
        return sum(metrics[f'verdure_memory_cache_misses_total{{cache="{cache}"}}']
                   for cache in ("terrain_tiles", "plant_tiles"))

    with open_hills("--workers-per-device", "4") as studio, ThreadPoolExecutor(len(views)) as clients:
        before = tiles_made()
        list(clients.map(lambda view: studio.render(SUBJECT, view), views))
        return tiles_made() - before


def shared_place(table: Table, _: int) -> None:
    views: list[Parameters] = [{**view_of_place(1), "t": t} for t in range(4)]
    alone, together = tiles_made_for(views[:1]), tiles_made_for(views)
    table.row("Four workers asked for one new place", f"{together:,.0f} tiles",
              f"{together / alone:.2f} times", "1 time", together <= alone, "Against one request's tiles")


def many_scenes(table: Table, _: int) -> None:
    def scene(number: int) -> Parameters:
        return {"size_m": 400, "seed": number, "elevation": {"noise": {"high_m": 40}},
                "forest": {"cover": {"fraction": 0.6}, "species": ["spruce", "beech"]}}

    scenes = {f"plot{number}": scene(number) for number in range(SMALL_SCENES)}
    start = time.perf_counter()
    with open_studio(scenes, flags=["--memory", f"{SMALL_BUDGET_MEBIBYTES}M"]) as studio:
        seconds = time.perf_counter() - start
        for name in scenes:
            studio.render(f"scenes/{name}", {"width": 256, "height": 144})
        table.row(f"{SMALL_SCENES} small scenes: until ready", f"{seconds:.1f} s", "",
                  f"{MOST_SECONDS_TO_READY} s", seconds <= MOST_SECONDS_TO_READY, "")
        table.memory("Each drawn once", studio.server.mebibytes("VmHWM"), SMALL_BUDGET_MEBIBYTES)
