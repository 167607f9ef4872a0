"""Label layers, the report of visible trees, picking and datasets."""

import csv
import io
import json
import zipfile
from urllib.parse import parse_qsl

import numpy as np
from osgeo import gdal
from PIL import Image

from docs.examples.labels import labelled_picture
from scripts.lib.server import Server
from tests.end_to_end.harness import WorkspaceCase, rgba

HILL = "/v1/scenes/hill"
# From the open ground westwards: grass, then trees as meshes, cards and splats, and the sky.
EDGE = "eye=325640,5103600,4&heading=270&pitch=-6&width=200&height=120&wind_speed=9&t=2"
GEO_SCALE, GEO_TIE_POINT, GEO_KEYS = 33550, 33922, 34735


def pixels(file: bytes) -> np.ndarray:
    return np.asarray(Image.open(io.BytesIO(file)))


def indices(picture: bytes) -> np.ndarray:
    return rgba(picture)[..., :3] @ np.array([65536, 256, 1])


class Labels(WorkspaceCase):
    server: Server
    files: dict[str, bytes]

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.server = cls.serve("hill.json")
        archive = zipfile.ZipFile(io.BytesIO(cls.server.ask(f"{HILL}/render.zip?{EDGE}").body))
        cls.files = {name: archive.read(name) for name in archive.namelist()}

    def test_an_archive_holds_what_each_route_gives(self) -> None:
        names = ["class.png", "color.png", "depth.tif", "instance.png", "normal.tif", "render.json"]
        self.assertEqual(sorted(self.files), names)
        for name in names[:-1]:
            layer, extension = name.split(".")
            alone = self.server.ask(f"{HILL}/render.{extension}?{EDGE}&layer={layer}")
            self.assertTrue(alone.body == self.files[name], name)
        report = self.server.ask(f"{HILL}/render.json?{EDGE}").json()
        self.assertEqual(report["plants"], json.loads(self.files["render.json"])["plants"])

    def test_the_example_in_python_gets_arrays(self) -> None:
        picture = labelled_picture(f"http://127.0.0.1:{self.server.port}", "hill", **dict(parse_qsl(EDGE)))
        np.testing.assert_array_equal(picture["color"], pixels(self.files["color.png"]))
        np.testing.assert_array_equal(np.isnan(picture["depth"]), picture["class"] == 0)
        counts = np.bincount(picture["instance"].flat)[1:]
        self.assertEqual([plant["pixels"] for plant in picture["plants"]], counts.tolist())

    def test_radiance_is_a_float_tiff_of_three_bands(self) -> None:
        tiff = self.server.ask(f"{HILL}/render.tif?{EDGE}&layer=radiance").body
        gdal.FileFromMemBuffer("/vsimem/radiance.tif", tiff)
        raster = gdal.Open("/vsimem/radiance.tif")
        self.assertEqual((raster.RasterCount, raster.GetRasterBand(1).DataType), (3, gdal.GDT_Float32))
        light = np.frombuffer(raster.ReadRaster(), np.float32).reshape(3, 120, 200)
        shown = rgba(self.files["color.png"])[..., 1]
        self.assertGreater(np.corrcoef(np.log(light[1]).flat, shown.flat)[0, 1], 0.9)
        archive = self.server.ask(f"{HILL}/render.zip?{EDGE}&layers=color,radiance").body
        self.assertEqual(zipfile.ZipFile(io.BytesIO(archive)).read("radiance.tif"), tiff)
        self.assert_problem(self.server.ask(f"{HILL}/render.png?{EDGE}&layer=radiance"), 400, "tif", "layer")

    def test_instances_are_trunk_foliage_or_saplings_and_the_sky_has_no_depth(self) -> None:
        value = self.server.ask(HILL).json()["classes"]
        self.assertEqual(list(value)[:6], ["sky", "ground", "water", "grass", "trunk", "foliage"])
        classes = pixels(self.files["class.png"])
        self.assertEqual(Image.open(io.BytesIO(self.files["class.png"])).mode, "P")
        instances = indices(self.files["instance.png"])
        plants = json.loads(self.files["render.json"])["plants"]
        of_saplings = np.isin(instances, [plant["index"] for plant in plants if plant["id"][0] in "us"])
        self.assertEqual(set(classes[(instances > 0) & ~of_saplings]), {value["trunk"], value["foliage"]})
        self.assertEqual(set(classes[of_saplings]), {value["undergrowth"]})
        self.assertLessEqual({value["sky"], value["ground"], value["grass"]}, set(classes.flat))
        np.testing.assert_array_equal(np.isnan(pixels(self.files["depth.tif"])), classes == value["sky"])

    def test_labels_follow_the_colour_pictures_outlines_and_wind(self) -> None:
        def overlap(moment: str) -> float:
            cover = rgba(self.server.ask(f"{HILL}/render.png?{close}&t={moment}&layer=cover").body)
            return float(np.mean((cover[..., 0] > 127) == trees))

        close = "eye=325640,5103600,12&heading=270&pitch=0&fov=14&width=160&height=160&wind_speed=25"
        trees = pixels(self.server.ask(f"{HILL}/render.png?{close}&t=2&layer=class").body) >= 4
        self.assertGreater(overlap("2"), 0.93)
        self.assertGreater(overlap("2"), overlap("3.5") + 0.02)

    def test_the_report_lists_each_tree_as_the_picture_and_the_table_do(self) -> None:
        instances = indices(self.files["instance.png"])
        plants = json.loads(self.files["render.json"])["plants"]
        self.assertEqual([plant["index"] for plant in plants], list(range(1, instances.max() + 1)))
        rows = csv.DictReader(self.server.ask(f"{HILL}/plants.csv").body.decode().splitlines())
        heights = {row["id"]: float(row["height_m"]) for row in rows}
        listed = [plant for plant in plants if plant["id"] in heights]
        self.assertGreater(len(listed), 50)
        for plant in listed:
            ys, xs = np.nonzero(instances == plant["index"])
            self.assertEqual(plant["pixels"], len(xs))
            self.assertEqual(plant["box"], [xs.min(), ys.min(), np.ptp(xs) + 1, np.ptp(ys) + 1])
            self.assertEqual(plant["height_m"], heights[plant["id"]])

    def test_a_pick_on_a_tree_returns_that_tree(self) -> None:
        instances = indices(self.files["instance.png"])
        plants = json.loads(self.files["render.json"])["plants"]
        for plant in sorted(plants, key=lambda each: each["pixels"])[::-len(plants) // 8]:
            ys, xs = np.nonzero(instances == plant["index"])
            picked = self.server.ask(f"{HILL}/pick?{EDGE}&pixel={xs[len(xs) // 2]},{ys[len(xs) // 2]}").json()
            self.assertEqual(picked["plant"]["id"], plant["id"])
            apart = np.hypot(picked["position"][0] - plant["x"], picked["position"][1] - plant["y"])
            self.assertLess(apart, plant["crown_diameter_m"] + 0.3 * plant["height_m"])
        sky = self.server.ask(f"{HILL}/pick?eye=325900,5103600&pitch=60&pixel=5,5").json()
        self.assertEqual((sky["class"], sky["position"], sky["plant"]), ("sky", None, None))

    def test_a_fallen_tree_is_a_trunk_with_an_instance(self) -> None:
        table = "id,x,y,height_m,dbh_cm,status\nold,0,0,12,80,fallen\n"
        (self.workspace.folder / "fallen.csv").write_text(table)
        self.succeed("render --trees fallen.csv --target 0,0 --distance 30 --pitch -80 --layers class"
                     " --width 96 --height 96 -o fallen.zip")
        archive = zipfile.ZipFile(self.workspace.folder / "fallen.zip")
        (plant,) = json.loads(archive.read("render.json"))["plants"]
        self.assertEqual((plant["source_id"], plant["status"]), ("old", "fallen"))
        self.assertEqual(plant["pixels"], np.sum(pixels(archive.read("class.png")) == 4))

    def test_depth_unprojects_onto_the_ground(self) -> None:
        view = "target=325900,5103600&distance=300&heading=60&pitch=-35&width=120&height=80&fov=20"
        camera = self.server.ask(f"{HILL}/render.json?{view}").json()["camera"]
        depths = pixels(self.server.ask(f"{HILL}/render.tif?{view}&layer=depth").body)
        intrinsics = np.array(camera["intrinsics"])
        for x, y in [(3, 4), (60, 40), (115, 75), (100, 10)]:
            in_camera = np.linalg.solve(intrinsics, [x, y, 1]) * depths[y, x]
            height = np.linalg.solve(camera["camera_from_world"], [*in_camera, 1])[2]
            picked = self.server.ask(f"{HILL}/pick?{view}&pixel={x},{y}").json()
            ground = self.server.ask(HILL + "/elevation?at={},{}".format(*picked["position"])).json()
            self.assertEqual(picked["class"], "ground")
            self.assertAlmostEqual(picked["position"][2], height, delta=0.01)
            self.assertAlmostEqual(height, ground["elevation"], delta=2 * depths[y, x] / intrinsics[0, 0])

    def test_a_view_straight_down_is_a_geotiff(self) -> None:
        view = "projection=orthographic&pitch=-90&target=325900,5103600&span=200&width=100&height=50"
        tags = Image.open(io.BytesIO(self.server.ask(f"{HILL}/render.tif?{view}").body)).tag_v2
        np.testing.assert_allclose(tags[GEO_SCALE][:2], [2, 2], atol=0.001)
        np.testing.assert_allclose(tags[GEO_TIE_POINT][3:5], [325800, 5103650], atol=0.05)
        self.assertIn(32612, tags[GEO_KEYS])
        self.assertNotIn(GEO_KEYS, Image.open(io.BytesIO(self.files["depth.tif"])).tag_v2)

    def test_what_a_format_cannot_hold_is_refused(self) -> None:
        for target, words, parameter in [
            ("render.png?layer=depth", ".tif", "layer"),
            ("render.jpg?layer=class", ".png", "layer"),
            ("render.png?layers=color,depth", ".zip", "layers"),
            ("render.zip?layers=color,dept", "depth", "layers"),
            ("tiles/3/1/2.png?layer=class", "render.tif", "layer"),
            ("pick?pixel=1280,0", "0 to 1279", "pixel"),
            ("pick", "missing", "pixel"),
        ]:
            self.assert_problem(self.server.ask(f"{HILL}/{target}"), 400, words, parameter)

    def test_a_batch_is_checked_whole_and_resumes(self) -> None:
        command = "render hill.json --batch views.jsonl --layers class --width 48 --height 32 -o set/"
        batch = self.workspace.folder / "views.jsonl"
        batch.write_text('{"seed": 1}\n\n{"seed": 2, "name": "two"}\n{"pitch": 91}\n')
        self.assert_refused(command, "views.jsonl", "line 4", "pitch")
        self.assertFalse((self.workspace.folder / "set").exists())

        batch.write_bytes(b'\xef\xbb\xbf{"seed": 1}\r\n\r\n{"seed": 2, "name": "two"}\r\n')
        self.succeed(command)
        first, second = (self.workspace.read(f"set/hill-{name}.zip") for name in ("000001", "two"))
        self.assertNotEqual(first, second)
        (self.workspace.folder / "set/hill-two.zip").unlink()
        self.assertEqual(self.succeed(command).stderr.count("Wrote"), 1)
        self.assertEqual(self.workspace.read("set/hill-two.zip"), second)

        batch.write_text('{"layer": "depth"}\n{"layers": ["depth"]}\n')
        self.succeed("render hill.json --batch views.jsonl --width 8 --height 8 -o own/")
        written = sorted(file.name for file in (self.workspace.folder / "own").iterdir())
        self.assertEqual(written, [".verdure-batch", "hill-000001.tif", "hill-000002.zip"])
