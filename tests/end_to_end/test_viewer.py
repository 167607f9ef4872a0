"""The viewer's controls, its map and its links, and how it gets over a server's faults."""

import io
import re
import subprocess

import numpy as np
from PIL import Image
from selenium.webdriver import Keys

from scripts.lib.server import PROGRAM
from tests.end_to_end.harness import rgba
from tests.end_to_end.proxy import serve_behind_proxy
from tests.end_to_end.viewer_case import VIEWS, ViewerCase, metres_between

MARKUP = "<img src=x onerror=alert(1)>"
ODD_ID = "it's <b> & co"


class ViewerTest(ViewerCase):
    @classmethod
    def write_scenes(cls):
        cls.write_hill(ODD_ID, views=VIEWS | {MARKUP: VIEWS["glade"]}, attribution=MARKUP)
        cls.workspace.write_scene("wide.json", size_m=40_000, scenery=False)

    def test_scenes_and_views_are_steps_that_back_undoes_and_a_view_keeps_the_weather(self):
        browser = self.browser
        self.open(time="17:00", cloud_cover=0.3, layer="class")
        browser.click("#views [value=glade]")
        self.assert_url_gives_the_picture()
        kept = {"quality": "draft", "layer": "class"}
        weather = {"time": "17:00", "cloud_cover": "0.3"}
        self.assertEqual(browser.query(), kept | weather | {"scene": "hill", "view": "glade"})
        self.assertEqual(browser.text("#wind_speed + output"), "4 m/s")
        browser.choose("#scene", ODD_ID)
        self.assertEqual(browser.query(), kept | {"scene": ODD_ID, "view": "woods"})
        browser.driver.back()
        browser.until(lambda: browser.driver.title == "hill · Verdure")
        self.assertEqual(browser.text("#views [aria-pressed=true]"), "glade")

    def test_each_control_sets_its_parameter(self):
        browser = self.browser
        self.open()
        sliders = "year", "wind_speed", "wind_direction", "wind_gust", "cloud_cover", "visibility"
        for name in "minutes", *sliders:
            browser.at(f"#{name}", 10).click().perform()
        browser.find("#fog_top").send_keys(Keys.RIGHT)
        browser.find("#exposure").send_keys(Keys.LEFT)
        browser.find("#date").send_keys(Keys.TAB, Keys.UP)
        browser.choose("#season", "summer")
        self.assert_url_gives_the_picture()
        query = browser.query()
        for name in *sliders, "fog_top":
            self.assertEqual(query[name], browser.value(f"#{name}"))
        self.assertEqual((query["season"], query["exposure"]), ("summer", "-0.25"))
        date = browser.value("#date")
        self.assertEqual(query["time"], f"{date}T{browser.text('#minutes + output')}")
        browser.find("#fog_top").send_keys(Keys.HOME)
        self.assert_url_gives_the_picture()
        self.assertEqual((browser.query()["fog_top"], browser.text("#fog_top + output")), ("none", "None"))

    def test_a_date_that_is_not_used_does_not_stay_in_its_field(self):
        browser = self.browser
        self.open(view="glade", layer="class", time="2026-10-15")
        browser.find("#date").send_keys(Keys.TAB, Keys.TAB, "1492", Keys.ENTER)
        self.assertEqual((browser.value("#date"), browser.query()["time"]), ("2026-10-15", "2026-10-15"))
        self.open(view="glade", layer="class", sun="90,30", season="winter")
        self.assertEqual(browser.value("#date"), "")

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

    def test_the_wind_plays_as_a_loop_at_the_quality_that_is_shown(self):
        browser = self.browser
        browser.resize(120, 200)
        self.open(quality="standard")
        browser.click("#play")
        self.assertEqual(browser.settle(), "loop")
        [loop] = [url for url in browser.requests() if ".apng" in url]
        self.assertIn(f"quality={browser.value('#quality')}", loop)
        first = browser.find("#picture").screenshot_as_png
        browser.until(lambda: browser.find("#picture").screenshot_as_png != first)
        browser.click("#play")
        self.assertEqual((browser.settle(), browser.value("#quality")), ("sharp", "standard"))

    def test_the_map_leaves_the_picture_free_and_serves_a_small_scene_after_a_large_one(self):
        browser = self.browser
        self.open(scene="wide", layer="class")
        browser.click("#toggle-map")
        browser.until(lambda: browser.all("#map .leaflet-tile-loaded"))
        self.assertLessEqual(browser.box("#stage")["right"], browser.box("#map")["left"])
        browser.choose("#scene", "hill")
        browser.find("#wind_speed").send_keys(Keys.RIGHT)
        loaded = "#map .leaflet-tile-loaded[src*='/hill/'][src*='wind_speed=0.5']"
        self.assertEqual(browser.until(lambda: browser.all(loaded))[0].get_property("naturalWidth"), 256)
        browser.settle()
        start = browser.driver.current_url
        browser.at("#map").click().perform()
        browser.until(lambda: browser.driver.current_url != start)
        self.eye()
        west, south, east, north = self.server.ask("/v1/scenes/hill").json()["bounds_lonlat"]
        seen = self.pick(0, 0)["position"]
        self.assertLess(metres_between([(west + east) / 2, (south + north) / 2, seen[2]], seen), 25)

    def test_a_private_server_asks_a_person_for_its_key(self):
        browser = self.browser
        self.base = serve_behind_proxy(self, "wide.json --key k&y").url + "/"
        for query, words in ("", "You need its key"), ("&key=old", "not the right one"):
            browser.driver.get(f"{self.base}?quality=draft&layer=class{query}")
            self.assertIn(words, browser.until(lambda: browser.text("#key-reason")))
        self.forgive_failed_requests()
        browser.find("#key").send_keys("k&y", Keys.ENTER)
        browser.until(lambda: browser.query()["key"] == "k&y")
        self.assertEqual(browser.settle(), "sharp")
        browser.click("#toggle-map")
        browser.until(lambda: browser.all("#map .leaflet-tile-loaded"))

    def test_what_is_copied_or_downloaded_gives_the_picture(self):
        browser = self.browser
        self.open(scene=ODD_ID, view="glade")
        self.use("plant")
        browser.at("#stage").click().perform()
        browser.settle()
        browser.click("#download-edits")
        edits = "it_s_b_co-edits.json"
        (self.workspace.folder / edits).write_bytes(browser.take_download(edits))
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

    def test_a_sphere_is_downloaded_at_its_full_size_as_a_photo_sphere(self):
        self.open(scene="wide", projection="equirectangular")
        self.browser.click("#download")
        photo = self.browser.take_download("wide.jpg")
        self.assertEqual((Image.open(io.BytesIO(photo)).size, b"GPano" in photo), ((2048, 1024), True))

    def test_names_stay_text(self):
        browser = self.browser
        self.open(scene=ODD_ID, view=MARKUP, layer="class")
        browser.click("#toggle-map")
        browser.until(lambda: browser.all("#map .leaflet-control-attribution"))
        browser.until(lambda: MARKUP in browser.text("#map .leaflet-control-attribution"))
        for selector in "#views [aria-pressed=true]", "#attribution":
            self.assertEqual(browser.text(selector), MARKUP)
        self.assertEqual(browser.text("#scene :checked"), ODD_ID)
        self.assertEqual(browser.all("[onerror], b:not([id])"), [])

    def test_a_bad_link_says_why_and_a_reset_mends_it(self):
        browser = self.browser
        for bad, words in ({"windspeed": 3}, "did you mean 'wind_speed'"), ({"layer": "sound"}, "layer"):
            self.open(scene="wide", **bad)
            self.assertIn(words, browser.text("#failure"))
            browser.click("#download")
            browser.settle()
            browser.click("#reset")
            self.assert_url_gives_the_picture()
        self.open(scene="nowhere")
        self.assertIn("no scene 'nowhere'", browser.text("#failure"))
        browser.choose("#quality", "draft")
        self.assert_url_gives_the_picture()
        self.forgive_failed_requests()
        self.open(scene="wide", utm_source="newsletter", fbclid="IwAR0")
        self.assertEqual(browser.query(), {"scene": "wide", "quality": "draft"})
        self.assert_url_gives_the_picture()

    def test_it_comes_back_by_itself_with_the_moves_that_were_made_meanwhile(self):
        browser = self.browser
        with self.proxy.spoiling("drop"):
            browser.driver.get(f"{self.base}?scene=hill&view=glade&quality=draft&layer=class")
            browser.until(lambda: "cannot be reached" in browser.text("#failure"))
        self.assert_url_gives_the_picture()
        faults = ("drop", "/v1/"), ("refuse", "/v1/"), ("refuse", "/render.json"), ("cut", "/render.png")
        for kind, word in faults:
            with self.subTest(kind + word), self.proxy.spoiling(kind, word):
                browser.click("#views [value=glade]")
                browser.click("#zoom-in")
                browser.until(lambda: "keeps trying" in browser.text("#failure"))
            self.assert_url_gives_the_picture()
            self.assertAlmostEqual(self.pick(0, 0)["depth"], 80, delta=2)
        self.forgive_failed_requests()

    def test_a_draft_that_hangs_blocks_no_later_one(self):
        browser = self.browser
        self.open(view="glade")
        with self.proxy.spoiling("hold", "/render.jpg", most=1) as fault:
            browser.click("#zoom-in")
            browser.until(lambda: fault.count)
            browser.click("#zoom-in")
            self.assert_url_gives_the_picture()
        self.assertAlmostEqual(self.pick(0, 0)["depth"], 51, delta=2)

    def test_a_phone_fits_it_and_scrolls_the_panel_without_moving_a_slider(self):
        browser = self.browser
        browser.resize(360, 640, phone=True)
        self.open(view="glade", layer="class")
        slider = browser.box("#minutes")
        x, y = slider["right"] - 20, slider["y"] + slider["height"] / 2
        browser.swipe((x, y), (x, y - 90))
        browser.until(lambda: browser.find("#panel").get_property("scrollTop") > 30)
        browser.settle()
        self.assertEqual((browser.value("#minutes"), browser.query().get("time")), ("510", None))
        browser.at("#wind_speed").perform()
        slider = browser.box("#wind_speed")
        y = slider["y"] + slider["height"] / 2
        browser.swipe((slider["x"] + 30, y), (slider["right"], y))
        browser.until(lambda: browser.query().get("wind_speed") == "30")

        self.use("paint")
        browser.at("#copy-link").perform()
        outside = """return [...document.querySelectorAll("button, select, input, nav a")].filter((each) =>
            each.getBoundingClientRect().right > 360).map((each) => each.outerHTML)"""
        self.assertEqual(browser.run(outside), [])
        self.assertTrue(0 <= browser.box("#download")["top"] < browser.box("#stage")["top"])

    def test_the_api_page_lists_every_operation_runs_one_and_leads_back_to_the_view(self):
        browser = self.browser
        self.open(view="glade", layer="class", time="17:00")
        view = browser.query()
        browser.click("#api-link")
        listed = [each.get_attribute("id") for each in browser.until(lambda: browser.all("details"))]
        described = re.findall(r'"operationId": "(\w+)"', self.server.ask("/openapi.json").body.decode())
        self.assertEqual(listed, described)
        section = "#" + next(name for name in listed if "tilejson" in name.lower())
        browser.click(f"{section} summary")
        browser.choose(f"{section} [name=season]", "autumn")
        browser.find(f"{section} [name=wind_speed]").send_keys("8", Keys.ENTER)
        query = "season=autumn&wind_speed=8"
        self.assertEqual(browser.text(f"{section} .request"), f"{self.base}v1/scenes/hill/tiles.json?{query}")
        self.assertIn(query, browser.until(lambda: browser.all(f"{section} .answer pre"))[0].text)
        browser.click("#viewer-link")
        self.assertEqual((browser.settle(), browser.query()), ("sharp", view))
