"""Moving about in the viewer, judged by where the eye ends up and by what is then under the pointer."""

import math

import numpy as np
from selenium.webdriver import Keys

from tests.end_to_end.harness import SOUTH, WEST
from tests.end_to_end.viewer_case import (
    GLADE,
    TREELESS_PLANET,
    VIEWS,
    WOODS,
    ViewerCase,
    metres_between,
    offset_metres,
)

MORE_VIEWS = {
    "aerial": {"eye": [WEST + 700, SOUTH + 100, 130], "heading": 20, "pitch": 1},
    "floor": {"eye": WOODS, "heading": 20, "pitch": 2},
    "above": {"target": GLADE, "pitch": -90, "projection": "orthographic", "span": 200},
}
EYE_METRES = 1.7


class ViewerCameraTest(ViewerCase):
    usual = ViewerCase.usual | {"layer": "class"}  # It costs the least to draw.

    @classmethod
    def write_scenes(cls):
        cls.write_hill("hill", views=VIEWS | MORE_VIEWS)
        cls.workspace.write_scene("globe.json", **TREELESS_PLANET)

    def assert_same_place(self, start, end, metres):
        self.assertLess(metres_between(start, end), metres)

    def test_the_point_under_the_wheel_comes_closer_until_one_stands_on_it(self):
        self.open(view="aerial")
        start, before = self.eye(), self.pick(-100, 110)
        self.browser.wheel((-100, 110), -200, -200)
        eye, after = self.eye(), self.pick(-100, 110)
        self.assert_same_place(before["position"], after["position"], 0.02 * before["depth"])
        self.assertAlmostEqual(after["depth"] / before["depth"], math.exp(-1), delta=0.03)
        self.assertLess(eye.height, start.height)
        self.browser.wheel((-100, 110), -1200)
        eye = self.eye()
        self.assertAlmostEqual(eye.height, EYE_METRES, delta=0.01)
        self.assert_same_place(before["position"], eye.position, 0.02 * before["depth"])

    def test_a_zoom_into_a_wood_passes_the_branches_and_panning_keeps_its_pace(self):
        self.open()
        _, point = self.point_at_a_tree()
        crown = self.pick(*point)["position"]
        self.browser.wheel(point, -800)
        among = self.eye()
        self.assertTrue(EYE_METRES < among.height < 15 and among.position[2] < crown[2], among)
        self.browser.drag((0, 0), (-200, 0), holding=[Keys.SHIFT])
        self.assertGreater(metres_between(among.position, self.eye().position), 0.5 * among.height)

    def test_a_drag_circles_the_middle_with_drafts_on_the_way_and_a_pan_follows_the_pointer(self):
        browser = self.browser
        self.open(view="glade")
        pivot = self.pick(0, 0)["position"]
        browser.at("#stage").click_and_hold().move_by_offset(100, -100).perform()
        browser.until(lambda: browser.find("#picture").get_attribute("data-kind") == "draft")
        browser.actions().release().perform()
        eye = self.eye()
        np.testing.assert_allclose([eye.heading, eye.pitch], [20, -50], atol=0.1)
        self.assert_same_place(pivot, self.pick(0, 0)["position"], 1.5)

        held = self.pick(50, -40)["position"]
        browser.drag((50, -40), (-100, 50), (-100, 50), holding=[Keys.SHIFT])
        self.assert_url_gives_the_picture()
        self.assert_same_place(held, self.pick(-150, 60)["position"], 1.5)
        seen = browser.picture()
        browser.open(browser.driver.current_url)
        np.testing.assert_array_equal(browser.picture(), seen)

    def test_a_drag_up_and_back_returns_the_eye_and_never_buries_it(self):
        for view in "floor", "glade":
            self.open(view=view, **({"pitch": -30, "heading": 270} if view == "glade" else {}))
            start = self.eye()
            self.browser.drag((0, 120), (0, -200))
            self.assertGreaterEqual(self.eye().height, min(start.height, 45) - 0.01)
            self.browser.drag((0, -80), (0, 200))
            end = self.eye()
            self.assert_same_place(start.position, end.position, 0.05)
            self.assertAlmostEqual(end.pitch, start.pitch, delta=0.02)

    def test_facing_north_keeps_the_eye_of_a_level_view_and_the_middle_of_a_steep_one(self):
        self.open(view="aerial")
        start = self.eye()
        self.browser.click("#north")
        end = self.eye()
        self.assert_same_place(start.position, end.position, 0.05)
        self.assertAlmostEqual((end.heading + 180) % 360, 180, delta=0.01)
        self.open(view="glade", heading=120)
        middle = self.pick(0, 0)["position"]
        self.browser.click("#north")
        self.assertAlmostEqual((self.eye().heading + 180) % 360, 180, delta=0.01)
        self.assert_same_place(middle, self.pick(0, 0)["position"], 1.5)

    def test_a_double_click_goes_there(self):
        self.open(view="aerial")
        there = self.pick(80, 100)
        self.browser.at("#stage", 80, 100).double_click().perform()
        self.eye()
        middle = self.pick(0, 0)
        self.assert_same_place(there["position"], middle["position"], 0.02 * there["depth"])
        self.assertLess(middle["depth"], there["depth"] / 3)
        self.assertFalse(self.browser.shows("#card"))

    def test_one_stands_looks_round_walks_and_flies_up_again(self):
        browser = self.browser
        self.open(view="glade")
        spot = self.pick(60, 40)["position"]
        self.assertFalse(browser.shows("#take-off"))
        self.use("stand")
        browser.at("#stage", 60, 40).click().perform()
        stood = self.eye()
        self.assertAlmostEqual(stood.height, EYE_METRES, delta=0.01)
        self.assert_same_place(spot, stood.position, 2)

        browser.drag((100, 0), (-250, 30))
        turned = self.eye()
        self.assert_same_place(stood.position, turned.position, 0.001)
        self.assertTrue(30 < turned.heading < 50 and turned.pitch > 0, turned)

        browser.press(*[Keys.UP] * 8, "w", "w")
        walked = self.eye()
        east, north, _ = offset_metres(turned.position, walked.position)
        self.assertAlmostEqual(math.hypot(east, north), 10, delta=0.1)
        self.assertAlmostEqual(math.degrees(math.atan2(east, north)), turned.heading, delta=0.5)
        self.assertAlmostEqual(walked.height, EYE_METRES, delta=0.01)

        browser.click("#take-off")
        self.assertGreaterEqual(self.eye().height, 44.9)
        self.assert_same_place(walked.position, self.pick(0, 0)["position"], 4)

    def test_a_map_stays_a_map_until_one_stands_on_it(self):
        browser = self.browser
        self.open(view="above")
        held = self.pick(150, 60)["position"]
        browser.wheel((150, 60), -400)
        browser.settle()
        browser.drag((150, 60), (-200, -80))
        self.assert_url_gives_the_picture()
        camera = self.ask("render.json").json()["camera"]
        self.assertEqual((camera["projection"], camera["pitch"]), ("orthographic", -90))
        self.assertAlmostEqual(self.size()["width"] / camera["intrinsics"][0][0], 200 / math.e, delta=0.1)
        self.assert_same_place(held, self.pick(-50, -20)["position"], 0.5)
        self.use("stand")
        browser.at("#stage", -50, -20).click().perform()
        self.assert_same_place(held, self.eye().position, 2)
        self.assertEqual(browser.value("#projection"), "perspective")

    def test_a_planet_opens_on_land_and_the_wheel_ends_on_the_point_under_it(self):
        browser = self.browser
        self.open(scene="globe")
        self.assertFalse(self.site(self.eye().position)["water"])
        held = self.pick(30, -20)["position"]
        browser.drag((30, -20), (-60, 50))
        self.eye()
        self.assert_same_place(held, self.pick(-30, 30)["position"], 100_000)  # Two pixels.
        for _ in range(2):
            before = self.pick(-30, 30)
            browser.wheel((-30, 30), -1200)
            self.eye()
            after = self.pick(-30, 30)
            self.assert_same_place(before["position"], after["position"], 0.005 * before["depth"])
            self.assertAlmostEqual(after["depth"] / before["depth"], math.exp(-3), delta=0.002)
        self.assertEqual(browser.all("#tools label:not([hidden]) [value=road]"), [])

    def test_the_date_is_that_of_the_half_of_a_planet_that_is_seen(self):
        for latitude, date in (40, "2026-07-15"), (-40, "2026-01-15"):
            self.open(scene="globe", eye=f"0,{latitude},9e6", pitch=-90, crs="EPSG:4326")
            self.assertEqual(self.browser.value("#date"), date)
            reports = [self.ask("render.json", width=8, height=8, **time) for time in ({}, {"time": date})]
            self.assertEqual(*(report.json()["sun"] for report in reports))

    def test_the_picture_follows_the_pointer_while_the_server_is_silent(self):
        browser = self.browser
        for view in "glade", "above":
            self.open(view=view, pitch=-90)
            rest = browser.box("#picture")
            with self.proxy.spoiling("hold"):
                browser.wheel((0, 0), round(-400 * math.log(2)))
                self.assertAlmostEqual(browser.box("#picture")["width"] / rest["width"], 2, delta=0.1)
                zoomed = browser.box("#picture")
                browser.drag((0, 0), (40, 30), holding=[Keys.SHIFT])
                moved = browser.box("#picture")
                np.testing.assert_allclose([moved[axis] - zoomed[axis] for axis in "xy"], [40, 30], atol=1)
            self.assert_url_gives_the_picture()
            self.assertEqual(browser.box("#picture"), rest)

    def test_the_keyboard_alone_moves_inspects_and_sets(self):
        browser = self.browser
        self.open(view="glade")
        browser.tab_to("#stage")
        browser.press(Keys.LEFT, Keys.LEFT, "+")
        self.assertAlmostEqual(self.eye().heading, 16, delta=0.1)
        self.assertAlmostEqual(self.pick(0, 0)["depth"], 80, delta=2)
        browser.press(Keys.ENTER)
        browser.until(lambda: browser.text("#card-title"))
        browser.press(Keys.ESCAPE)
        self.assertFalse(browser.shows("#card"))
        browser.tab_to("#wind_speed")
        browser.press(Keys.RIGHT)
        browser.settle()
        self.assertEqual(browser.query()["wind_speed"], "4.5")

    def test_two_fingers_pinch(self):
        browser = self.browser
        browser.resize(360, 640, phone=True)
        self.open(view="glade")
        stage = browser.box("#stage")
        row = stage["y"] + stage["height"] / 2
        browser.touch("touchStart", (140, row), (220, row))
        browser.touch("touchMove", (100, row), (260, row))
        browser.touch("touchEnd")
        self.eye()
        self.assertAlmostEqual(self.pick(0, 0)["depth"], 60, delta=4)

    def test_a_zoom_near_the_edge_of_a_panorama_walks_backwards(self):
        self.open(view="glade", layer="class")
        eye = "{},{}".format(*self.pick(0, 0)["position"])
        self.open(eye=eye, crs="EPSG:4326", heading=0, pitch=0, projection="equirectangular", layer="class")
        before = self.eye()
        self.browser.wheel((-int(self.size()["width"] * 150 / 360), 8), -300)
        east, north, _ = offset_metres(before.position, self.eye().position)
        self.assertAlmostEqual(math.degrees(math.atan2(east, north)), -150, delta=5)

    def test_a_panorama_is_drawn_from_the_same_eye_and_turns_with_a_drag(self):
        browser = self.browser
        self.open(view="glade", fov=60)
        start = self.eye()
        for projection, aspect in ("equirectangular", 2), ("fisheye", 1), ("cylindrical", 4):
            browser.choose("#projection", projection)
            self.assert_same_place(start.position, self.eye().position, 0.05)
            size = self.size()
            self.assertAlmostEqual(size["width"] / size["height"], aspect, delta=0.02)
        self.assertEqual(browser.all("#tools label:not([hidden]) [value=clear]"), [])
        browser.drag((0, 0), (-size["width"] // 4, 20))
        turned = self.eye()
        np.testing.assert_allclose([turned.heading, turned.pitch], [90, 0], atol=1)
        self.assert_url_gives_the_picture()
        browser.choose("#projection", "orthographic")
        self.assertEqual(self.eye().pitch, -90)
