"""Measures, at every zoom, a tile's brightness against its children's, and the border of its metatile."""

import argparse
import io
import math
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from scripts.studies.studio import Studio, linear_luminance, open_studio, print_header, print_row

MAX_BRIGHTNESS_PERCENT = 5
LEAST_OPAQUE_PIXELS = 400
METATILE = 4
LAST_ZOOM = 22


def tile_at(longitude: float, latitude: float, zoom: int) -> tuple[int, int]:
    row = (1 - math.asinh(math.tan(math.radians(latitude))) / math.pi) / 2
    return int((longitude + 180) / 360 * 2**zoom), int(row * 2**zoom)


class Map:
    def __init__(self, studio: Studio, scene: str, query: str) -> None:
        self.studio, self.scene, self.query = studio, scene, query

    def tile(self, zoom: int, x: int, y: int) -> NDArray[np.float_]:
        address = f"{zoom}/{x % 2**zoom}/{y}"
        answer = self.studio.server.ask(f"/v1/scenes/{self.scene}/tiles/{address}.png?{self.query}")
        return np.asarray(Image.open(io.BytesIO(answer.body)).convert("RGBA"), dtype=float) / 255

    def error_percent(self, zoom: int, x: int, y: int) -> float:
        """Of a tile's brightness over its children's; NaN if it is all but empty."""
        parent = self.tile(zoom, x, y).reshape(-1, 4)
        children = np.concatenate([self.tile(zoom + 1, 2 * x + i % 2, 2 * y + i // 2) for i in range(4)])
        opaque = [pixels[pixels[..., 3] == 1][:, :3] for pixels in (parent, children)]
        if len(opaque[0]) < LEAST_OPAQUE_PIXELS:
            return math.nan
        return float(100 * (linear_luminance(opaque[0]).mean() / linear_luminance(opaque[1]).mean() - 1))

    def border_ratio(self, zoom: int, x: int, y: int) -> float:
        """The step between the columns at a metatile's west border, over the largest of the 16 beside it."""
        x -= x % METATILE
        strip = np.concatenate([self.tile(zoom, x - 1, y)[:, -9:], self.tile(zoom, x, y)[:, :9]], axis=1)
        steps = np.abs(np.diff(strip, axis=1)).mean(axis=(0, 2))
        return float(steps[8] / max(np.delete(steps, 8).max(), 1 / 255))


def main() -> int:
    parser = argparse.ArgumentParser("scripts/compare-tiles", description=__doc__)
    parser.epilog = f"Exits 1 if a brightness is over {MAX_BRIGHTNESS_PERCENT}% out."
    parser.add_argument("scene", type=Path)
    parser.add_argument("longitude", type=float)
    parser.add_argument("latitude", type=float)
    parser.add_argument("--query", default="", help="such as sun=90,10")
    options = parser.parse_args()
    errors = []
    print_header("Zoom", "Against its children", "Border")
    with open_studio({}, [options.scene]) as studio:
        tiles = Map(studio, options.scene.stem, options.query)
        for zoom in range(LAST_ZOOM):
            address = (zoom, *tile_at(options.longitude, options.latitude, zoom))
            if not math.isnan(error := tiles.error_percent(*address)):
                errors.append(abs(error))
                print_row(zoom, f"{error:+.1f}%", f"{tiles.border_ratio(*address):.2f}")
    return 0 if errors and max(errors) <= MAX_BRIGHTNESS_PERCENT else 1


if __name__ == "__main__":
    sys.exit(main())
