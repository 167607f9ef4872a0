"""Seas, lakes and rivers, where a DEM holds them badly or not at all."""

import numpy as np

from tests.end_to_end.harness import SOUTH, WEST
from tests.end_to_end.rasters import WATER_CLASS, Cells, RasterCase, metres_from_corner

EAST, NORTH = metres_from_corner(100, 30)
FROM_MIDDLE = np.hypot(EAST - 1500, NORTH - 1500)
ISLAND = FROM_MIDDLE < 700
CONE = 0.2 * (700 - FROM_MIDDLE)
VOID = -32768
WATER, PASTURE = 11, 81
OUT_TO_SEA = f"--eye {WEST + 2700},{SOUTH + 1500},400 --heading 90 --pitch -10 --width 48 --height 48"


def classes_with(water: Cells) -> Cells:
    return np.where(water, WATER, PASTURE).astype(np.uint8)


class Seas(RasterCase):
    def assert_sea_to_the_horizon(self, scene: str) -> None:
        self.assertEqual(self.elevations([(100, 100), (2400, 1500)], scene), [0, 0])
        self.assertEqual(set(self.layer("class", OUT_TO_SEA, scene).ravel()), {0, WATER_CLASS})

    def test_nodata_round_a_coast_is_sea_with_or_without_classes(self) -> None:
        self.write_tiff("isle.tif", np.where(ISLAND, CONE, VOID), nodata=VOID)
        self.write_tiff("kinds.tif", classes_with(~ISLAND))
        classes = {"file": "kinds.tif", "legend": "nlcd"}
        self.workspace.write_scene("classed.json", elevation={"file": "isle.tif"}, landcover=classes)
        self.assert_sea_to_the_horizon("classed")
        said, scene = self.init("--dem isle.tif")
        self.assertEqual(scene["water"], {"open_sea": True, "level_m": 0})
        self.assertRegex(said, r"on 8[23]\.\d% of the scene, with a sea at 0 m")
        self.init("--dem isle.tif --water-level none")
        self.assertNotIn(WATER_CLASS, self.layer("class", OUT_TO_SEA))

    def test_nodata_round_clipped_land_is_no_sea(self) -> None:
        for name, heights in [("upland", 300 + CONE), ("lowland", 3 + EAST / 3000)]:
            self.write_tiff(f"{name}.tif", np.where(ISLAND, heights, VOID), nodata=VOID)
            self.assertEqual(self.init(f"--dem {name}.tif")[1]["water"], {"open_sea": False})

    def test_a_water_level_makes_sea_of_zeros_and_of_nodata_under_cliffs(self) -> None:
        for filler in [0, VOID]:
            self.write_tiff("cliffs.tif", np.where(ISLAND, 150 + CONE, filler), nodata=VOID)
            self.init("--dem cliffs.tif --water-level 0")
            self.assertEqual(self.elevations([(100, 100), (2400, 1500)]), [0, 0])

    def test_the_first_view_finds_an_island_in_a_wide_sea(self) -> None:
        self.write_tiff("atoll.tif", classes_with(np.hypot(EAST - 300, NORTH - 2600) > 150), 300)
        view = self.init("--landcover atoll.tif --legend nlcd")[1]["views"]["aerial"]
        self.assertLess(np.hypot(view["target"][0] - WEST - 3000, view["target"][1] - SOUTH - 26_000), 1500)

    def test_nodata_between_patches_of_classed_sea_is_sea(self) -> None:
        classes = np.where(FROM_MIDDLE < 900, classes_with(~ISLAND), 0)
        classes[np.hypot(EAST - 2700, NORTH - 2700) < 120] = WATER
        self.write_tiff("patches.tif", classes, nodata=0)
        self.assertRegex(self.init("--landcover patches.tif --legend nlcd")[0], r"on 8[23]\.\d% of the scene")


class InlandWaters(RasterCase):
    def write_coarse_dem(self, heights: Cells) -> None:
        self.write_tiff("coarse.tif", heights.reshape(10, 10, 10, 10).mean(axis=(1, 3)), 300)

    def test_a_lake_is_level_under_a_dem_that_blurs_its_banks(self) -> None:
        self.write_coarse_dem(500 + np.clip(FROM_MIDDLE - 700, 0, 400))
        self.write_tiff("lake.tif", classes_with(ISLAND))
        self.init("--dem coarse.tif --landcover lake.tif --legend nlcd")
        turns = np.linspace(0, 2 * np.pi, 12, endpoint=False)
        levels = self.elevations([(1500 + 660 * np.cos(turn), 1500 + 660 * np.sin(turn)) for turn in turns])
        self.assertEqual(set(levels), {500})

    def test_a_river_is_level_from_bank_to_bank_and_never_flows_uphill(self) -> None:
        hump = 25 * np.exp(-(((EAST - 1500) / 60) ** 2))
        self.write_tiff("valley.tif", 200 + 0.02 * EAST + 0.4 * np.abs(NORTH - 1455) + hump)
        self.write_tiff("river.tif", classes_with(np.abs(NORTH - 1500) < 60))
        self.init("--dem valley.tif --landcover river.tif --legend nlcd")
        along = np.arange(600, 2400, 90)
        levels = np.reshape(self.elevations([(x, y) for y in (1465, 1535) for x in along]), (2, -1))
        np.testing.assert_allclose(levels[0], levels[1], atol=1)
        self.assertGreaterEqual(np.diff(levels[1]).min(), -0.01)
        np.testing.assert_allclose(levels[1], 200 + 0.02 * along, atol=4)

    def test_classes_that_put_water_on_a_mountainside_are_doubted(self) -> None:
        self.write_tiff("steep.tif", 100 + 0.8 * EAST)
        self.write_tiff("stream.tif", classes_with(np.abs(NORTH - 1500) < 60))
        self.assertIn("steep slopes", self.init("--dem steep.tif --landcover stream.tif --legend nlcd")[0])
