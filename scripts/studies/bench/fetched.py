"""Times places that are asked for by longitude and latitude, from a mirror of made-up tiles."""

import itertools
import math
import statistics
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from osgeo import gdal, gdal_array

from scripts.studies.bench.places import waves
from scripts.studies.bench.table import Table
from scripts.studies.studio import open_studio

WORLDCOVER = "esa-worldcover.s3.eu-central-1.amazonaws.com/v200/2021/map/ESA_WorldCover_10m_2021_v200"
CANOPY = "dataforgood-fb-data.s3.amazonaws.com/forests/v2/global/dinov3_global_chm_v2_ml3/chm"
MERCATOR_METRES = 2 * math.pi * 6378137
TREES, GRASS = 10, 30
STEP_DEGREES = 0.01


@dataclass(frozen=True)
class Land:
    """The land round the middle of a tile of WorldCover."""

    longitude: float
    latitude: float
    mean_metres: float
    deviation_metres: float
    wooded_share: float
    canopy_metres: float


LANDS = {"the Alps": Land(10.5, 46.5, 1300, 330, 0.6, 24), "the Amazon": Land(-64.5, -4.5, 90, 12, 0.97, 30)}


def corner_name(west: float, south: float) -> tuple[str, str]:
    return f"{'SN'[south >= 0]}{abs(south):02.0f}", f"{'WE'[west >= 0]}{abs(west):03.0f}"


def write_tile(path: Path, values: NDArray[np.generic], crs: str, bounds: list[float]) -> None:
    """The bounds are west, north, east and south."""
    path.parent.mkdir(parents=True, exist_ok=True)
    resampling = "AVERAGE" if values.dtype == np.float32 else "NEAREST"
    gdal.Translate(str(path), gdal_array.OpenArray(values), format="COG", outputSRS=crs, outputBounds=bounds,
                   creationOptions=["COMPRESS=DEFLATE", "LEVEL=1", f"RESAMPLING={resampling}"])


def write_elevation(mirror: Path, land: Land) -> None:
    """The noise repeats twice in each degree, so the tiles join."""
    heights = (land.mean_metres + land.deviation_metres * waves(1, 2.1, cells=1800)).astype(np.float32)
    middle = math.floor(land.longitude), math.floor(land.latitude)
    around = itertools.product(*(range(degree - 1, degree + 2) for degree in middle))
    for step, (west, south) in [(1, middle), *((3, corner) for corner in around)]:
        latitude, longitude = corner_name(west, south)
        name = f"Copernicus_DSM_COG_{10 * step}_{latitude}_00_{longitude}_00_DEM"
        path = mirror / f"copernicus-dem-{30 * step}m.s3.amazonaws.com/{name}/{name}.tif"
        cells = np.tile(heights[::step, ::step], (2, 2))
        write_tile(path, cells, "EPSG:4326", [west, south + 1, west + 1, south])


def write_land_cover(mirror: Path, land: Land) -> None:
    """It has the real cells, but only as much of the tile as a place reads."""
    noise = waves(2, 1.6)
    classes = np.where(noise < np.quantile(noise, land.wooded_share), TREES, GRASS).astype(np.uint8)
    values = np.tile(classes, (8, 12))
    up, across = (cells / 12_000 / 2 for cells in values.shape)
    name = "".join(corner_name(land.longitude - 1.5, land.latitude - 1.5))
    write_tile(mirror / f"{WORLDCOVER}_{name}_Map.tif", values, "EPSG:4326",
               [land.longitude - across, land.latitude + up, land.longitude + across, land.latitude - up])


def write_canopy(mirror: Path, land: Land) -> None:
    """Its cells are about those of the overview that a place reads."""
    values = np.tile(np.clip(land.canopy_metres * (1 + 0.2 * waves(3, 1.2)), 0, 60).astype(np.uint8), (2, 2))
    side = MERCATOR_METRES / 1024
    up = math.asinh(math.tan(math.radians(land.latitude))) / math.pi
    middle = 512 * (1 + land.longitude / 180), 512 * (1 - up)
    for column, row in itertools.product(*({int(at - 0.4), int(at + 0.4)} for at in middle)):
        key = "".join(str((column >> bit & 1) + 2 * (row >> bit & 1)) for bit in reversed(range(10)))
        west, north = (column - 512) * side, (512 - row) * side
        bounds = [west, north, west + side, north - side]
        write_tile(mirror / f"{CANOPY}/{key}.tif", values, "EPSG:3857", bounds)


def write_mirror(mirror: Path, land: Land) -> None:
    for write in (write_elevation, write_land_cover, write_canopy):
        write(mirror, land)


def seconds_to_first_pictures(mirror: Path, land: Land, count: int) -> list[float]:
    times = []
    with open_studio({}, flags=["--online", "--mirror", str(mirror)]) as studio:
        for number in range(count):
            start = time.perf_counter()
            studio.render(f"scenes/@{land.longitude + number * STEP_DEGREES:.2f},{land.latitude}", {})
            times.append(time.perf_counter() - start)
    return times


def first_pictures(table: Table, frames: int) -> None:
    """Each mirror has its own places in the cache. A first run, under another name, bakes their species."""
    for name, land in LANDS.items():
        with tempfile.TemporaryDirectory(prefix="verdure-study-") as folder:
            first, second = Path(folder, "first"), Path(folder, "second")
            write_mirror(first, land)
            seconds_to_first_pictures(first, land, frames)
            times = seconds_to_first_pictures(first.rename(second), land, frames)
        table.timed(f"A new place in {name}, to its first picture", statistics.median(times), 5)
