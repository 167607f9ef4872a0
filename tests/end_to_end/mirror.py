"""Stands in for the open sources of places, on the loopback address, with tiles of a made-up Earth.

The tiles have the real ones' names, grids, types and overviews, but most have fewer cells.
"""

import collections
import functools
import http.server
import json
import math
import re
import threading
import uuid
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal, gdal_array

from tests.end_to_end.rasters import Cells

gdal.UseExceptions()

SOURCES = Path(__file__).parents[2] / "config/places/sources.json"
GLO_30, GLO_90 = "copernicus-dem-30m", "copernicus-dem-90m"
WORLDCOVER, CANOPY = "esa-worldcover", "dataforgood"
PATHS = {
    GLO_30: r"\.s3\.amazonaws\.com/(Copernicus_DSM_COG_10_([NS]\d\d)_00_([EW]\d{3})_00_DEM)/\1\.tif",
    GLO_90: r"\.s3\.amazonaws\.com/(Copernicus_DSM_COG_30_([NS]\d\d)_00_([EW]\d{3})_00_DEM)/\1\.tif",
    WORLDCOVER: r"\.s3\.eu-central-1\.amazonaws\.com/v200/2021/map/"
    r"(ESA_WorldCover_10m_2021_v200_([NS]\d\d)([EW]\d{3})_Map)\.tif",
    CANOPY: r"-fb-data\.s3\.amazonaws\.com/forests/v2/global/dinov3_global_chm_v2_ml3/chm/([0-3]{10})\.tif",
}
MERCATOR_METRES = 2 * math.pi * 6378137

# West of this meridian the land ends, and there is sea as far as the Americas' would be.
COAST, OCEAN_WEST = -9, -60
# From here east to 50°, GLO-30 has no tiles, as in the countries that it lacks.
WITHHELD_WEST = 45
# These tiles of GLO-90 have as many cells as the real ones, so that their overviews are of use.
FULL_SIZE = {(10, 46), (11, 46), (10, 47), (11, 47)}
# The only woods lie south of this parallel.
WOODS_NORTH, WOODS_METRES = 0, 20
# They are half as tall in the column of tiles that starts here.
LOW_WOODS_WEST = 87 * 360 / 1024
GRASS, TREES = 30, 10


def small_sources() -> dict[str, Any]:
    """The real sources, for places that are only 11 km across and so open quickly."""
    sources = json.loads(re.sub(r"^ *//.*", "", SOURCES.read_text(), flags=re.MULTILINE))
    fine, wide = sources["elevation"]["levels"][:2]
    sources["elevation"]["levels"] = [fine | {"radius_m": 5000}, wide | {"radius_m": 5500}]
    sources["landcover"]["levels"] = [{"cell_m": 50, "sources": ["worldcover"]}]
    sources["canopy_height"]["cell_m"] = 40
    return sources


def surface_metres(longitude: Cells, latitude: Cells) -> Cells:
    """Smooth hills, which rise 800 m in about 15 km, and which repeat round the globe."""
    return 1000 + 400 * np.sin(np.radians(1000 * longitude)) + 400 * np.sin(np.radians(1440 * latitude))


def is_land(longitude: float) -> bool:
    return not OCEAN_WEST <= longitude < COAST


def cog(values: Cells, transform: tuple[float, ...], crs: str, nodata: int | None = None) -> bytes:
    memory = gdal_array.OpenArray(values)
    memory.SetGeoTransform(transform)
    name = f"/vsimem/{uuid.uuid4()}.tif"
    options = ["BLOCKSIZE=128", "COMPRESS=DEFLATE", "LEVEL=1"]
    options.append("RESAMPLING=" + ("AVERAGE" if values.dtype == np.float32 else "NEAREST"))
    gdal.Translate(name, memory, format="COG", outputSRS=crs, noData=nodata, creationOptions=options)
    file = gdal.VSIFOpenL(name, "rb")
    content = bytes(gdal.VSIFReadL(1, gdal.VSIStatL(name).size, file))
    gdal.VSIFCloseL(file)
    gdal.Unlink(name)
    return content


def dem_tile(west: int, south: int, rows: int) -> bytes:
    """The centres of its cells lie on whole degrees, and it has fewer columns towards the poles."""
    nearest = min(abs(south), abs(south + 1))
    widths = {50: 1, 60: 1.5, 70: 2, 80: 3, 85: 5, 90: 10}
    columns = round(rows / next(width for limit, width in widths.items() if nearest < limit))
    centres = np.meshgrid(west + np.arange(columns) / columns, south + 1 - np.arange(rows) / rows)
    transform = (west - 0.5 / columns, 1 / columns, 0, south + 1 + 0.5 / rows, 0, -1 / rows)
    return cog(surface_metres(*centres).astype(np.float32), transform, "EPSG:4326")


def with_voids(tile: bytes, nodata: int) -> bytes:
    """A square at the tile's middle becomes a void, and the tile declares its value."""
    name = f"/vsimem/{uuid.uuid4()}.tif"
    gdal.FileFromMemBuffer(name, tile)
    raster = gdal.Open(name)
    values = raster.ReadAsArray()
    row, column = np.array(values.shape) // 2
    values[row - 2:row + 3, column - 2:column + 3] = nodata
    gdal.Unlink(name)
    return cog(values, raster.GetGeoTransform(), "EPSG:4326", nodata)


def worldcover_tile(west: int, south: int) -> bytes:
    cells = 600
    values = np.full((cells, cells), TREES if south < WOODS_NORTH else GRASS, np.uint8)
    return cog(values, (west, 3 / cells, 0, south + 3, 0, -3 / cells), "EPSG:4326", nodata=0)


def canopy_tile(quadkey: str) -> bytes | None:
    column, row = (int("".join(str(int(digit) >> bit & 1) for digit in quadkey), 2) for bit in (0, 1))
    side, cells = MERCATOR_METRES / 1024, 512
    west, north = (column - 512) * side, (512 - row) * side
    if not is_land(360 * west / MERCATOR_METRES):
        return None
    metres = WOODS_METRES // 2 if (column - 512) * 360 / 1024 == LOW_WOODS_WEST else WOODS_METRES
    values = np.full((cells, cells), metres if north <= WOODS_NORTH else 0, np.uint8)
    return cog(values, (west, side / cells, 0, north, 0, -side / cells), "EPSG:3857")


def source_of(path: str) -> str:
    return next(source for source in PATHS if path.startswith("/" + source))


@functools.cache
def tile_at_path(path: str) -> bytes | None:
    source = source_of(path)
    if not (name := re.fullmatch(f"/{source}{PATHS[source]}", path)):
        return None
    if source == CANOPY:
        return canopy_tile(name[1])
    south, west = (int(text[1:]) * (-1 if text[0] in "SW" else 1) for text in name.groups()[1:])
    if not is_land(west) or west >= 180 or south >= 90:
        return None
    if source == WORLDCOVER:
        return worldcover_tile(west, south) if -60 <= south < 84 and west % 3 == south % 3 == 0 else None
    if source == GLO_30 and WITHHELD_WEST <= west < 50:
        return None
    if source == GLO_90 and (west, south) in FULL_SIZE:
        return dem_tile(west, south, 1200)
    return dem_tile(west, south, 360 if source == GLO_30 else 180)


class TileRequests(http.server.BaseHTTPRequestHandler):
    server: "Mirror"

    def do_GET(self) -> None:
        source = source_of(self.path)
        with self.server.lock:
            self.server.requests[self.command, self.path] += 1
            whole = tile_at_path(self.path)
            fault = self.server.faults.get(source)
            if fault == "hiccup":
                del self.server.faults[source]
        if fault == "silent":
            self.rfile.read()  # This returns when the client gives up.
        elif fault in ("down", "hiccup", "forbidden"):
            self.send_error(403 if fault == "forbidden" else 503)
        elif fault == "html":
            self.send_range(b"<html><body>Sign in to this network</body></html>")
        elif whole is None or fault == "moved":
            self.send_error(404)
        else:
            self.send_range(whole[: len(whole) // 20] if fault == "truncated" else whole)

    do_HEAD = do_GET

    def send_range(self, whole: bytes) -> None:
        wanted = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
        first, end = (int(wanted[1]), min(int(wanted[2]) + 1, len(whole))) if wanted else (0, len(whole))
        if first >= end:
            return self.send_error(416)
        self.send_response(206 if wanted else 200)
        self.send_header("Content-Length", str(end - first))
        if wanted:
            self.send_header("Content-Range", f"bytes {first}-{end - 1}/{len(whole)}")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(whole[first:end])

    def log_message(self, *arguments: object) -> None:
        pass


class Mirror(http.server.ThreadingHTTPServer):
    """A source in `faults` is down, forbidden, moved, silent, truncated or html, or has one hiccup."""

    request_queue_size = 64

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), TileRequests)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.lock = threading.Lock()
        self.requests: collections.Counter[tuple[str, str]] = collections.Counter()
        self.faults: dict[str, str] = {}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def stop(self) -> None:
        self.shutdown()
        self.server_close()
