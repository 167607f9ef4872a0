"""The viewer, in a browser. What it shows is held against what the API answers."""

import json
import math
import re
import subprocess
from urllib.parse import urlencode

import numpy as np
from selenium.webdriver import Keys

from scripts.lib.server import PROGRAM
from tests.end_to_end.browser import Browser
from tests.end_to_end.harness import SOUTH, WEST, WorkspaceCase, rgba
from tests.end_to_end.proxy import serve_behind_proxy

TOKEN = "open-sesame"
MARKUP = "<img src=x onerror=alert(1)>"
ODD_ID = "it's <b> & co"
WOODS, GLADE = [WEST + 300, SOUTH + 600], [WEST + 900, SOUTH + 600]
VIEWS = {
    "woods": {"target": WOODS, "distance": 120, "pitch": -50, "heading": 90},
    "glade": {"target": GLADE, "distance": 120, "pitch": -70, "wind_speed": 4},
}

# Holds back the answers of one route until `release()`, or with `release(true)` loses them.
HOLD = """const [route, direct] = [arguments[0], window.fetch];
    const gate = new Promise((resolve) => { window.release = resolve; });
    gate.then(() => { window.fetch = direct; });
    window.held = 0;
    window.fetch = async (url, options) => {
        const answer = await direct(url, options);
        if (new URL(url).pathname.endsWith(route) && ++window.held && await gate) throw new TypeError("lost");
        return answer;
    };"""
WOULD_ASK = "return !dispatchEvent(new Event('beforeunload', {cancelable: true}))"


class ViewerTest(WorkspaceCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        hill = json.loads(cls.workspace.read("hill.json")) | {"scenery": False, "default_view": "woods"}
        cls.workspace.write_scene("hill.json", **hill | {"views": VIEWS})
        for name in "saved", "slow":
            cls.workspace.write_scene(f"{name}.json", **hill | {"views": VIEWS})
        odd = {"views": VIEWS | {MARKUP: VIEWS["glade"]}, "attribution": MARKUP}
        cls.workspace.write_scene(f"{ODD_ID}.json", **hill | odd)
        cls.server = cls.serve(f". --token {TOKEN}")
        cls.browser = Browser(cls.workspace.folder / "downloads")
        cls.addClassCleanup(cls.browser.driver.quit)

    def setUp(self):
        self.browser.resize(880, 420)
        self.base = f"http://127.0.0.1:{self.server.port}/"

    def tearDown(self):
        foreign = [url for url in self.browser.requests() if self.base not in url]
        self.browser.run("sessionStorage.clear()")
        self.assertEqual((foreign, self.browser.errors()), ([], []))

    def open(self, **parameters):
        query = {"scene": "hill", "quality": "draft"} | parameters
        return self.browser.open(f"{self.base}?{urlencode(query)}")

    def ask(self, route, **overrides):
        """About the view in the page's URL, at the size of its picture."""
        query = {"crs": "EPSG:4326"} | self.browser.query() | self.browser.picture_size() | overrides
        answer = self.server.ask(f"/v1/scenes/{query.pop('scene')}/{route}?{urlencode(query)}")
        self.assertEqual(answer.status, 200, answer.body[:300])
        return answer

    def assert_url_gives_the_picture(self):
        self.assertEqual(self.browser.settle(), "sharp")
        np.testing.assert_array_equal(self.browser.picture(), rgba(self.ask("render.png").body))

    def camera(self):
        self.assertEqual(self.browser.settle(), "sharp")
        query = self.browser.query()
        lon, lat, _ = self.ask("render.json", width=8, height=8).json()["camera"]["position"]
        east, north = 111_320 * lon * math.cos(math.radians(46.07)), 111_150 * lat
        angles = {name: float(query[name]) for name in ("heading", "pitch", "distance")}
        return angles | {"place": np.array([east, north])}

    def use(self, tool):
        self.browser.click(f"#tools [value={tool}]")

    def edits(self, scene="hill"):
        self.browser.settle()
        self.browser.click("#download-edits")
        return json.loads(self.browser.take_download(f"{scene}-edits.json"))

    def test_scenes_and_views_are_steps_that_back_undoes(self):
        browser = self.browser
        self.open()
        browser.click("#views [value=glade]")
        self.assert_url_gives_the_picture()
        self.assertEqual((browser.query()["view"], browser.text("#wind_speed + output")), ("glade", "4 m/s"))
        browser.choose("#scene", "saved")
        self.assertEqual(browser.query(), {"scene": "saved", "view": "woods", "quality": "draft"})
        browser.driver.back()
        browser.until(lambda: browser.driver.title == "hill · Verdure")
        self.assertEqual(browser.text("#views [aria-pressed=true]"), "glade")

    def test_the_mouse_orbits_pans_and_zooms_with_drafts_on_the_way(self):
        browser = self.browser
        self.open(quality="standard")
        browser.at("#stage").click_and_hold().move_by_offset(100, 50).perform()
        browser.until(lambda: browser.find("#picture").get_attribute("data-kind") == "draft")
        browser.actions().release().perform()
        turned = self.camera()
        np.testing.assert_allclose([turned["heading"], turned["pitch"]], [110, -60], atol=0.1)
        self.assert_url_gives_the_picture()

        browser.choose("#quality", "draft")
        browser.drag((0, 0), (-100, 0), holding=[Keys.SHIFT])
        panned = self.camera()
        east, north = panned["place"] - turned["place"]
        metres_per_pixel = panned["distance"] * 2 * math.tan(math.pi / 8) / browser.picture_size()["height"]
        self.assertAlmostEqual(math.degrees(math.atan2(east, north)) % 360, 200, delta=1)
        self.assertAlmostEqual(math.hypot(east, north) / metres_per_pixel, 100, delta=2)

        browser.scroll("#stage", -350)
        self.assertLess(self.camera()["distance"], 0.6 * panned["distance"])
        seen = browser.picture()
        browser.open(browser.driver.current_url)
        np.testing.assert_array_equal(browser.picture(), seen)

    def test_the_camera_stays_above_the_ground(self):
        self.open(view="glade")
        self.browser.drag((0, 150), (0, -320))
        self.browser.settle()
        self.browser.drag((0, 100), (0, -150))
        self.assertGreater(self.camera()["pitch"], 20)
        self.assertFalse(self.browser.find("#failure").is_displayed())

    def test_a_planet_rolls_under_the_camera_and_stays_in_sight(self):
        self.browser.driver.get(f"{self.base}viewer/api.html")
        far, rolled, over_pole, eye = self.browser.run("""return import("./orbit.js").then((orbits) => {
            const range = new orbits.Range({surface: "sphere", bounds_lonlat: [-180, -90, 180, 90]});
            const start = {lon: 170, lat: 0, altitude: 0, heading: 0, pitch: -10, distance: 6371009};
            const above = {...start, pitch: -90};
            const turn = Math.PI / 9;
            return [orbits.zoomed(start, 1e-9), orbits.panned(above, turn, 0),
                    orbits.panned({...above, lat: 80}, 0, turn)].map((orbit) => range.confined(orbit))
                .concat(range.eyeOf({...start, pitch: 0}));
        })""")
        self.assertTrue(far["pitch"] == -90 and 2e7 < far["distance"] < 1e8, far)
        for pose, expected in (rolled, [-170, 0, 0]), (over_pole, [-10, 80, 180]), (eye, [170, -45, 0]):
            np.testing.assert_allclose([pose["lon"], pose["lat"], pose["heading"] % 360], expected, atol=1e-6)

    def test_the_keyboard_alone_moves_inspects_and_sets(self):
        browser = self.browser
        self.open(view="glade")
        browser.tab_to("#stage")
        browser.press(Keys.LEFT, Keys.LEFT, "+")
        camera = self.camera()
        self.assertAlmostEqual(camera["heading"], 16, delta=0.1)
        self.assertAlmostEqual(camera["distance"], 80, delta=2)
        browser.press(Keys.ENTER)
        browser.until(lambda: browser.text("#card-title"))
        browser.press(Keys.ESCAPE)
        self.assertFalse(browser.find("#card").is_displayed())
        browser.tab_to("#wind_speed")
        browser.press(Keys.RIGHT)
        browser.settle()
        self.assertEqual(browser.query()["wind_speed"], "4.5")

    def test_each_control_sets_its_parameter(self):
        browser = self.browser
        self.open()
        for name in "minutes", "wind_speed", "wind_direction", "wind_gust", "cloud_cover", "visibility":
            browser.at(f"#{name}", 10).click().perform()
        browser.find("#fog_top").send_keys(Keys.RIGHT)
        browser.find("#exposure").send_keys(Keys.LEFT)
        browser.find("#date").send_keys(Keys.TAB, Keys.UP)
        browser.choose("#season", "summer")
        self.assert_url_gives_the_picture()
        query = browser.query()
        for name in "wind_speed", "wind_direction", "wind_gust", "cloud_cover", "visibility", "fog_top":
            self.assertEqual(query[name], browser.find(f"#{name}").get_attribute("value"))
        self.assertEqual((query["season"], query["exposure"]), ("summer", "-0.25"))
        date = browser.find("#date").get_attribute("value")
        self.assertEqual(query["time"], f"{date}T{browser.text('#minutes + output')}")
        browser.find("#fog_top").send_keys(Keys.HOME)
        self.assert_url_gives_the_picture()
        self.assertEqual((browser.query()["fog_top"], browser.text("#fog_top + output")), ("none", "None"))

    def test_layers_of_numbers_get_colours(self):
        browser = self.browser
        self.open(view="glade", layer="normal")
        slope = np.array([-0.2, -0.05, 1])
        colour = np.median(browser.picture()[..., :3], axis=(0, 1))
        np.testing.assert_allclose(colour, 127.5 * (1 + slope / np.linalg.norm(slope)), atol=8)
        browser.choose("#layer", "depth")
        browser.settle()
        depth = browser.picture()
        self.assertGreater(depth[-1, -1, :3].sum(), depth[0, 0, :3].sum() + 300)  # Near is bright.
        browser.choose("#layer", "instance")
        browser.click("#views [value=woods]")
        browser.settle()
        shown, given = browser.picture(), rgba(self.ask("render.png").body)
        self.assertEqual(*(len(np.unique(each.reshape(-1, 4), axis=0)) for each in (shown, given)))

    def test_the_wind_plays_as_a_loop(self):
        browser = self.browser
        browser.resize(200, 300)
        self.open()
        browser.click("#play")
        self.assertEqual(browser.settle(), "loop")
        first = browser.find("#picture").screenshot_as_png
        browser.until(lambda: browser.find("#picture").screenshot_as_png != first)
        browser.click("#play")
        self.assertEqual(browser.settle(), "sharp")

    def test_a_click_tells_of_the_tree_under_it(self):
        browser = self.browser
        self.open()
        tree = max(self.ask("render.json").json()["plants"], key=lambda plant: plant["pixels"])
        indices = rgba(self.ask("render.png", layer="instance").body)[..., :3] @ [65536, 256, 1]
        inside = np.lib.stride_tricks.sliding_window_view(indices == tree["index"], (3, 3)).all(axis=(2, 3))
        row, column = np.argwhere(inside)[-1] + 1
        browser.at("#stage", column - indices.shape[1] // 2, row - indices.shape[0] // 2).click().perform()
        self.assertEqual(browser.until(lambda: browser.text("#card-title")).lower(), "pine")
        for fact in tree["id"], f"{tree['height_m']:.1f} m":
            self.assertIn(fact, browser.text("#card-facts"))

    def test_brushes_edit_the_page_alone_and_are_undone(self):
        browser = self.browser
        self.open()
        before, revision = browser.picture(), self.server.ask("/v1/scenes/hill").json()["revision"]
        self.use("clear")
        browser.drag((-60, 60), (60, 0), (60, 0))
        browser.settle()
        cleared = browser.picture()
        self.assertGreater((cleared != before).any(axis=2).mean(), 0.1)
        browser.click("#undo")
        browser.settle()
        np.testing.assert_array_equal(browser.picture(), before)
        browser.press("z", holding=[Keys.CONTROL, Keys.SHIFT])
        browser.settle()
        np.testing.assert_array_equal(browser.picture(), cleared)

        strokes = [("thin", "shrubs"), ("paint", "trees"), ("paint", "shrubs"), ("paint", "grass")]
        for tool, plants in strokes:
            self.use(tool)
            browser.choose("#plants", plants)
            browser.at("#stage", 120, 90).click().perform()
            browser.settle()
        browser.driver.refresh()
        edits = self.edits()
        self.assertEqual([(edit["op"], edit["plants"]) for edit in edits], [("clear", "trees"), *strokes])
        self.assertEqual(edits[0]["geometry"]["type"], "MultiPolygon")
        self.assertEqual(self.server.ask("/v1/scenes/hill").json()["revision"], revision)

    def test_edits_are_saved_with_the_token(self):
        browser = self.browser
        self.open(scene="saved", view="glade")
        self.use("plant")
        browser.find("#stage").send_keys(Keys.ENTER)
        browser.settle()
        browser.click("#save-edits")
        browser.find("#token").send_keys("wrong", Keys.ENTER)
        self.assertIn("token", browser.until(lambda: browser.text("#save-refusal")))
        self.assertIn("401", browser.errors()[0])
        browser.find("#token").clear()
        browser.find("#token").send_keys(TOKEN, Keys.ENTER)
        browser.until(lambda: browser.text("#toast") == "Saved 1 edit")
        self.assert_url_gives_the_picture()
        box = ",".join(str(edge + side) for side in (-2, 2) for edge in GLADE)
        [tree] = self.server.ask(f"/v1/scenes/saved/plants.geojson?bbox={box}").json()["features"]
        self.assertEqual(tree["properties"]["species"], "pine")

    def stroke(self, tool):
        self.use(tool)
        self.browser.find("#stage").send_keys(Keys.ENTER)

    def start_saving(self):
        self.browser.click("#save-edits")
        self.browser.find("#token").clear()
        self.browser.find("#token").send_keys(TOKEN, Keys.ENTER)

    def test_a_stroke_that_is_still_finding_the_ground_is_undone_and_kept_like_any_other(self):
        browser = self.browser
        self.open(view="glade")
        self.stroke("thin")
        browser.settle()
        browser.run(HOLD, "/pick")
        self.stroke("clear")
        browser.click("#undo")
        browser.run("release()")
        self.assertEqual([edit["op"] for edit in self.edits()], ["thin"])
        browser.click("#views [value=woods]")
        browser.click("#redo")
        browser.settle()

        browser.run(HOLD, "/pick")
        self.stroke("plant")
        browser.choose("#scene", "slow")
        browser.run("release()")
        browser.settle()
        self.assertEqual(browser.text("#edit-count").lower(), "none unsaved")
        browser.driver.refresh()
        browser.settle()
        self.assertTrue(browser.run(WOULD_ASK))
        browser.choose("#scene", "hill")
        self.assertEqual([edit["op"] for edit in self.edits()], ["thin", "clear", "plant"])
        self.assertFalse(browser.run(WOULD_ASK))

    def test_a_lost_or_slow_answer_to_a_save_doubles_and_drops_nothing(self):
        browser = self.browser
        self.open(scene="slow", view="glade")
        self.stroke("thin")
        browser.settle()
        browser.run(HOLD, "/edits")
        self.start_saving()
        browser.until(lambda: browser.run("return held"))
        browser.run("release(true)")
        self.assertIn("Not saved", browser.until(lambda: browser.text("#save-refusal")))
        browser.click("#save-cancel")

        browser.run(HOLD, "/edits")
        self.start_saving()
        browser.until(lambda: browser.run("return held"))
        browser.click("#save-cancel")
        browser.click("#undo")
        self.stroke("clear")
        browser.until(lambda: browser.text("#edit-count").lower() == "1 unsaved")
        browser.run("release()")
        self.assertEqual([edit["op"] for edit in self.edits("slow")], ["clear"])
        saved = self.server.ask("/v1/scenes/slow/edits").json()["edits"]
        self.assertEqual([edit["op"] for edit in saved], ["thin"])

    def test_the_brush_is_as_wide_as_its_outline_in_an_orthographic_view(self):
        browser = self.browser
        for lens in {"span": 90}, {"fov": 30}:
            self.open(view="glade", pitch=-90, projection="orthographic", **lens)
            self.use("clear")
            browser.at("#stage").perform()
            pixels_per_metre = self.ask("render.json").json()["camera"]["intrinsics"][0][0]
            radius = float(browser.find("#radius").get_attribute("value"))
            for axis in "rx", "ry":
                outline = float(browser.find("#cursor").get_attribute(axis))
                self.assertAlmostEqual(outline, radius * pixels_per_metre, delta=1)

    def test_leaflet_shows_the_tiles_and_a_click_moves_the_camera_behind_a_proxy(self):
        browser = self.browser
        self.base = serve_behind_proxy(self, "hill.json --private --key k&y") + "/"
        self.open(time="17:00", wind_speed=8, key="k&y")
        browser.click("#toggle-map")
        tile = browser.until(lambda: browser.all("#map .leaflet-tile-loaded"))[0]
        browser.settle()
        self.assertRegex(tile.get_attribute("src"), r"/tiles/[\d/]+\.webp\?.*time=[^&]*17:00.*wind_speed=8")
        self.assertEqual(tile.get_property("naturalWidth"), 256)
        start = browser.driver.current_url
        browser.at("#map").click().perform()
        browser.until(lambda: browser.driver.current_url != start)
        west, south, east, north = self.server.ask("/v1/scenes/hill").json()["bounds_lonlat"]
        target = [float(part) for part in browser.query()["target"].split(",")]
        np.testing.assert_allclose(target[:2], [(west + east) / 2, (south + north) / 2], atol=2e-4)

    def test_what_is_copied_or_downloaded_gives_the_picture(self):
        browser = self.browser
        self.open(scene=ODD_ID, view="glade")
        self.use("plant")
        browser.at("#stage").click().perform()
        (self.workspace.folder / "it_s_b_co-edits.json").write_text(json.dumps(self.edits("it_s_b_co")))
        shown, name = browser.picture(), "it_s_b_co.png"
        browser.click("#download")
        np.testing.assert_array_equal(rgba(browser.take_download(name)), shown)
        folder = self.workspace.folder
        path = f"{PROGRAM.parent}:{self.workspace.environment['PATH']}"
        environment = self.workspace.environment | {"PATH": path, "no_proxy": "*"}
        for button in "#copy-curl", "#copy-command":
            browser.click(button)
            command = ["sh", "-c", browser.clipboard()]
            subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
            np.testing.assert_array_equal(rgba(self.workspace.read(name)), shown)
            (folder / name).unlink()
        browser.click("#copy-link")
        self.assertEqual(browser.clipboard(), browser.driver.current_url)

    def test_names_stay_text(self):
        browser = self.browser
        self.open(scene=ODD_ID, view=MARKUP)
        browser.click("#toggle-map")
        browser.until(lambda: MARKUP in browser.text("#map .leaflet-control-attribution"))
        for selector in "#views [aria-pressed=true]", "#attribution":
            self.assertEqual(browser.text(selector), MARKUP)
        self.assertEqual((browser.text("#scene :checked"), browser.all("[onerror], b")), (ODD_ID, []))

    def test_it_says_why_a_request_failed_and_recovers(self):
        browser = self.browser
        self.open(windspeed=3)
        self.assertIn("did you mean 'wind_speed'", browser.text("#failure"))
        browser.click("#reset")
        self.assertEqual((browser.settle(), browser.text("#failure")), ("sharp", ""))
        self.open(scene="nowhere")
        self.assertIn("no scene 'nowhere'", browser.text("#failure"))
        browser.choose("#quality", "draft")
        self.assertEqual((browser.settle(), browser.text("#failure")), ("sharp", ""))
        browser.set_offline(True)
        browser.click("#zoom-in")
        browser.until(lambda: "cannot be reached" in browser.text("#failure"))
        browser.set_offline(False)
        browser.click("#retry")
        self.assertEqual((browser.settle(), browser.text("#failure")), ("sharp", ""))
        self.assertTrue(all("Failed to load resource" in error for error in browser.errors()))

    def test_a_phone_fits_it_and_pinches(self):
        browser = self.browser
        browser.resize(360, 640, phone=True)
        self.open()
        self.use("paint")
        outside = """return [...document.querySelectorAll("button, select, input, a")].filter((each) =>
            each.getBoundingClientRect().right > 360).map((each) => each.outerHTML)"""
        self.assertEqual(browser.run(outside), [])
        self.use("orbit")
        browser.touch("touchStart", (140, 300), (220, 300))
        browser.touch("touchMove", (100, 300), (260, 300))
        browser.touch("touchEnd")
        near = self.camera()["distance"]
        self.assertTrue(40 < near < 62, near)  # Half of the way to the ground, or to a crown above it.

    def test_the_api_page_lists_every_operation_and_builds_requests(self):
        browser = self.browser
        browser.driver.get(f"{self.base}viewer/api.html")
        listed = [each.get_attribute("id") for each in browser.until(lambda: browser.all("details"))]
        described = re.findall(r'"operationId": "(\w+)"', self.server.ask("/openapi.json").body.decode())
        self.assertEqual(listed, described)
        section = next(name for name in listed if "tilejson" in name.lower())
        browser.click(f"#{section} summary")
        browser.find(f"#{section} [name=wind_speed]").send_keys("8")
        link = browser.text(f"#{section} .request")
        self.assertEqual(link, f"{self.base}v1/scenes/hill/tiles.json?wind_speed=8")
