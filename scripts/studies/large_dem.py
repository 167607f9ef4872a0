"""Times `init` and the first 1280×720 frame of a tiled 40,000×40,000 DEM, and counts the bytes read."""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import TiffImagePlugin, TiffTags

from scripts.lib.server import PROGRAM
from scripts.studies.studio import Studio, open_studio, print_header, print_row

TILE_CELLS = 256
PERIOD_CELLS = 2048
CELL_METRES = 10.0
MOST_SHARE_READ = 0.1
UTM_32_NORTH = (1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 32632)


def write_tiles(file: BinaryIO, step: int) -> list[list[int]]:
    """One period of hills in whole metres, at every `step`th cell. Returns its tiles' offsets by row."""
    across = max(PERIOD_CELLS // step // TILE_CELLS, 1)
    turns = 2 * np.pi * step * (np.arange(across * TILE_CELLS) + 0.5) / PERIOD_CELLS
    x, y = np.meshgrid(turns, turns)
    waves = [(1, 2, 300), (3, -2, 160), (7, 5, 70), (-13, 17, 25)]
    heights = np.round(900 + sum(metres * np.sin(a * x + b * y) for a, b, metres in waves)).astype("<u2")
    offsets: list[list[int]] = []
    for row in np.vsplit(heights, across):
        offsets.append([])
        for tile in np.hsplit(row, across):
            offsets[-1].append(file.tell())
            file.write(tile.tobytes())
    return offsets


def directory_of(side: int, step: int, offsets: list[list[int]]) -> TiffImagePlugin.ImageFileDirectory_v2:
    cells = -(-side // step)
    tiles = range(-(-cells // TILE_CELLS))
    tags = TiffImagePlugin.ImageFileDirectory_v2(prefix=b"II")
    values = {
        "NewSubfileType": int(step > 1),
        "ImageWidth": cells,
        "ImageLength": cells,
        "BitsPerSample": 16,
        "PhotometricInterpretation": 1,
        "TileWidth": TILE_CELLS,
        "TileLength": TILE_CELLS,
        "TileOffsets": tuple(offsets[y % len(offsets)][x % len(offsets)] for y in tiles for x in tiles),
        "TileByteCounts": (2 * TILE_CELLS**2,) * len(tiles) ** 2,
        "ModelPixelScaleTag": (step * CELL_METRES, step * CELL_METRES, 0.0),
        "ModelTiepointTag": (0.0, 0.0, 0.0, 500_000 - side * CELL_METRES / 2, 5_400_000.0, 0.0),
        "GeoKeyDirectoryTag": UTM_32_NORTH,
    }
    numbers = {name: number for number, name in TiffTags.TAGS.items()}
    for name, value in values.items():
        tags[numbers[name]] = value
    return tags


def write_dem(path: Path, side: int) -> None:
    """Tiles that are alike share their bytes, so the file is small. A reader still fetches each one."""
    with path.open("wb") as file:
        file.write(b"II*\0\0\0\0\0")
        link = 4
        for step in (2**level for level in range((side // TILE_CELLS).bit_length() + 1)):
            tags = directory_of(side, step, write_tiles(file, step))
            start = file.tell()
            file.write(tags.tobytes(start))
            file.seek(link)
            file.write(start.to_bytes(4, "little"))
            file.seek(0, 2)
            link = start + 2 + 12 * len(tags)


def bytes_read(studio: Studio) -> int:
    """From any file, the program's own included."""
    return int(re.findall(r"rchar: (\d+)", Path(f"/proc/{studio.server.process.pid}/io").read_text())[0])


def main() -> int:
    parser = argparse.ArgumentParser("scripts/bench-dem", description=__doc__)
    parser.epilog = f"Exits 1 if over {MOST_SHARE_READ:.0%} of the DEM is read."
    parser.add_argument("--side", type=int, default=40_000, help="in cells")
    side = parser.parse_args().side
    with tempfile.TemporaryDirectory(prefix="verdure-study-") as name:
        dem, scene = Path(name, "dem.tif"), Path(name, "large.json")
        write_dem(dem, side)
        start = time.perf_counter()
        subprocess.run([PROGRAM, "init", "--dem", dem, "--species", "spruce", "-o", scene], check=True)
        drafted = time.perf_counter()
        with open_studio({}, [scene]) as studio:
            studio.render("scenes/large", {})
            seconds, read = time.perf_counter() - drafted, bytes_read(studio)
            memory = studio.server.mebibytes("VmHWM")
    whole = 2 * side**2
    print_header("DEM", "`init`", "Start to first frame", "Read", "Peak memory")
    print_row(
        f"{side:,}², {whole / 2**20:,.0f} MiB",
        f"{drafted - start:.1f} s",
        f"{seconds:.1f} s",
        f"{read / 2**20:.0f} MiB ({read / whole:.1%})",
        f"{memory:.0f} MiB",
    )
    return 0 if read < MOST_SHARE_READ * whole else 1


if __name__ == "__main__":
    sys.exit(main())
