"""Places and other rasters on web servers, from a mirror of a made-up Earth."""

import csv
import io
import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from osgeo import gdal
from PIL import Image

from tests.end_to_end.harness import CRS, SOUTH, WEST
from tests.end_to_end.mirror import (
    CANOPY,
    COAST,
    GLO_30,
    GLO_90,
    GRASS,
    LOW_WOODS_WEST,
    WOODS_METRES,
    WORLDCOVER,
    Mirror,
    small_sources,
    surface_metres,
    tile_at_path,
    with_voids,
)
from tests.end_to_end.rasters import WATER_CLASS, RasterCase

TILE = "Copernicus_DSM_COG_10_N46_00_E007_00_DEM"
TINY = "width=48&height=27&quality=draft"
SMALL = "--sources small.json"
UNDER_WOODS_METRES = 0.7 * WOODS_METRES


class PlacesTest(RasterCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.mirror = Mirror()
        cls.addClassCleanup(cls.mirror.stop)
        cls.workspace.environment |= {"VERDURE_MIRROR": cls.mirror.url, "no_proxy": "127.0.0.1"}
        cls.cache = cls.workspace.folder / ".cache/verdure/places"
        cls.dem_url = f"{cls.mirror.url}/{GLO_30}.s3.amazonaws.com/{TILE}/{TILE}.tif"
        cls.write_small_sources("small.json")
        cls.server = cls.serve(f"@20.5,40.5 --online {SMALL}")

    @classmethod
    def write_small_sources(cls, name: str, **settings: int) -> None:
        (cls.workspace.folder / name).write_text(json.dumps(small_sources() | settings))

    def setUp(self):
        self.mirror.requests.clear()
        self.mirror.faults.clear()

    def cached(self) -> set[str]:
        return {entry.name for entry in self.cache.iterdir()}

    def raster(self, name: str) -> gdal.Dataset:
        return gdal.Open(str(self.workspace.folder / name))

    def elevation(self, place: str, longitude: float, latitude: float) -> float:
        answer = self.server.ask(f"/v1/scenes/{place}/elevation?at={longitude},{latitude}")
        self.assertEqual(answer.status, 200, answer.body)
        return answer.json()["elevation"]

    def assert_heights(self, place: str, points, metres: float = 2, lowered: float = 0) -> None:
        for point in points:
            expected = surface_metres(*point) - lowered
            self.assertAlmostEqual(self.elevation(place, *point), expected, delta=metres, msg=(place, point))

    def test_init_writes_a_scene_that_is_true_out_to_the_horizon(self):
        (self.workspace.folder / "here").mkdir()
        self.succeed("init --at 11,47 --species pine -o here/alps.json")  # Four tiles meet there.
        (self.workspace.folder / "here").rename(self.workspace.folder / "there")
        scene = json.loads(self.workspace.read("there/alps.json"))
        self.assertEqual((scene["surface"], scene["forest"]["species"]), ("sphere", ["pine"]))
        dem = self.raster("there/" + scene["elevation"]["file"])
        west, width, _, north, _, height = dem.GetGeoTransform()
        self.assertGreater(north, 47.5)
        # The row crosses every level of detail. The widest is read from overviews.
        columns, row = np.arange(100, dem.RasterXSize - 100), dem.RasterYSize // 2
        truth = surface_metres(west + (columns + 0.5) * width, north + (row + 0.5) * height)
        errors = dem.ReadAsArray(0, row, dem.RasterXSize, 1)[0, columns] - truth
        self.assertLess(np.abs(errors).max(), 1)
        self.assertLess(np.abs(np.diff(errors)).max(), 0.5)  # A cell rises by up to 2.8 m.
        classes = self.raster("there/" + scene["landcover"]["file"]).ReadAsArray(buf_xsize=64, buf_ysize=64)
        self.assertEqual(set(classes.flat), {GRASS})
        self.assertEqual([path for _, path in self.mirror.requests if not path.endswith(".tif")], [])

    def test_the_users_own_data_replace_a_layer_of_a_place(self):
        self.write_tiff("own.tif", np.full((20, 20), 7, np.float32), 0.001, (32.49, -7.51), crs="EPSG:4326")
        _, scene = self.init(f"--at 32.5,-7.5 --radius 1000 --dem own.tif {SMALL}")
        self.assertEqual(scene["elevation"]["file"], "own.tif")
        self.assertEqual(self.raster(scene["canopy_height"]["file"]).RasterXSize, 2000 / 40)
        self.assertRegex(scene["attribution"], "^© ESA WorldCover.*Meta and World")

    def test_equal_requests_share_one_fetch_and_later_ones_need_none(self):
        names = "@12.5,45.5", "@12.50,45.50", "%4012.5%2C45.5"
        before = self.cached()
        with ThreadPoolExecutor() as pool:
            scenes = list(pool.map(lambda name: self.server.ask(f"/v1/scenes/{name}").json(), names))
        self.assertEqual(scenes, [scenes[0]] * 3)
        self.assertEqual((scenes[0]["id"], scenes[0]["crs"]), (names[0], "EPSG:4326"))
        shared = self.mirror.requests.copy()
        self.mirror.requests.clear()
        self.succeed(f"check {names[0]} {SMALL}")
        self.assertIn("Airbus", self.server.ask(f"/v1/scenes/{names[0]}/tiles.json").json()["attribution"])
        self.assertEqual(self.mirror.requests, {})

        [folder] = self.cached() - before
        shutil.rmtree(self.cache / folder)
        self.assertEqual(self.server.ask(f"/v1/scenes/{names[0]}").json(), scenes[0])
        self.assertEqual(self.mirror.requests, shared)

    def test_only_a_place_that_the_server_was_given_is_listed(self):
        scenes = self.server.ask("/v1/scenes").json()["scenes"]
        self.assertEqual([scene["id"] for scene in scenes], ["@20.5,40.5"])

    def test_the_point_is_in_view_from_any_heading(self):
        for query in "time=16:00", "heading=200":
            path = f"/v1/scenes/@20.5,40.5/pick?width=49&height=27&quality=draft&pixel=24,13&{query}"
            np.testing.assert_allclose(self.server.ask(path).json()["position"][:2], [20.5, 40.5], atol=0.003)

    def test_woods_have_their_measured_heights_and_stand_on_the_ground(self):
        def tall_metres(longitude: float) -> float:
            box = f"{longitude - 0.001},-5.501,{longitude + 0.001},-5.499"
            table = self.server.ask(f"/v1/scenes/{place}/plants.csv?bbox={box}").body.decode()
            return np.percentile([float(row["height_m"]) for row in csv.DictReader(io.StringIO(table))], 95)

        place, west, east = f"@{LOW_WOODS_WEST},-5.5", LOW_WOODS_WEST - 0.01, LOW_WOODS_WEST + 0.01
        self.assert_heights(place, [(west, -5.5)], lowered=UNDER_WOODS_METRES)
        self.assert_heights(place, [(east, -5.5)], lowered=UNDER_WOODS_METRES / 2)
        np.testing.assert_allclose([tall_metres(west), 2 * tall_metres(east)], WOODS_METRES, rtol=0.3)

    def test_the_date_line(self):
        self.assert_heights("@180,-16.5", [(179.99, -16.5), (-179.99, -16.5)], lowered=UNDER_WOODS_METRES)

    def test_high_latitudes(self):
        # Tiles change their grid at 50°. A shift of a quarter of a cell is 5 m of height here.
        self.assert_heights("@11,50", [(11, 50), (10.99, 50.01), (11.01, 49.99)], metres=7)
        self.assert_heights("@100.5,-82.5", [(100.5, -82.5)], lowered=UNDER_WOODS_METRES)
        self.assertEqual(self.server.ask("/v1/scenes/@0,-90").status, 200)

    def test_glo_90_stands_in_where_glo_30_has_no_tile(self):
        self.assert_heights("@45,40.5", [(44.99, 40.5), (45.01, 40.5)])

    def test_a_coast_has_land_on_one_side_and_sea_on_the_other(self):
        self.assert_heights(f"@{COAST},38.5", [(COAST + 0.01, 38.5)])
        self.assertEqual(self.elevation(f"@{COAST},38.5", COAST - 0.01, 38.5), 0)

    def test_the_open_sea_is_a_picture_of_the_sea(self):
        answer = self.server.ask(f"/v1/scenes/@-30,20/render.png?layer=class&{TINY}")
        self.assertEqual(answer.status, 200, answer.body)
        picture = Image.open(io.BytesIO(answer.body))
        self.assertEqual(set(np.asarray(picture)[9:].flat), {WATER_CLASS})
        self.assertIn("© DLR", picture.info["Copyright"])

    def test_what_is_no_place_on_earth_is_refused(self):
        for name in "@181,0", "@0,-90.1", "@1", "@1,2,3", "@nan,0", "@alps":
            self.assert_problem(self.server.ask(f"/v1/scenes/{name}"), 400, "longitude", "place")
        self.assert_refused("render @47.4,111.2 -o view.png", "latitude from -90 to 90")
        self.assert_refused("init --at 1,2 --radius 1e6 -o made.json", "radius")
        self.assert_refused("init --dem dem.asc --radius 500 -o made.json", "--at")
        self.assertEqual(self.mirror.requests, {})

    def test_a_server_that_is_not_online_makes_no_connection(self):
        self.assert_problem(self.serve("hill.json").ask("/v1/scenes/@12,45/render.png"), 403, "--online")
        self.assert_refused("serve @12,45 --port 0", "--online")
        self.assertEqual(self.mirror.requests, {})

    def test_a_failing_source_is_named_and_nothing_is_kept(self):
        before = self.cached()
        for source, name, fault in [
            (GLO_30, "GLO-30", "down"),
            (GLO_30, "GLO-30", "truncated"),
            (WORLDCOVER, "WorldCover", "html"),
            (WORLDCOVER, "WorldCover", "forbidden"),
        ]:
            with self.subTest(fault):
                self.mirror.faults = {source: fault}
                self.assert_problem(self.server.ask("/v1/scenes/@21.5,41.5"), 503, name)
        self.mirror.faults = {GLO_30: "silent"}
        self.write_small_sources("hasty.json", time_limit_s=1)
        self.assert_refused("check @21.5,41.5 --sources hasty.json", "GLO-30", code=1)
        self.assert_refused("check @21.5,41.5 --mirror nowhere", "'nowhere' is not a folder")
        self.assert_refused("serve --online --port 0 --mirror nowhere", "'nowhere' is not a folder")
        self.mirror.faults = {GLO_30: "moved", GLO_90: "moved"}
        self.assert_problem(self.server.ask("/v1/scenes/@21.5,41.5"), 503, "which is land")
        self.assertEqual(self.cached(), before)
        self.mirror.faults = {GLO_30: "hiccup"}
        self.assert_heights("@21.5,41.5", [(21.5, 41.5)])

    def test_a_place_does_without_canopy_heights_until_they_are_back(self):
        self.mirror.faults = {CANOPY: "down"}
        result = self.succeed(f"check @33.5,-6.5 {SMALL}")
        self.assertRegex(result.stderr, "no canopy heights.*Meta and WRI")
        self.assertNotIn("stand heights", result.stdout)
        self.mirror.requests.clear()
        self.assertIn("no canopy heights", self.server.ask("/v1/scenes/@33.5,-6.5").json()["attribution"])
        self.assertTrue(all(CANOPY in path for _, path in self.mirror.requests))
        self.mirror.faults.clear()
        self.assertIn("stand heights", self.succeed(f"check @33.5,-6.5 {SMALL}").stdout)

    def test_a_full_cache_drops_the_places_that_nobody_holds(self):
        before = self.cached()
        self.succeed(f"export @22.5,42.5 {SMALL} --bbox 22.5,42.5,22.501,42.501 -o trees.csv")
        [unheld] = self.cached() - before
        self.write_small_sources("cramped.json", cache_mib=0)
        self.succeed("tiles @22.6,42.5 --sources cramped.json --zoom 12 --dry-run -o tiles.mbtiles")
        self.assertNotIn(unheld, self.cached())
        self.mirror.requests.clear()
        self.succeed(f"check @20.5,40.5 {SMALL}")
        self.assertEqual(self.mirror.requests, {})

    def save_requested_tiles(self, folder: str, dem_nodata: int | None = None) -> None:
        for _, path in self.mirror.requests:
            file = self.workspace.folder / folder / path[1:]
            file.parent.mkdir(parents=True, exist_ok=True)
            tile = tile_at_path(path)
            file.write_bytes(with_voids(tile, dem_nodata) if dem_nodata and "DEM" in path else tile)

    def test_voids_are_the_same_whichever_value_a_tile_declares_for_them(self):
        self.succeed(f"check @24.5,43.5 {SMALL}")
        self.save_requested_tiles("usual", -32767)
        self.save_requested_tiles("own", -9999)
        usual, own = (self.succeed(f"check @24.5,43.5 {SMALL} --mirror {name}") for name in ("usual", "own"))
        self.assertEqual(own.stdout, usual.stdout)

    def test_an_inland_void_is_filled_from_its_edges(self):
        self.succeed(f"check @25.5,43.5 {SMALL}")
        self.save_requested_tiles("holed", -32767)
        server = self.serve(f"@25.5,43.5 {SMALL} --mirror holed --online")
        middle = server.ask("/v1/scenes/@25.5,43.5/elevation?at=25.5,43.5").json()["elevation"]
        self.assertAlmostEqual(middle, surface_metres(25.5, 43.5), delta=30)

    def test_a_folder_is_a_mirror_too(self):
        summary = self.succeed(f"check @23.5,43.5 {SMALL}").stdout
        self.save_requested_tiles("tiles")
        self.mirror.requests.clear()
        self.assertEqual(self.succeed(f"check @23.5,43.5 {SMALL} --mirror tiles").stdout, summary)
        self.assertEqual(self.mirror.requests, {})

    def test_a_url_opens_from_a_scene_in_any_folder(self):
        (self.workspace.folder / "scenes").mkdir()
        self.succeed(f"init --dem {self.dem_url} -o scenes/remote.json")
        scene = json.loads(self.workspace.read("scenes/remote.json"))
        self.assertEqual(scene["elevation"]["file"], self.dem_url)
        self.mirror.faults[GLO_30] = "hiccup"
        self.assertIn("360 by 360 cells", self.succeed("check scenes/remote.json").stdout)

    def test_a_failing_server_is_no_fault_of_the_url(self):
        self.assert_refused(f"init --dem {self.dem_url}f -o made.json", "404")
        for fault in "down", "truncated":
            self.mirror.faults[GLO_30] = fault
            self.assert_refused(f"init --dem {self.dem_url} -o made.json", TILE, code=1)

    def test_a_box_in_any_crs_is_copied_beside_the_scene(self):
        _, scene = self.init(f"--dem {self.dem_url} --crs EPSG:32632 --bbox 380000,5150000,390000,5160000")
        self.mirror.faults[GLO_30] = "down"
        corner = self.raster(scene["elevation"]["file"]).GetGeoTransform()[::3]
        np.testing.assert_allclose(corner, [7.434, 46.585], atol=0.005)

    def test_a_box_cuts_every_raster_and_keeps_its_cells(self):
        box = f"{WEST + 300},{SOUTH + 600},{WEST + 900},{SOUTH + 900}"
        _, scene = self.init(f"--dem dem.asc --cover cover.asc --crs {CRS} --bbox {box}")
        for layer, whole in (scene["elevation"], "dem.asc"), (scene["forest"]["cover"], "cover.asc"):
            cells = self.raster(whole).ReadAsArray()[10:20, 10:30]
            np.testing.assert_array_equal(self.raster(layer["file"]).ReadAsArray(), cells)

    def test_a_bad_box_leaves_nothing_behind(self):
        self.assert_refused("init --dem dem.asc --bbox 0,0,10,10 -o bad.json", "misses", str(WEST))
        self.assert_refused("init --dem dem.asc --bbox 10,0,0,10 -o bad.json", "minimum")
        self.assert_refused("init --bbox 0,0,10,10 -o bad.json", "--dem")
        self.assertEqual(list(self.workspace.folder.glob("bad*")), [])
