"""The canopy that is drawn from lidar, against the one that was measured."""

import numpy as np

from tests.end_to_end.harness import SOUTH
from tests.end_to_end.rasters import Cells, RasterCase, metres_from_corner

SIDE_METRES = 120
WEST = 500_000  # The zone's central meridian, where the picture's north is the grid's.
EAST, NORTH = metres_from_corner(SIDE_METRES, 1)
GROUND = 400 + 0.6 * EAST + 0.2 * NORTH


def broadleaf_canopy() -> Cells:
    """Lopsided domes of many heights, which run into each other."""
    chance = np.random.default_rng(1)
    surface = GROUND
    for row, column in chance.integers(0, SIDE_METRES, (330, 2)):
        height = chance.normal(24, 4)
        east, north = EAST - EAST[row, column], NORTH - NORTH[row, column]
        lobes = sum(np.sin(k * np.arctan2(north, east) + chance.uniform(0, 7)) / (4 * k) for k in (1, 2, 3))
        out = np.hypot(east, north) / (height * chance.uniform(0.1, 0.25) * (1 + lobes))
        surface = np.maximum(surface, np.where(out < 1, GROUND[row, column] + height * (1 - out**2 / 4), 0))
    return surface - GROUND


def highest_in_5_m(heights: Cells) -> Cells:
    return heights.reshape(SIDE_METRES // 5, 5, -1, 5).max(axis=(1, 3)).ravel()


class Lidar(RasterCase):
    def test_a_closed_canopy_on_a_slope_is_drawn_as_it_was_measured(self) -> None:
        measured = broadleaf_canopy()
        self.write_tiff("chm.tif", measured, 1, (WEST, SOUTH))
        self.write_tiff("slope.tif", GROUND, 1, (WEST, SOUTH))
        self.init("--dem slope.tif --canopy-height chm.tif --species oak")
        view = f"--eye {WEST + SIDE_METRES / 2},{SOUTH + SIDE_METRES / 2},200 --heading 0 --pitch -90"
        frame = f"--projection orthographic --span {SIDE_METRES} --width {SIDE_METRES} --height {SIDE_METRES}"
        drawn = -self.layer("depth", f"{view} {frame}") - GROUND
        self.assertGreater(np.corrcoef(highest_in_5_m(drawn), highest_in_5_m(measured))[0, 1], 0.85)
