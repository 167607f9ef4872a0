"""The viewer's brushes, judged by the edits that it gives and by what the server then holds."""

import json

import numpy as np
from selenium.webdriver import Keys

from tests.end_to_end.harness import CELL_METRES, CELLS, SOUTH, WEST, hillside, rgba
from tests.end_to_end.viewer_case import GLADE, TOKEN, WOODS, ViewerCase, metres_between, offset_metres

WOULD_ASK = "return !dispatchEvent(new Event('beforeunload', {cancelable: true}))"
EAST = WEST + CELLS * CELL_METRES
SHORE = [WEST + 800, SOUTH + 600]


def map_of(middle):
    return {"views": {"map": {"target": middle, "pitch": -90, "projection": "orthographic", "span": 200}}}


class ViewerEditingTest(ViewerCase):
    @classmethod
    def write_scenes(cls):
        for name in "saved", "slow", "shared", "cancelled":
            cls.write_hill(name)
        cls.write_hill("edge", **map_of([EAST, SOUTH + 600]), default_view="map")
        cls.write_hill("lake", **map_of(SHORE), default_view="map", water={"level_m": hillside(*SHORE)})

    def edits(self, scene="hill"):
        self.browser.settle()
        self.browser.click("#download-edits")
        return json.loads(self.browser.take_download(f"{scene}-edits.json"))

    def stroke(self, tool):
        self.use(tool)
        self.browser.find("#stage").send_keys(Keys.ENTER)

    def start_saving(self):
        self.browser.click("#save-edits")
        self.browser.find("#token").clear()
        self.browser.find("#token").send_keys(TOKEN, Keys.ENTER)

    def test_brushes_edit_the_page_alone_and_are_undone(self):
        browser = self.browser
        self.open()
        self.assertFalse(browser.shows("#edit-section") or browser.shows("#compare"))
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

    def test_a_row_is_straight_and_evenly_spaced_however_the_hand_wavers(self):
        self.open(view="glade", pitch=-35, layer="class")
        self.use("plant")
        self.browser.find("#spacing").send_keys(Keys.HOME, *[Keys.RIGHT] * 8)
        ends = [self.pick(*point)["position"] for point in ((-120, 100), (90, -50))]
        self.browser.drag((-120, 100), (70, 20), (70, -150), (70, -20))
        places = np.array([offset_metres(ends[0], [*edit["at"], ends[0][2]])[:2] for edit in self.edits()])
        way = offset_metres(*ends)[:2]
        length = np.linalg.norm(way)
        np.testing.assert_allclose(places, np.outer(np.arange(length // 5 + 1), 5 * way / length), atol=0.7)
        np.testing.assert_allclose(np.linalg.norm(np.diff(places, axis=0), axis=1), 5, atol=0.04)

    def test_a_row_is_planted_up_to_the_edge_which_a_brush_shows(self):
        browser = self.browser
        self.open(scene="edge")
        plain = browser.picture()
        self.use("plant")
        browser.settle()
        columns = np.nonzero((browser.picture() != plain).any(axis=2))[1]
        self.assertAlmostEqual(np.median(columns), plain.shape[1] / 2, delta=6)
        browser.drag((-200, 50), (400, 0))
        self.assertIn("outside the scene", browser.until(lambda: browser.text("#toast")))
        places = [edit["at"] for edit in self.edits("edge")]
        self.assertEqual([self.site(place)["in_scene"] for place in places], [True] * 9)
        browser.at("#stage", 200, 50).click().perform()
        self.assertIn("outside the scene", browser.until(lambda: browser.text("#failure")))

    def test_nothing_is_planted_in_a_lake(self):
        browser = self.browser
        self.open(scene="lake", layer="class")
        self.assertEqual([self.pick(right, 50)["class"] == "water" for right in (-200, 200)], [True, False])
        self.use("plant")
        browser.at("#stage", -200, 50).click().perform()
        self.assertIn("in water", browser.until(lambda: browser.text("#failure")))
        browser.drag((200, 50), (-400, 0))
        places = [edit["at"] for edit in self.edits("lake")]
        self.assertEqual({self.site(place)["water"] for place in places}, {False})
        self.assertAlmostEqual(len(places), 9, delta=1)

    def test_a_road_follows_the_drag_in_the_year_that_is_shown(self):
        self.open(view="glade", layer="class", year=2030)
        self.use("road")
        self.browser.choose("#surface", "paved")
        bend = self.pick(0, 80)["position"]
        self.browser.drag((-120, 0), (120, 80), (120, -80))
        [road] = self.edits()
        self.assertEqual(road, road | {"op": "road", "surface": "paved", "width": 5, "year": 2030})
        self.assertLess(metres_between(bend, [*road["geometry"]["coordinates"][1], bend[2]]), 1)
        opened = rgba(self.ask("render.png", layer="edit", edits=json.dumps([road])).body)[..., 2]
        row, column = np.array(opened.shape) // 2
        self.assertEqual((opened[row + 80, column], opened[row - 80, column]), (1, 0))

    def test_a_straight_drag_over_a_wood_makes_a_straight_road(self):
        self.open(view="woods", heading=0, layer="class")
        self.use("road")
        self.browser.drag((-200, 30), *[(50, 0)] * 8)
        line = self.edits()[0]["geometry"]["coordinates"]
        east, north = np.transpose([offset_metres([*line[0], 0], [*point, 0])[:2] for point in line])
        self.assertGreater(len(line), 6)
        self.assertLess(np.abs(np.polyval(np.polyfit(east, north, 1), east) - north).max(), 3)

    def test_a_double_click_plants_one_tree_beside_the_edits_of_a_link(self):
        self.open(view="glade", layer="class")
        middle = self.pick(0, 0)["position"][:2]
        linked = {"op": "plant", "at": middle, "crs": "EPSG:4326", "species": "pine", "height": 20}
        self.open(view="glade", layer="class", edits=json.dumps(linked))
        self.use("plant")
        self.browser.at("#stage", -150, 60).double_click().perform()
        both = json.dumps([linked, *self.edits()])
        self.assertEqual(self.browser.text("#edit-count"), "1 unsaved")
        np.testing.assert_array_equal(self.browser.picture(), rgba(self.ask("render.png", edits=both).body))

    def test_a_stroke_is_never_dropped_in_silence_or_saved_after_a_cancel(self):
        browser = self.browser
        self.open(scene="cancelled", view="glade", layer="class")
        self.stroke("clear")
        browser.settle()
        with self.proxy.spoiling("hold", "/pick"):
            self.stroke("thin")
            self.start_saving()
            browser.click("#save-cancel")
        self.assertEqual(len(self.edits("cancelled")), 2)
        self.assertEqual(self.server.ask("/v1/scenes/cancelled/edits").json()["edits"], [])

        with self.proxy.spoiling("hold", "/elevation"):
            browser.wheel((0, 0), -100)
            self.stroke("clear")
            browser.click("#views [value=woods]")
        browser.settle()
        self.assertIn("stroke was not made", browser.text("#failure"))

    def test_before_and_after_stand_side_by_side_with_the_share_that_is_altered(self):
        browser = self.browser
        self.open()
        self.stroke("clear")
        edits = json.dumps(self.edits())
        self.use("orbit")
        browser.click("#compare")
        browser.settle()
        self.assertLessEqual(browser.box("#picture-before")["right"], browser.box("#picture")["left"])
        np.testing.assert_array_equal(browser.picture("#picture-before"), rgba(self.ask("render.png").body))
        np.testing.assert_array_equal(browser.picture(), rgba(self.ask("render.png", edits=edits).body))
        percent = self.ask("render.json", edits=edits).json()["alteration"]["percent"]
        self.assertGreater(percent, 1)
        self.assertAlmostEqual(float(browser.text("#altered").partition("%")[0]), percent, delta=0.051)
        browser.click("#undo")
        browser.settle()
        self.assertFalse(browser.shows("#before") or browser.shows("#compare"))

    def test_the_card_goes_when_its_tree_is_felled(self):
        browser = self.browser
        self.open(layer="class")
        tree, point = self.point_at_a_tree()
        browser.at("#stage", *point).click().perform()
        self.assertEqual(browser.until(lambda: browser.text("#card-title")).lower(), "pine")
        for fact in tree["id"], f"{tree['height_m']:.1f} m", "live":
            self.assertIn(fact, browser.find("#card-facts").get_attribute("textContent"))
        self.stroke("clear")
        browser.settle()
        self.assertFalse(browser.shows("#card"))

    def test_edits_are_saved_with_the_token_and_the_keys_and_clicks_of_that_make_no_edit(self):
        browser = self.browser
        self.open(scene="saved", view="glade", layer="class")
        self.stroke("plant")
        browser.settle()
        browser.find("#date").send_keys(Keys.CONTROL, "z")
        self.assertEqual(browser.text("#edit-count"), "1 unsaved")
        browser.click("#save-edits")
        browser.find("#token").send_keys("wrong", Keys.ENTER)
        self.assertIn("not this server's token", browser.until(lambda: browser.text("#save-refusal")))
        self.assertIn("401", browser.errors()[0])
        browser.find("#token").clear()
        browser.find("#token").send_keys(TOKEN)
        browser.slow_double_click("#save-confirm", between=lambda: browser.text("#toast") == "Saved 1 edit")
        self.assert_url_gives_the_picture()
        self.assertFalse(browser.shows("#edit-section"))
        box = ",".join(str(edge + side) for side in (-200, 200) for edge in GLADE)
        [tree] = self.server.ask(f"/v1/scenes/saved/plants.geojson?bbox={box}").json()["features"]
        self.assertEqual(tree["properties"]["species"], "pine")

    def test_the_picture_and_the_map_follow_what_someone_else_saves(self):
        browser = self.browser
        self.open(scene="shared", layer="class")
        before = browser.picture()
        browser.click("#toggle-map")
        browser.until(lambda: browser.all("#map .leaflet-tile-loaded"))
        felling = json.dumps({"op": "clear", "at": WOODS, "radius": 200})
        saved = self.server.ask("/v1/scenes/shared/edits", "POST", felling, Authorization=f"Bearer {TOKEN}")
        browser.until(lambda: browser.all(f"#map .leaflet-tile-loaded[src*='{saved.json()['revision']}']"))
        self.assert_url_gives_the_picture()
        self.assertGreater((browser.picture() != before).any(axis=2).mean(), 0.1)
        browser.click("#compare")
        browser.settle()
        self.assertEqual(browser.text("#caption-before"), "In 2025")
        self.assertGreater(float(browser.text("#altered").partition("%")[0]), 90)

    def test_a_stroke_that_is_still_finding_the_ground_is_undone_and_kept_like_any_other(self):
        browser = self.browser
        self.open(view="glade", layer="class")
        self.stroke("thin")
        browser.settle()
        with self.proxy.spoiling("hold", "/pick"):
            self.stroke("clear")
            browser.click("#undo")
        self.assertEqual([edit["op"] for edit in self.edits()], ["thin"])
        browser.click("#redo")
        browser.settle()

        with self.proxy.spoiling("hold", "/pick"):
            self.stroke("plant")
            browser.choose("#scene", "slow")
        browser.settle()
        self.assertFalse(browser.shows("#edit-section"))
        browser.driver.refresh()
        browser.settle()
        self.assertTrue(browser.run(WOULD_ASK))
        browser.choose("#scene", "hill")
        self.assertEqual([edit["op"] for edit in self.edits()], ["thin", "clear", "plant"])
        self.assertFalse(browser.run(WOULD_ASK))

    def test_a_lost_or_slow_answer_to_a_save_doubles_and_drops_nothing(self):
        browser = self.browser
        self.open(scene="slow", view="glade", layer="class")
        self.stroke("thin")
        browser.settle()
        with self.proxy.spoiling("lose", "/edits"):
            self.start_saving()
            self.assertIn("Not saved", browser.until(lambda: browser.text("#save-refusal")))
        browser.click("#save-cancel")

        with self.proxy.spoiling("hold", "/edits") as fault:
            self.start_saving()
            browser.until(lambda: fault.count)
            browser.click("#save-cancel")
            browser.click("#undo")
            self.stroke("clear")
            browser.until(lambda: browser.text("#edit-count") == "1 unsaved")
        self.assertEqual([edit["op"] for edit in self.edits("slow")], ["clear"])
        saved = self.server.ask("/v1/scenes/slow/edits").json()["edits"]
        self.assertEqual([edit["op"] for edit in saved], ["thin"])
        self.forgive_failed_requests()

    def test_the_brush_is_as_wide_as_its_outline_in_an_orthographic_view(self):
        browser = self.browser
        for lens in {"span": 90}, {"fov": 30}:
            self.open(view="glade", pitch=-90, projection="orthographic", layer="class", **lens)
            self.use("clear")
            browser.at("#stage").perform()
            pixels_per_metre = self.ask("render.json").json()["camera"]["intrinsics"][0][0]
            radius = float(browser.find("#radius").get_attribute("value"))
            for axis in "rx", "ry":
                outline = float(browser.find("#cursor").get_attribute(axis))
                self.assertAlmostEqual(outline, radius * pixels_per_metre, delta=1)
