"""Bringing land into the viewer: places from a mirror of a made-up Earth, and the user's files."""

from selenium.webdriver import Keys

from tests.end_to_end.harness import CRS, SOUTH, WEST, hillside, rgba
from tests.end_to_end.mirror import GLO_30, GLO_90, Mirror, surface_metres
from tests.end_to_end.viewer_case import TOKEN, ViewerCase, metres_between

PANEL = "v -1 0 0\nv 1 0 0\nv 1 3 0\nv -1 3 0\nf 1 2 3 4\n"


class ViewerDataTest(ViewerCase):
    serve_flags = "--online --store uploads"
    usual = ViewerCase.usual | {"view": "glade", "layer": "class"}

    @classmethod
    def write_scenes(cls):
        cls.mirror = Mirror()
        cls.addClassCleanup(cls.mirror.stop)
        cls.workspace.environment |= {"VERDURE_MIRROR": cls.mirror.url, "no_proxy": "127.0.0.1"}
        (cls.workspace.folder / "uploads").mkdir()
        rows = "".join(f"{x},{y},Quercus velutina,18\n" for x in (0, 9) for y in (0, 9))
        (cls.workspace.folder / "oaks.csv").write_text(f"x,y,species,height\n{rows}")
        cls.succeed("init --trees oaks.csv -o oaks.json")

    def send(self, token=TOKEN):
        self.browser.find("#upload-token").clear()
        self.browser.find("#upload-token").send_keys(token, Keys.ENTER)

    def test_one_goes_to_any_longitude_and_latitude_once_its_source_is_up(self):
        browser = self.browser
        self.open()
        browser.click("#go-to")
        browser.find("#place").send_keys("40.5, 120", Keys.ENTER)
        self.assertIn("latitude", browser.find("#place").get_property("validationMessage"))
        browser.find("#place").clear()
        self.mirror.faults |= {GLO_30: "forbidden", GLO_90: "forbidden"}
        browser.find("#place").send_keys("40.5 N, 20.5 E", Keys.ENTER)
        browser.until(lambda: "keeps trying" in browser.text("#failure"))
        self.mirror.faults.clear()
        browser.until(lambda: browser.query()["scene"] == "@20.5,40.5")
        self.assert_url_gives_the_picture()
        place = [20.5, 40.5, surface_metres(20.5, 40.5)]
        self.assertLess(metres_between(place, self.pick(0, 0)["position"]), 50)
        self.forgive_failed_requests()
        browser.driver.refresh()
        self.assertEqual((browser.settle(), browser.text("#scene :checked")), ("sharp", "@20.5,40.5"))

    def test_a_listed_tree_has_the_name_that_was_recorded(self):
        browser = self.browser
        self.open(scene="oaks", view="above")
        tree, point = self.point_at_a_tree()
        browser.at("#stage", *point).click().perform()
        self.assertEqual(browser.until(lambda: browser.text("#card-title")), "Quercus velutina")
        self.assertIn(f"Drawn as {tree['species']}", browser.text("#card"))
        self.assertEqual(browser.text("#card").count("Quercus"), 1)

    def test_dropped_rasters_become_a_scene_and_the_page_says_what_was_assumed(self):
        browser = self.browser
        self.open()
        browser.drop(*(self.workspace.folder / name for name in ("cover.asc", "dem.asc")))
        roles = browser.until(lambda: browser.all("#upload-files select"))
        self.assertEqual([role.get_attribute("value") for role in roles], ["cover", "dem"])
        browser.click("#upload-hints summary")
        for field, text in ("crs", CRS), ("species", "pine"):
            browser.find(f"#upload-{field}").send_keys(text)
        self.send("wrong")
        self.assertIn("not this server's token", browser.until(lambda: browser.text("#upload-refusal")))
        self.forgive_failed_requests()
        self.send()
        self.assertIn("Assumed", browser.until(lambda: browser.text("#report")))
        browser.click("#close-report")
        self.assertEqual(browser.query()["scene"], "cover")
        self.assert_url_gives_the_picture()
        site = self.server.ask(f"/v1/scenes/cover/site?at={WEST + 315},{SOUTH + 615}").json()
        self.assertAlmostEqual(site["elevation"], hillside(WEST + 315, SOUTH + 615), delta=0.01)

    def test_a_refusal_that_asks_for_a_flag_can_be_answered_on_the_page(self):
        browser = self.browser
        self.open()
        (self.workspace.folder / "plot.csv").write_text("x,y,species,dbh\n0,0,pine,40\n8,2,pine,30\n")
        browser.drop(self.workspace.folder / "plot.csv")
        self.send()
        self.assertIn("--column", browser.until(lambda: browser.text("#upload-refusal")))
        self.forgive_failed_requests()
        browser.find("#upload-flags").send_keys("--column 'dbh=dbh:in'", Keys.ENTER)
        browser.until(lambda: browser.text("#report"))
        trees = self.server.ask("/v1/scenes/plot/plants.geojson").json()["features"]
        self.assertEqual(sorted(tree["properties"]["dbh_cm"] for tree in trees), [76.2, 101.6])

    def test_a_chosen_model_becomes_a_portrait(self):
        browser = self.browser
        self.open()
        (self.workspace.folder / "bush.obj").write_text(PANEL)
        browser.find("#file-chooser").send_keys(str(self.workspace.folder / "bush.obj"))
        self.assertFalse(browser.shows("#upload-name"))
        self.send()
        browser.until(lambda: browser.text("#report-title") == "bush.obj")
        browser.click("#report-download")
        self.assertEqual(rgba(browser.take_download("picture.png")).shape, (720, 960, 4))
        self.assertEqual(browser.query()["scene"], "hill")
