"""Inputs whose cost once grew much faster than their size."""

import json
import os
import subprocess

import numpy as np
from osgeo import gdal

from scripts.lib.server import PROGRAM
from tests.end_to_end.harness import CRS, SOUTH, WEST, Pixels, WorkspaceCase, measures_memory, rgba

THUMBNAIL = "--width 256 --height 144 --quality draft"

gdal.UseExceptions()


class Costs(WorkspaceCase):
    def peak_mebibytes(self, arguments: str, code: int = 0) -> float:
        folder, environment = self.workspace.folder, self.workspace.environment
        with subprocess.Popen(
            [PROGRAM, *arguments.split()], cwd=folder, env=environment, stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        ) as process:
            report = process.stderr.read()
            _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(os.waitstatus_to_exitcode(status), code, report)
        return usage.ru_maxrss / 1024

    def cut_into_tiles(self, name: str, tile: int) -> None:
        """Writes NAME.tif, and the same heights as 1,024 tiles in the folder NAME."""
        side = 32 * tile
        y, x = np.ogrid[:side, :side]
        whole = gdal.GetDriverByName("MEM").Create("", side, side, 1, gdal.GDT_Float32)
        whole.WriteArray(800 + 200 * np.sin(x / 170) * np.cos(y / 230))
        whole.SetGeoTransform((WEST, 10, 0, SOUTH, 0, -10))
        whole.SetProjection(CRS)
        folder = self.workspace.folder
        gdal.Translate(str(folder / f"{name}.tif"), whole)
        (folder / name).mkdir()
        for left in range(0, side, tile):
            for top in range(0, side, tile):
                path = folder / f"{name}/{left}_{top}.tif"
                gdal.Translate(str(path), whole, srcWin=[left, top, tile, tile])

    def bare_picture(self, dem: str) -> Pixels:
        self.workspace.write_scene("bare.json", elevation={"file": dem})
        self.succeed(f"render bare.json {THUMBNAIL} -o bare.png")
        return rgba(self.workspace.read("bare.png"))

    def test_a_thousand_tiles_give_the_picture_of_one_file(self) -> None:
        for name, tile in (("small", 32), ("large", 160)):
            with self.subTest(name):
                self.cut_into_tiles(name, tile)
                many, one = self.bare_picture(name), self.bare_picture(f"{name}.tif")
                # The coarse copy of a large mosaic picks other samples than one file does.
                self.assertLessEqual(np.abs(many - one).mean(), 0 if name == "small" else 1)

    @measures_memory
    def test_long_slanting_stands_take_little_memory(self) -> None:
        def strip(index: int) -> object:
            corners = [(0, 0), (0.2, 0), (3100.2, 5000), (3100, 5000), (0, 0)]
            ring = [[WEST + 0.2 * index + x, SOUTH + y] for x, y in corners]
            shape = {"type": "Polygon", "coordinates": [ring]}
            return {"type": "Feature", "properties": {"species": "pine"}, "geometry": shape}

        strips = {"type": "FeatureCollection", "features": [strip(index) for index in range(10_000)]}
        (self.workspace.folder / "strips.geojson").write_text(json.dumps(strips))
        self.workspace.write_scene("strips.json", crs=CRS, stands={"file": "strips.geojson"})
        mebibytes = self.peak_mebibytes("check strips.json")
        self.assertLess(mebibytes - self.peak_mebibytes("check hill.json"), 100)

    @measures_memory
    def test_an_export_over_the_limit_is_refused_before_its_rows_are_made(self) -> None:
        mebibytes = self.peak_mebibytes("export valley -o valley.csv", code=2)
        self.assertLess(mebibytes - self.peak_mebibytes("check valley"), 100)
