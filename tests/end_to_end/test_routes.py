"""What each route answers."""

import csv
import json

from scripts.lib.server import Server
from tests.end_to_end.harness import CRS, WEST, WorkspaceCase, hillside, rgba, tile_at

HILL = "/v1/scenes/hill"
SMALL = "width=96&height=64&quality=draft"


def tile_path(longitude: float, latitude: float, zoom: int) -> str:
    return "{}/tiles/{}/{}/{}".format(HILL, zoom, *tile_at(longitude, latitude, zoom))


class Routes(WorkspaceCase):
    server: Server

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.workspace.write_scene("bare plot.json", attribution="<b>Ö</b>")
        cls.server = cls.serve(".")

    def centre_lonlat(self) -> tuple[float, float]:
        west, south, east, north = self.server.ask(HILL).json()["bounds_lonlat"]
        return (west + east) / 2, (south + north) / 2

    def test_scenes_are_listed_and_described(self) -> None:
        scenes = self.server.ask("/v1/scenes").json()["scenes"]
        self.assertEqual([scene["id"] for scene in scenes], ["bare plot", "hill"])
        self.assertEqual(self.server.ask("/v1/scenes/bare%20plot").json()["attribution"], "<b>Ö</b>")
        hill = self.server.ask(HILL)
        self.assertEqual(hill.json(), scenes[1])
        self.assertEqual(hill.json()["crs"], CRS)
        self.assertEqual(hill.json()["bounds"], [325000, 5103000, 326200, 5104200])
        self.assertIn("target", hill.json()["views"]["aerial"])
        self.assertNotIn(b"dem.asc", hill.body)

    def test_get_post_and_flags_give_the_same_bytes(self) -> None:
        camera = "target=325400,5103600&distance=300&heading=150"
        query = f"{SMALL}&{camera}&time=2026-07-01T17:30&wind_speed=8&t=2"
        picture = self.server.ask(f"{HILL}/render.png?{query}")
        self.assertEqual((picture.status, picture.headers["Content-Type"]), (200, "image/png"))
        self.assertIn("queue;dur=", picture.headers["Server-Timing"])
        self.assertGreater(rgba(picture.body)[..., 1].std(), 5, "a picture, not one colour")

        pairs = dict(pair.split("=") for pair in query.split("&"))
        body = json.dumps(pairs | {"target": [325400, 5103600], "wind_speed": 8})
        form = "application/x-www-form-urlencoded"  # What curl --data calls it.
        posted = self.server.ask(f"{HILL}/render.png", "POST", body, Content_Type=form)
        self.assertEqual(posted.body, picture.body)

        flags = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in pairs.items())
        self.succeed(f"render hill.json {flags} -o same.png")
        self.assertEqual(self.workspace.read("same.png"), picture.body)

    def test_each_format_has_its_media_type(self) -> None:
        for extension, media_type in [("jpg", "image/jpeg"), ("webp", "image/webp")]:
            answer = self.server.ask(f"{HILL}/render.{extension}?{SMALL}")
            self.assertEqual(answer.headers["Content-Type"], media_type)
            self.assertEqual(rgba(answer.body).shape, (64, 96, 4))

    def test_a_report_has_the_sun_of_a_time_whose_plus_was_not_escaped(self) -> None:
        report = self.server.ask(f"{HILL}/render.json?{SMALL}&time=2026-06-13T21:33+02:00").json()
        self.assertAlmostEqual(report["sun"]["azimuth"], 180, delta=0.5)
        self.assertAlmostEqual(report["sun"]["elevation"], 90 - 46.06 + 23.2, delta=0.5)

    def test_tiles_are_opaque_on_the_data_and_clear_off_them(self) -> None:
        longitude, latitude = self.centre_lonlat()
        inside = rgba(self.server.ask(tile_path(longitude, latitude, 17) + ".png?quality=draft").body)
        self.assertEqual((inside.shape, inside[..., 3].min()), ((256, 256, 4), 255))
        around = rgba(self.server.ask(tile_path(longitude, latitude, 12) + ".png?quality=draft").body)
        self.assertEqual((around[..., 3].min(), around[..., 3].max()), (0, 255))
        outside = rgba(self.server.ask(tile_path(0, 0, 17) + "@2x.png").body)
        self.assertEqual((outside.shape, outside.max()), ((512, 512, 4), 0))

    def test_a_site_has_its_height_region_climate_and_trees(self) -> None:
        site = self.server.ask(f"{HILL}/site?at=325345,5103765").json()
        self.assertAlmostEqual(site["elevation"], hillside(325345, 5103765), delta=0.01)
        self.assertEqual((site["region"], site["climate"][0]), ("northern-rockies", "D"))
        self.assertEqual((site["in_scene"], site["water"]), (True, False))
        self.assertFalse(self.server.ask(f"{HILL}/site?at=324000,5103765").json()["in_scene"])
        grown = {species["name"] for species in self.server.ask(HILL).json()["species"]}
        self.assertTrue(set() < set(site["species"]) <= grown, site)
        self.assertEqual(self.server.ask(f"{HILL}/site?at=0,9e6").status, 400)

    def test_init_takes_another_region(self) -> None:
        self.succeed("init --dem dem.asc --crs EPSG:32612 --region Serengeti -o moved.scene.json")
        summary = self.succeed("check moved.scene.json")
        self.assertIn("umbrella-thorn", summary.stdout + summary.stderr)
        self.assert_refused("init --dem dem.asc --region serengetti -o other.json", "serengeti")

    def test_elevation_is_the_dems_in_any_crs(self) -> None:
        def elevation(query: str) -> float:
            return float(self.server.ask(f"{HILL}/elevation?{query}").json()["elevation"])

        # The middle of a cell, since hummocks lie between them.
        self.assertAlmostEqual(elevation("at=325345,5103765"), hillside(325345, 5103765), delta=0.01)
        centre = "at={},{}&crs=EPSG:4326".format(*self.centre_lonlat())
        self.assertAlmostEqual(elevation(centre), elevation("at=325600,5103600"), delta=0.1)

    def test_listed_trees_stand_on_the_ground_and_only_under_cover(self) -> None:
        answer = self.server.ask(f"{HILL}/plants.csv?bbox=325500,5103500,325700,5103600")
        self.assertEqual(answer.headers["Content-Type"], "text/csv; charset=utf-8")
        trees = list(csv.DictReader(answer.body.decode().splitlines()))
        self.assertGreater(len({tree["id"] for tree in trees}), 100)
        for tree in trees:
            x, y, z = (float(tree[axis]) for axis in "xyz")
            self.assertTrue(325500 <= x <= WEST + 601 and 5103500 <= y <= 5103600, tree)
            ground = self.server.ask(f"{HILL}/elevation?at={x},{y}").json()["elevation"]
            self.assertAlmostEqual(z, ground, delta=0.02)

    def test_a_species_has_a_portrait_on_its_background(self) -> None:
        listed = self.server.ask("/v1/species").json()["species"]
        self.assertIn("pine", [species["name"] for species in listed])
        picture = rgba(self.server.ask(f"/v1/species/pine/render.png?{SMALL}&background=2040ff").body)
        self.assertEqual(picture[-1, 0].tolist(), [0x20, 0x40, 0xFF, 255])
        self.assertGreater((picture[..., 1] > picture[..., 2]).mean(), 0.03)

    def test_the_index_and_health_answer(self) -> None:
        self.assertIn(b"<title>Verdure</title>", self.server.ask("/").body)
        health = self.server.ask("/healthz").json()
        self.assertEqual((health["status"], health["online"]), ("ok", False))
        self.assertIn(health["renderer"], self.server.log())

    def test_head_and_conditional_requests_send_no_body(self) -> None:
        whole = self.server.ask(HILL)
        head = self.server.ask(HILL, "HEAD")
        self.assertEqual((head.body, int(head.headers["Content-Length"])), (b"", len(whole.body)))
        again = self.server.ask(HILL, If_None_Match=whole.headers["ETag"])
        self.assertEqual((again.status, again.body), (304, b""))

    def test_a_bad_parameter_is_a_400_that_names_it(self) -> None:
        for target, words, parameter in [
            ("render.png?widht=3", "did you mean 'width'", "widht"),
            ("render.png?fov=nan", "expected a number", "fov"),
            ("render.png?time=%FF", "2026-07-01T17:30", "time"),
            ("render.png?t=1&t=2", "twice", "t"),
            ("render.png?width=9000", "limit of 8192", "width"),
            ("render.png?eye=-113.26,46.06", "add crs=EPSG:4326", "eye"),
            ("elevation?at=0,9e6", "325000,5103000 to 326200,5104200", "at"),
            ("plants.csv?bbox=1,2,3", "xmin,ymin,xmax,ymax", "bbox"),
            ("tiles/0/0/0.png?pitch=-10", "does not apply to tiles", "pitch"),
        ]:
            with self.subTest(target):
                self.assert_problem(self.server.ask(f"{HILL}/{target}"), 400, words, parameter)
        self.assert_problem(self.server.ask(f"{HILL}/render.png", "POST", "{"), 400, "not valid JSON", "body")

    def test_what_does_not_exist_is_a_404(self) -> None:
        for target, words in [
            ("/v1/scenes/hil/render.png", "did you mean 'hill'"),
            ("/v1/species/hill.json/render.png", "no species"),
            (f"{HILL}/render.gif", "use png"),
            (f"{HILL}/tiles/2/4/0.png", "no such tile"),
            ("/v2", "no route"),
        ]:
            with self.subTest(target):
                self.assert_problem(self.server.ask(target), 404, words)
        self.assert_problem(self.server.ask(HILL, "PATCH"), 405, "GET")
