"""Rasters whose codes, units, scales and tiles are not what they seem."""

import json

import numpy as np
from osgeo import gdal

from tests.end_to_end.harness import CRS, SOUTH, WEST
from tests.end_to_end.rasters import RasterCase, metres_from_corner

EAST, NORTH = metres_from_corner(40, 30)
HILL = (900 + 0.1 * EAST + 0.03 * NORTH).astype(np.float32)
FEET_CRS, FEET_CORNER = "EPSG:2256", (1_000_000, 600_000)


class Heights(RasterCase):
    def test_a_bands_own_unit_is_used(self) -> None:
        for unit, per_metre in [("dm", 10), ("centimetres", 100)]:
            self.write_tiff("fine.tif", HILL * per_metre, unit=unit)
            self.assertIn("902 to 1054 m", self.init("--dem fine.tif")[0])

    def test_heights_with_no_unit_in_a_crs_of_feet_are_refused_by_init_and_doubted_by_check(self) -> None:
        self.write_tiff("feet.tif", HILL, 30, FEET_CORNER, crs=FEET_CRS)
        self.assert_refused("init --dem feet.tif -o bad.json", "--z-unit ft", "--z-unit m")
        self.assertIn("275 to 321 m", self.init("--dem feet.tif --z-unit ft")[0])
        self.workspace.write_scene("old.json", elevation={"file": "feet.tif"})
        self.assertIn("elevation.z_unit", self.succeed("check old.json").stdout)

    def test_several_undeclared_codes_are_voids_and_are_written_as_stored(self) -> None:
        holed = HILL.copy()
        holed[5:12, 5:12], holed[20:26, 20:26] = -500, 0
        self.write_tiff("holed.tif", holed)
        said, scene = self.init("--dem holed.tif --z-unit ft")
        self.assertEqual(scene["elevation"]["nodata"], [-500, 0])
        self.assertIn("275 to 321 m", said)
        self.workspace.write_scene("old.json", elevation={"file": "holed.tif"})
        self.assertIn("902 to 1054 m", self.succeed("check old.json").stdout)

    def test_spikes_and_pits_are_voids_but_a_cliff_is_not(self) -> None:
        rough = np.where(EAST > 900, HILL + 700, HILL)
        rough[10, 10] += 400
        rough[30:32, 15:17] -= 600
        rough[20:23, 5:8] += 900
        self.write_tiff("rough.tif", rough)
        self.assertIn("the DEM has 14", self.init("--dem rough.tif")[0])
        cells = [(10, 10), (30, 15), (20, 29), (20, 30)]
        heights = self.elevations([(EAST[cell], NORTH[cell]) for cell in cells])
        np.testing.assert_allclose(heights, [HILL[cell] for cell in cells] + np.array([0, 0, 0, 700]), atol=3)
        self.init("--dem rough.tif --nodata none")
        self.assertAlmostEqual(self.elevations([(EAST[10, 10], NORTH[10, 10])])[0], rough[10, 10], delta=0.1)


class Mosaics(RasterCase):
    def test_tiles_whose_rows_run_from_the_south_are_joined(self) -> None:
        self.write_tiff("up/north.tif", HILL[19::-1].copy(), -30, (WEST, SOUTH + 1200))
        self.write_tiff("up/south.tif", HILL[:19:-1].copy(), -30, (WEST, SOUTH + 600))
        self.write_tiff("both/north.tif", HILL[19::-1].copy(), -30, (WEST, SOUTH + 1200))
        self.write_tiff("both/south.tif", HILL[20:].copy())
        (self.workspace.folder / "text").mkdir()
        points = np.dstack([WEST + EAST, SOUTH + NORTH, HILL])[::-1]
        for name, half in [("west", points[:, :20]), ("east", points[:, 20:])]:
            np.savetxt(self.workspace.folder / f"text/{name}.xyz", half.reshape(-1, 3), fmt="%.2f")
        cells = [(3, 7), (33, 29)]
        for folder in ["up", "both", "text"]:
            self.init(f"--dem {folder} --crs {CRS}")
            heights = self.elevations([(EAST[cell], NORTH[cell]) for cell in cells])
            np.testing.assert_allclose(heights, [HILL[cell] for cell in cells], atol=0.05)

    def test_the_revision_follows_a_tile_whose_rows_run_from_the_south(self) -> None:
        revisions = set()
        for values in [HILL.round(), HILL.round()[::-1].copy()]:
            self.write_tiff("swapped/up.tif", values, -30, (WEST, SOUTH + 1200))
            if not revisions:
                self.init("--dem swapped")
            revisions.add(self.serve("made.json").ask("/v1/scenes/made").json()["revision"])
        self.assertEqual(len(revisions), 2)

    def test_tiles_may_overlap_only_if_they_agree(self) -> None:
        self.write_tiff("site/dtm.tif", HILL)
        self.write_tiff("site/again.tif", HILL[:, 10:] + 0.5, 30, (WEST + 300, SOUTH))
        self.init("--dem site")
        self.write_tiff("site/shade.tif", np.full(HILL.shape, 180, np.uint8))
        self.assert_refused("init --dem site -o bad.json", "again.tif", "shade.tif", "disagree")


class Woods(RasterCase):
    def test_the_scale_of_cover_is_found_or_asked_for(self) -> None:
        share = (EAST + NORTH) / 2370
        coded = np.where(NORTH > 1100, 254, np.round(100 * share))
        for values, keys in [
            (1.03 * share, {"unit": "fraction"}),
            (coded, {"max": 100}),
            (np.round(255 * share), {"max": 255}),
        ]:
            self.write_tiff("cover.tif", values.astype(np.float32))
            said, scene = self.init("--cover cover.tif")
            self.assertEqual(scene["forest"]["cover"], {"file": "cover.tif", **keys})
            self.assertRegex(said, r"cover +(4[89]|5[0-2])% on average")
        self.write_tiff("mille.tif", np.round(900 * share))
        self.assert_refused("init --cover mille.tif -o bad.json", "--cover-max 1000")
        self.assertIn("46% on average", self.init("--cover mille.tif --cover-max 1000")[0])

    def test_a_scene_that_calls_another_scale_percent_gets_the_right_one(self) -> None:
        share = (EAST + NORTH) / 2370
        for values, keys, mean in [
            (1.03 * share, {"unit": "percent"}, "5[0-2]"),
            (np.round(255 * share), {"unit": "percent"}, "5[01]"),
            (1.2 * share, {"max": 100}, "1"),
        ]:
            self.write_tiff("cover.tif", values.astype(np.float32))
            forest = {"cover": {"file": "cover.tif", **keys}, "species": ["oak"]}
            (self.workspace.folder / "old.json").write_text(json.dumps({"version": 1, "forest": forest}))
            checked = self.succeed("check old.json")
            self.assertRegex(checked.stdout + checked.stderr, rf"cover +{mean}% on average")

    def test_no_tree_grows_on_a_canopys_codes(self) -> None:
        pond = f"bbox={WEST + 30},{SOUTH + 30},{WEST + 570},{SOUTH + 300}"
        for code, flag in [(101, ""), (255, ""), (77, "--canopy-nodata 77,78")]:
            self.write_tiff("coded.tif", np.where(EAST < 600, code, 15).astype(np.uint8))
            said, scene = self.init(f"--canopy-height coded.tif --species pine {flag}")
            self.assertIn("up to 15.0 m tall", said)
            self.assertIn(code, scene["canopy_height"]["nodata"])
            self.assertEqual(self.tree_heights(query=pond), [])

    def test_a_value_far_above_all_the_heights_is_a_code_too(self) -> None:
        self.write_tiff("coded.tif", np.where(EAST < 60, 140, 10 + NORTH // 120).astype(np.uint8))
        said, scene = self.init("--canopy-height coded.tif")
        self.assertIn("up to 19.0 m tall", said)
        self.assertEqual(scene["canopy_height"]["nodata"], [140])

    def test_a_code_among_heights_in_decimetres_is_a_height(self) -> None:
        self.write_tiff("dm.tif", np.round(EAST / 15 + NORTH / 5).astype(np.int16))
        scene = self.init("--canopy-height dm.tif --canopy-unit dm")[1]
        self.assertEqual(scene["canopy_height"]["nodata"], [])

    def test_a_canopy_in_a_crs_of_feet_is_in_feet_if_tall_and_else_refused(self) -> None:
        self.write_tiff("tall.tif", np.full((40, 40), 70.0), 30, FEET_CORNER, crs=FEET_CRS)
        said, scene = self.init("--canopy-height tall.tif")
        self.assertEqual(scene["canopy_height"]["unit"], "ft")
        self.assertIn("up to 21.3 m tall", said)
        self.write_tiff("low.tif", np.full((40, 40), 30.0), 30, FEET_CORNER, crs=FEET_CRS)
        self.assert_refused("init --canopy-height low.tif -o bad.json", "--canopy-unit ft", "--canopy-unit m")

    def test_a_small_layers_share_is_told_and_the_first_view_looks_at_it(self) -> None:
        self.write_tiff("wide.tif", HILL, 300)
        self.write_tiff("patch.tif", np.full((60, 60), 70, np.uint8), 30, (WEST + 300, SOUTH + 9600))
        said, scene = self.init("--dem wide.tif --cover patch.tif")
        self.assertIn("patch.tif covers 2% of the scene", said)
        target = np.array(scene["views"]["aerial"]["target"][:2]) - (WEST + 1200, SOUTH + 10_500)
        self.assertLess(np.abs(target).max(), 900)


class Pictures(RasterCase):
    def test_classes_are_not_read_through_overviews_that_blend_them(self) -> None:
        stripes = np.where(np.arange(4200) % 21 < 7, 11, 42).astype(np.uint8)
        path = self.write_tiff("big.tif", np.tile(stripes, (300, 1)), options=("COMPRESS=DEFLATE",))
        gdal.Open(path, gdal.GA_Update).BuildOverviews("AVERAGE", [2, 4, 8])
        said = self.init("--landcover big.tif --legend nlcd")[0]
        self.assertRegex(said, r"2 of the legend nlcd, 33\.\d% water")
        self.assertNotIn("lacks", said)

    def test_a_band_that_is_tagged_as_alpha_cuts_holes_only_if_it_is_one(self) -> None:
        blue = [np.full(EAST.shape, level) for level in (30, 50, 160)]
        view = f"--target {WEST + 600},{SOUTH + 600} --span 1000 --pitch -90 --projection orthographic"
        for last, blue_share in [(60 + NORTH / 10, 1.0), (255, 0.5)]:
            bands = np.array([*blue, np.where(EAST < 600, 0, last)], np.uint8)
            self.write_tiff("ortho.tif", bands, options=("PHOTOMETRIC=RGB", "ALPHA=YES"))
            self.init("--imagery ortho.tif")
            colours = self.layer("color", f"{view} --heading 0 --width 32 --height 32")
            self.assertAlmostEqual((colours[:3].argmax(axis=0) == 2).mean(), blue_share, delta=0.05)
