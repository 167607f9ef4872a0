"""Measures how often the regions have the main Köppen group of a map of climates."""

import argparse
import json
from collections import Counter
from pathlib import Path

import numpy as np
from osgeo import gdal

from scripts.studies.studio import open_studio, print_header, print_row

# The map's codes count from 1, in the order of Kottek's 31 classes.
GROUP_OF_CODE = " " + "A" * 4 + "B" * 4 + "C" * 9 + "D" * 12 + "E" * 2


def land_points(climates: Path, count: int) -> list[tuple[float, float, str]]:
    """Random points that are spread evenly by area, each with the map's group."""
    dataset = gdal.Open(str(climates))
    codes = dataset.ReadAsArray()
    west, cell_width, _, north, _, cell_height = dataset.GetGeoTransform()
    random = np.random.default_rng(1)
    points: list[tuple[float, float, str]] = []
    while len(points) < count:
        lon, lat = random.uniform(-180, 180), float(np.degrees(np.arcsin(random.uniform(-1, 1))))
        code = int(codes[int((lat - north) / cell_height), int((lon - west) / cell_width)])
        if 0 < code < len(GROUP_OF_CODE):
            points.append((lon, lat, GROUP_OF_CODE[code]))
    return points


def main() -> None:
    parser = argparse.ArgumentParser("scripts/koppen", description=__doc__)
    parser.add_argument("earth", type=Path, help="the scene file of a planet with the Earth's elevation")
    parser.add_argument("climates", type=Path, help="a raster in degrees, with 0 for the sea")
    parser.add_argument("--points", type=int, default=3000)
    options = parser.parse_args()
    seen: Counter[str] = Counter()
    right: Counter[str] = Counter()
    with open_studio({}, [options.earth]) as studio:
        for lon, lat, group in land_points(options.climates, options.points):
            site = json.loads(studio.server.ask(f"/v1/scenes/{options.earth.stem}/site?at={lon},{lat}").body)
            for row in (group, "All"):
                seen[row] += 1
                right[row] += site["climate"][0] == group
    print_header("Group", "Points", "Right")
    for row in [*"ABCDE", "All"]:
        print_row(row, seen[row], f"{right[row] / max(seen[row], 1):.1%}")


if __name__ == "__main__":
    main()
