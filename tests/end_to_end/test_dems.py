"""One hillside, saved in each of the ways that DEMs come, and orthophotos laid on it."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tests.end_to_end.harness import CELL_METRES, CELLS, CRS, SOUTH, WEST, WorkspaceCase, hillside, rgba

SIDE_METRES = CELLS * CELL_METRES
CENTRES = CELL_METRES * (np.arange(CELLS) + 0.5)
HEIGHTS = np.array([[hillside(WEST + x, SOUTH + y) for x in CENTRES] for y in CENTRES[::-1]])
PROBE = (WEST + CENTRES[27], SOUTH + CENTRES[12])
FROM_ABOVE = "--pitch -90 --projection orthographic --width 64 --height 64 --quality draft --sun 180,60"


def as_colours(packed: NDArray[Any]) -> NDArray[np.uint8]:
    whole = np.round(packed).astype(int)
    return np.dstack([whole >> 16, whole >> 8 & 255, whole & 255]).astype(np.uint8)


def with_hole(filler: float) -> Callable[[float, float], float]:
    return lambda x, y: filler if (x, y) == PROBE or x < WEST + 90 else hillside(x, y)


class Dems(WorkspaceCase):
    def write_picture(self, name: str, pixels: NDArray[np.generic], west: float | None = WEST) -> None:
        """With a world file, unless `west` is None."""
        path = self.workspace.folder / name
        path.parent.mkdir(exist_ok=True)
        Image.fromarray(pixels).save(path)
        if west is not None:
            world = [CELL_METRES, 0, 0, -CELL_METRES, west + CENTRES[0], SOUTH + CENTRES[-1]]
            path.with_suffix(".wld").write_text("\n".join(map(str, world)))

    def assert_heights(self, flags: list[str], at: tuple[float, float], metres: float, delta: float) -> None:
        for index, each in enumerate(flags):
            self.succeed(f"init --dem {each} --species pine -o form{index}.json")
        server = self.serve(" ".join(f"form{index}.json" for index in range(len(flags))))
        for index, each in enumerate(flags):
            with self.subTest(each):
                answer = server.ask(f"/v1/scenes/form{index}/elevation?at={at[0]},{at[1]}").json()
                self.assertAlmostEqual(answer["elevation"], metres, delta=delta)

    def test_units_bands_encodings_and_mosaics_give_the_same_height(self) -> None:
        self.workspace.write_raster("feet.asc", lambda x, y: hillside(x, y) / 0.3048)
        self.write_picture("terrarium.png", as_colours((HEIGHTS + 32768) * 256))
        self.write_picture("mapbox.png", as_colours((HEIGHTS + 10_000) * 10))
        self.write_picture("tiles/west.tif", HEIGHTS[:, :20].astype(np.float32))
        self.write_picture("tiles/east.tif", HEIGHTS[:, 20:].astype(np.float32), WEST + 20 * CELL_METRES)
        source = '<SimpleSource><SourceFilename relativeToVRT="1">{}</SourceFilename></SimpleSource>'
        band = f'<VRTRasterBand dataType="Float32">{source}</VRTRasterBand>'
        (self.workspace.folder / "stack.vrt").write_text(
            f'<VRTDataset rasterXSize="{CELLS}" rasterYSize="{CELLS}"><GeoTransform>{WEST},{CELL_METRES},0,'
            f"{SOUTH + SIDE_METRES},0,-{CELL_METRES}</GeoTransform>"
            f'{band.format("cover.asc")}{band.format("dem.asc")}</VRTDataset>'
        )
        forms = ["feet.asc --z-unit ft", "terrarium.png --dem-encoding terrarium", "tiles"]
        forms += ["mapbox.png --dem-encoding terrain-rgb", "stack.vrt --dem-band 2"]
        self.assert_heights([f"{form} --crs {CRS}" for form in forms], PROBE, hillside(*PROBE), 0.06)

    def test_voids_are_filled_whatever_marks_them(self) -> None:
        for name, filler in [("zero", 0), ("nines", -999), ("own", 1234.5)]:
            self.workspace.write_raster(f"{name}.asc", with_hole(filler))
        holed = np.where(HEIGHTS == hillside(*PROBE), np.nan, HEIGHTS)
        self.write_picture("nan.tif", holed.astype(np.float32))
        forms = ["zero.asc", "nines.asc", "own.asc --nodata 1234.5", "nan.tif"]
        self.assert_heights([f"{form} --crs {CRS}" for form in forms], PROBE, hillside(*PROBE), 0.5)
        self.assertIn("cells of 0 are voids", self.succeed("init --dem zero.asc -o zero.json").stderr)
        kept = self.succeed("init --dem zero.asc --nodata none -o zero.json")
        self.assertIn("elevation  0 to", kept.stderr)

    def test_a_plain_heightmap_takes_its_size_and_range(self) -> None:
        share = (HEIGHTS - 1900) / 500
        self.write_picture("deep.png", np.round(65535 * share).astype(np.uint16), None)
        self.write_picture("grey.png", np.dstack([np.round(255 * share).astype(np.uint8)] * 3), None)
        at = (PROBE[0] - WEST - SIDE_METRES / 2, PROBE[1] - SOUTH - SIDE_METRES / 2)
        flags = f"--size {SIDE_METRES} --height-range 1900,2400"
        self.assert_heights([f"deep.png {flags}"], at, hillside(*PROBE), 0.02)
        self.assert_heights([f"grey.png {flags}"], at, hillside(*PROBE), 500 / 255 / 2)
        self.assert_refused("init --dem deep.png -o bad.json", "deep.png", "--size", "--height-range")

    def test_a_mosaic_changes_its_revision_with_any_tile(self) -> None:
        self.write_picture("parts/a.tif", HEIGHTS.astype(np.float32))
        self.succeed(f"init --dem parts --crs {CRS} -o parts.json")
        before = self.serve("parts.json").ask("/v1/scenes/parts").json()["revision"]
        self.write_picture("parts/a.tif", HEIGHTS[::-1].astype(np.float32))
        self.assertNotEqual(self.serve("parts.json").ask("/v1/scenes/parts").json()["revision"], before)

    def test_what_cannot_be_right_names_the_flag_that_mends_it(self) -> None:
        self.workspace.write_raster("high.asc", lambda x, y: 5 * hillside(x, y))
        self.write_picture("colours.png", as_colours((HEIGHTS + 32768) * 256))
        self.write_picture("afar.png", np.full((CELLS, CELLS), 50, np.uint8), WEST + 90_000)
        init = "init -o bad.json --dem"
        self.assert_refused(f"{init} high.asc", "high.asc", "--z-unit ft")
        self.assert_refused(f"{init} colours.png", "--dem-encoding")
        self.assert_refused(f"{init} colours.png --dem-encoding terrain-rgb", "the other --dem-encoding")
        self.assert_refused(f"{init} colours.png --height-range 0,100", "colour picture")
        self.assert_refused(f"{init} dem.asc --dem-encoding terrarium", "no 8-bit colour picture")
        self.assert_refused(f"{init} dem.asc --dem-band 2", "no band 2")
        self.assert_refused(f"{init} dem.asc --z-unit yards", "z-unit", "ft")
        self.assert_refused(f"{init} dem.asc --height-range 9,1", "height-range")
        self.assert_refused(f"{init} dem.asc --size 500", "--size")
        self.assert_refused("init -o bad.json --z-unit ft", "--dem")
        for flag in ["--cover afar.png", "--imagery afar.png", "--landcover afar.png --legend nlcd"]:
            self.assert_refused(f"{init} dem.asc --crs {CRS} {flag}", "afar.png does not overlap", "--crs")

    def test_imagery_colours_the_ground_where_it_lies(self) -> None:
        photo = np.full((CELLS, CELLS, 3), (60, 70, 190), np.uint8)
        photo[:20, :20] = (190, 60, 50)
        photo[20:, 20:] = 0
        self.write_picture("photo.png", photo)
        self.write_picture("plain.png", photo, None)
        frame = f"--target {WEST + SIDE_METRES / 2},{SOUTH + SIDE_METRES / 2} --span {SIDE_METRES}"
        for flags in ["--imagery photo.png", "--dem dem.asc --imagery plain.png"]:
            with self.subTest(flags):
                self.succeed(f"init {flags} --crs {CRS} -o photo.json")
                self.assertNotIn("forest", json.loads(self.workspace.read("photo.json")))
                self.succeed(f"render photo.json {FROM_ABOVE} {frame} -o top.png")
                strongest = rgba(self.workspace.read("top.png"))[..., :3].argmax(axis=2)
                self.assertTrue((strongest[2:30, 2:30] == 0).all())
                self.assertTrue((strongest[2:30, 34:62] == 2).all() and (strongest[34:62, 2:30] == 2).all())
                self.assertGreater((strongest[34:62, 34:62] == 1).mean(), 0.5)  # A black collar is a meadow.
