"""`verdure tiles`."""

import json
import math
import re
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
from osgeo import gdal, osr

from scripts.lib.server import PROGRAM
from tests.end_to_end.harness import SOUTH, WEST, WorkspaceCase, rgba

gdal.UseExceptions()

CONDITIONS = "--time 17:00 --quality draft"
QUERY = "time=17:00&quality=draft"
EQUATOR_METRES = 2 * math.pi * 6378137


def mercator_of(x: float, y: float) -> tuple[float, float]:
    utm, mercator = osr.SpatialReference(), osr.SpatialReference()
    utm.ImportFromEPSG(32612)
    mercator.ImportFromEPSG(3857)
    return osr.CoordinateTransformation(utm, mercator).TransformPoint(x, y)[:2]


class SeedingTest(WorkspaceCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.report = cls.succeed(f"tiles hill.json --zoom 11-13 {CONDITIONS} -o hill.mbtiles").stderr
        cls.tiles = cls.tiles_in("hill.mbtiles")

    @classmethod
    def query(cls, name, sql):
        with closing(sqlite3.connect(cls.workspace.folder / name)) as database, database:
            return database.execute(sql).fetchall()

    @classmethod
    def tiles_in(cls, name):
        """By their paths on the server."""
        if name.endswith(".mbtiles"):
            rows = cls.query(name, "SELECT zoom_level, tile_column, tile_row, tile_data FROM tiles")
            return {f"{z}/{x}/{2**z - 1 - y}.png": data for z, x, y, data in rows}
        folder = cls.workspace.folder / name
        return {str(path.relative_to(folder)): path.read_bytes() for path in folder.glob("*/*/*")}

    def metadata(self, name):
        return dict(self.query(name, "SELECT name, value FROM metadata"))

    def copy(self, name):
        (self.workspace.folder / name).write_bytes(self.workspace.read("hill.mbtiles"))

    def test_it_counts_the_tiles_before_it_draws(self):
        count = len(self.tiles)
        self.assertEqual({path.split("/")[0] for path in self.tiles}, {"11", "12", "13"})
        self.assertRegex(self.report, rf"(?s)\n{count} tiles in all\nDrawing.*100%  {count}/{count} tiles")
        counted = self.succeed("tiles hill.json --zoom 11-13 --dry-run -o dry/").stderr
        self.assertIn(f"\n{count} tiles in all", counted)
        self.assertFalse((self.workspace.folder / "dry").exists())

    def test_tiles_have_the_bytes_that_the_server_gives(self):
        self.succeed(f"tiles hill.json --zoom 12 --scale 2 --format webp {CONDITIONS} -o sharp/")
        sharp = self.tiles_in("sharp")
        self.assertTrue(sharp and all(path.endswith("@2x.webp") for path in sharp), list(sharp))
        server = self.serve("hill.json")
        for path, data in (self.tiles | sharp).items():
            if path.startswith("12/"):
                self.assertTrue(server.ask(f"/v1/scenes/hill/tiles/{path}?{QUERY}").body == data, path)

    def test_shards_share_a_folder_at_one_time_and_give_what_one_run_does(self):
        command = f"tiles hill.json --zoom 11-13 {CONDITIONS} -o shared/"
        with ThreadPoolExecutor() as machines:
            runs = list(machines.map(self.succeed, [f"{command} --shard {part}/2" for part in [0, 1]]))
        shares = [int(re.findall(r"(\d+) of them", run.stderr)[0]) for run in runs]
        self.assertEqual((sum(shares), min(shares) > 0), (len(self.tiles), True))
        self.assertEqual(self.tiles_in("shared"), self.tiles)
        self.assertNotIn("Drawing on", self.succeed(command).stderr)
        self.assertFalse((self.workspace.folder / "shared/.seeding").exists())

    def test_gdal_finds_the_scene_in_its_place(self):
        dataset = gdal.Open(str(self.workspace.folder / "hill.mbtiles"))
        left, step, _, top, _, _ = dataset.GetGeoTransform()
        self.assertEqual(dataset.GetSpatialRef().GetAuthorityCode(None), "3857")
        self.assertAlmostEqual(step, EQUATOR_METRES / 256 / 2**13, places=1)
        rows, columns = np.nonzero(dataset.GetRasterBand(4).ReadAsArray() > 127)
        middle = (left + step * (columns.mean() + 0.5), top - step * (rows.mean() + 0.5))
        self.assertLess(math.dist(middle, mercator_of(WEST + 600, SOUTH + 600)), step)
        side = math.dist(mercator_of(WEST, SOUTH), mercator_of(WEST + 1200, SOUTH))
        self.assertAlmostEqual(math.sqrt(len(rows)), side / step, delta=2)

    def test_it_resumes_after_a_kill(self):
        for output in "killed.mbtiles", "killed/":
            with self.subTest(output):
                arguments = f"tiles hill.json --zoom 11-13 {CONDITIONS} -o {output}"
                kept = self.kill_after_first_tile(arguments, output)
                self.assertLess(kept, len(self.tiles))
                report = self.succeed(arguments).stderr
                self.assertIn(f"{kept} of {len(self.tiles)} tiles exist already", report)
                self.assertTrue(self.tiles_in(output) == self.tiles)

    def kill_after_first_tile(self, arguments, output):
        def whole_tiles():
            try:
                return sum(path.endswith(".png") for path in self.tiles_in(output))
            except sqlite3.OperationalError:  # It has no tables yet.
                return 0

        folder, environment = self.workspace.folder, self.workspace.environment
        command = [PROGRAM, *arguments.split()]
        with subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL) as process:
            while not whole_tiles() and process.poll() is None:
                time.sleep(0.005)
            process.kill()
        if output.endswith("/"):
            next((folder / output).glob("*/*")).joinpath("7.png.123.partial").write_bytes(b"half")
        return whole_tiles()

    def test_another_zoom_joins_what_is_there(self):
        self.copy("grown.mbtiles")
        self.query("grown.mbtiles", "UPDATE metadata SET value = 'My hill' WHERE name = 'name'")
        box = f"{WEST},{SOUTH},{WEST + 10},{SOUTH + 10}"
        self.succeed(f"tiles hill.json --zoom 10 --bbox {box} {CONDITIONS} -o grown.mbtiles")
        expected = self.metadata("hill.mbtiles") | {"minzoom": "10", "name": "My hill"}
        self.assertEqual(self.metadata("grown.mbtiles"), expected)
        self.assertEqual(len(self.tiles_in("grown.mbtiles")), len(self.tiles) + 1)

    def test_it_mixes_nothing_else_into_an_output(self):
        self.copy("mixed.mbtiles")
        scene = json.loads(self.workspace.read("hill.json"))
        self.workspace.write_scene("other.json", **scene | {"seed": 5})
        common = "--zoom 10 --quality draft -o mixed.mbtiles"
        self.assert_refused(f"tiles other.json --time 17:00 {common}", "the scene has changed")
        self.assert_refused(f"tiles hill.json --time 09:00 {common}", "time is", "17:00", "09:00")
        self.assert_refused(f"tiles hill.json --time 17:00 --format jpg {common}", "png there and jpg now")
        self.assertTrue(self.workspace.read("mixed.mbtiles") == self.workspace.read("hill.mbtiles"))

        self.query("mixed.mbtiles", """UPDATE metadata SET value = '{"version": 2}' WHERE name = 'verdure'""")
        self.assert_refused(f"tiles hill.json {common}", "mixed.mbtiles", "version")
        self.query("mixed.mbtiles", "DELETE FROM metadata WHERE name = 'verdure'")
        self.assert_refused(f"tiles hill.json {common}", "another program's")
        (self.workspace.folder / "theirs/3").mkdir(parents=True)
        self.assert_refused("tiles hill.json --zoom 10 -o theirs", "another program's")
        (self.workspace.folder / "notes.mbtiles").write_text("These notes are no database. " * 9)
        self.assert_refused("tiles hill.json --zoom 10 -o notes.mbtiles", "notes.mbtiles", "not a database")

    def test_a_box_may_cross_the_date_line(self):
        self.workspace.write_scene("fiji.json", location=[180, -16.8], size_m=4000)
        box = "--crs EPSG:4326 --bbox 179.99,-16.801,-179.99,-16.799"
        self.succeed(f"tiles fiji.json --zoom 11 {box} --quality draft -o fiji.mbtiles")
        tiles = self.tiles_in("fiji.mbtiles")
        self.assertEqual(set(tiles), {"11/0/1120.png", "11/2047/1120.png"})
        self.assertEqual(rgba(tiles["11/0/1120.png"])[:, [0, -1], 3].max(axis=0).tolist(), [255, 0])
        self.assertEqual(rgba(tiles["11/2047/1120.png"])[:, [0, -1], 3].max(axis=0).tolist(), [0, 255])
        self.assertEqual(self.metadata("fiji.mbtiles")["bounds"], "-180,-16.801,180,-16.799")

    def test_bad_input_is_refused_before_anything_is_written(self):
        for flags, words in {
            "--zoom 23": "from 0 to 22",
            "--zoom 3-": "--zoom",
            "--zoom 9-3": "lower level first",
            "--zoom 0-22 --max-tiles 1000": "the limit is 1000",
            "--zoom 9 --bbox 0,0,10,10": "misses the scene",
            "--zoom 9 --bbox 10,0,0,10": "each minimum below",
            "--zoom 9 --format tif": "png, jpg or webp",
            "--zoom 9 --scale 3": "--scale",
            "--zoom 9 --heading 20": "does not apply to tiles",
        }.items():
            self.assert_refused(f"tiles hill.json {flags} -o bad.mbtiles", words)
        self.assertFalse((self.workspace.folder / "bad.mbtiles").exists())
        self.assert_refused("tiles hill.json --zoom 9 -o map.png", ".mbtiles")
        self.assert_refused("tiles hill.json --zoom 9 -o missing/map.mbtiles", "no such folder")
