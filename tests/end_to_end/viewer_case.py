"""What the viewer's tests share. What the page shows is held against what the API answers."""

import json
import math
from dataclasses import dataclass
from urllib.parse import urlencode

import numpy as np

from tests.end_to_end.browser import Browser
from tests.end_to_end.harness import SOUTH, WEST, WorkspaceCase, rgba
from tests.end_to_end.proxy import serve_behind_proxy

TOKEN = "open-sesame"
WOODS, GLADE = [WEST + 300, SOUTH + 600], [WEST + 900, SOUTH + 600]
VIEWS = {
    "woods": {"target": WOODS, "distance": 120, "pitch": -50, "heading": 90},
    "glade": {"target": GLADE, "distance": 120, "pitch": -70, "wind_speed": 4},
}
TREELESS_PLANET = {
    "surface": "sphere",
    "elevation": {"continents": {"sea_share": 0.6}},
    "forest": {"cover": {"fraction": 0}, "species": ["pine"]},
}


def offset_metres(start, end):
    """East, north and up between two nearby positions in longitude, latitude and altitude."""
    return (np.array(end) - start) * [111_500 * math.cos(math.radians(start[1])), 111_150, 1]


def metres_between(start, end):
    return np.linalg.norm(offset_metres(start, end))


@dataclass
class Eye:
    position: list[float]
    height: float  # Above the ground.
    heading: float
    pitch: float


class ViewerCase(WorkspaceCase):
    """One browser, and one server behind a proxy, for all the tests of a class."""

    serve_flags = ""
    usual = {"scene": "hill", "quality": "draft"}

    @classmethod
    def write_scenes(cls):
        """Any that the class needs beside `hill`."""

    @classmethod
    def write_hill(cls, name, **members):
        cls.workspace.write_scene(f"{name}.json", **cls.hill | members)

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        plain = {"scenery": False, "views": VIEWS, "default_view": "woods"}
        cls.hill = json.loads(cls.workspace.read("hill.json")) | plain
        cls.write_hill("hill")
        cls.write_scenes()
        cls.proxy = serve_behind_proxy(cls, f". --token {TOKEN} {cls.serve_flags}")
        cls.server = cls.proxy.upstream
        cls.browser = Browser(cls.workspace.folder / "downloads")
        cls.addClassCleanup(cls.browser.driver.quit)

    def setUp(self):
        self.browser.resize(870, 340)
        self.base = f"{self.proxy.url}/"

    def tearDown(self):
        foreign = [url for url in self.browser.requests() if not url.startswith((self.base, "blob:"))]
        self.browser.run("sessionStorage.clear()")
        self.assertEqual((foreign, self.browser.errors()), ([], []))

    def forgive_failed_requests(self):
        others = [error for error in self.browser.errors() if "Failed to load resource" not in error]
        self.assertEqual(others, [])

    def open(self, **parameters):
        return self.browser.open(f"{self.base}?{urlencode(self.usual | parameters)}")

    def size(self):
        """That of the picture at rest."""
        stage = self.browser.box("#stage")
        return {side: int(stage[side] + 0.5) for side in ("width", "height")}

    def ask(self, route, **overrides):
        """About the view in the page's URL, at the size of its picture."""
        query = {"crs": "EPSG:4326"} | self.browser.query() | self.size() | overrides
        answer = self.server.ask(f"/v1/scenes/{query.pop('scene')}/{route}?{urlencode(query)}")
        self.assertEqual(answer.status, 200, answer.body[:300])
        return answer

    def pick(self, right, down, **overrides):
        """What is this many pixels from the middle of the picture."""
        size = self.size()
        pixel = f"{size['width'] // 2 + right},{size['height'] // 2 + down}"
        return self.ask("pick", pixel=pixel, **overrides).json()

    def site(self, position):
        scene = self.browser.query()["scene"]
        return self.server.ask(f"/v1/scenes/{scene}/site?crs=EPSG:4326&at={position[0]},{position[1]}").json()

    def eye(self):
        self.assertEqual((self.browser.settle(), self.browser.text("#failure")), ("sharp", ""))
        camera = self.ask("render.json", width=8, height=8).json()["camera"]
        position = camera["position"]
        height = position[2] - self.site(position)["elevation"]
        return Eye(position, height, camera["heading"], camera["pitch"])

    def assert_url_gives_the_picture(self):
        self.assertEqual((self.browser.settle(), self.browser.text("#failure")), ("sharp", ""))
        np.testing.assert_array_equal(self.browser.picture(), rgba(self.ask("render.png").body))

    def use(self, tool):
        self.browser.click(f"#tools [value={tool}]")

    def point_at_a_tree(self):
        """The tree that fills the most pixels, and its nearest pixel to the middle."""
        tree = max(self.ask("render.json").json()["plants"], key=lambda plant: plant["pixels"])
        indices = rgba(self.ask("render.png", layer="instance").body)[..., :3] @ [65536, 256, 1]
        inside = np.lib.stride_tricks.sliding_window_view(indices == tree["index"], (3, 3)).all(axis=(2, 3))
        points = np.argwhere(inside)[:, ::-1] + 1 - np.array(indices.shape[::-1]) // 2
        return tree, [int(part) for part in min(points, key=np.linalg.norm)]
