"""Tiles of heights, and the example that drapes a scene over them in MapLibre."""

import math
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from scripts.lib.server import until
from tests.end_to_end.browser import FLAGS
from tests.end_to_end.harness import CRS, WorkspaceCase, rgba, tile_at

ROOT = Path(__file__).parents[2]


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


class TerrainTiles(WorkspaceCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.workspace.write_scene(
            "bare.json",
            elevation={"file": "dem.asc"},
            crs=CRS,
            grass=[],
            scenery=False,
            defaults={"quality": "draft"},
        )
        cls.server = cls.serve("bare.json --cors *")
        cls.document = cls.server.ask("/v1/scenes/bare/terrain.json").json()

    def heights(self, zoom, x, y):
        url = self.document["tiles"][0].format(z=zoom, x=x, y=y)
        colours = rgba(self.server.ask(re.sub("^http://[^/]+", "", url)).body)
        return colours[..., :3] @ [256, 1, 1 / 256] - 32768

    def elevation(self, longitude, latitude):
        return self.server.ask(f"/v1/scenes/bare/elevation?crs=EPSG:4326&at={longitude},{latitude}").json()[
            "elevation"
        ]

    def test_each_pixel_has_the_height_at_its_centre(self):
        self.assertEqual((self.document["encoding"], self.document["tileSize"]), ("terrarium", 256))
        for zoom, tolerance in [(20, 0.01), (16, 0.3)]:
            x, y = tile_at(*self.document["center"][:2], zoom)
            heights = self.heights(zoom, x, y)
            self.assertEqual(heights.shape, (256, 256))
            for column, row in [(0, 0), (255, 3), (70, 200)]:
                longitude = (x + (column + 0.5) / 256) / 2**zoom * 360 - 180
                latitude = math.degrees(
                    math.atan(math.sinh(math.pi * (1 - 2 * (y + (row + 0.5) / 256) / 2**zoom)))
                )
                self.assertAlmostEqual(
                    heights[row, column], self.elevation(longitude, latitude), delta=tolerance
                )

    def test_the_land_goes_on_beyond_the_data_with_no_cliff(self):
        for zoom in [0, 6, 12]:
            heights = self.heights(zoom, *tile_at(*self.document["center"][:2], zoom))
            self.assertTrue(
                1500 < heights.min() <= heights.max() < 2800, (zoom, heights.min(), heights.max())
            )
        self.assert_problem(self.server.ask("/v1/scenes/bare/terrain/1/2/0.png"), 404, "no such tile")
        self.assert_problem(
            self.server.ask("/v1/scenes/bare/terrain/1/0/0.png?pitch=3"), 400, "unknown", "pitch"
        )

    def open_example(self):
        page = (ROOT / "docs/examples/map3d.html").read_text()
        library = re.findall(r"maplibre-gl@[\d.]+", page)[0]
        (self.workspace.folder / library).symlink_to(ROOT / "build" / library)  # scripts/test fetches it.
        (self.workspace.folder / "map3d.html").write_text(page.replace("https://unpkg.com/", ""))
        pages = self.enterContext(
            ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=self.workspace.folder))
        )
        threading.Thread(target=pages.serve_forever).start()
        self.addCleanup(pages.shutdown)
        options = webdriver.ChromeOptions()
        for flag in [*FLAGS, "--enable-unsafe-swiftshader", "--window-size=400,400"]:
            options.add_argument(flag)
        browser = self.enterContext(
            webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
        )
        query = f"scene=bare&server=http://127.0.0.1:{self.server.port}"
        browser.get(f"http://127.0.0.1:{pages.server_port}/map3d.html?{query}")
        return browser

    def test_maplibre_drapes_the_picture_over_the_terrain(self):
        browser = self.open_example()
        until(lambda: browser.execute_script("return window.map.loaded?.() && map.areTilesLoaded()"))
        longitude, latitude, _ = self.document["center"]
        for east in [0, 0.002]:
            drawn = browser.execute_script(
                "return map.queryTerrainElevation(arguments[0])", [longitude + east, latitude]
            )
            self.assertAlmostEqual(drawn, self.elevation(longitude + east, latitude), delta=3)

        def shows_the_meadow():
            screen = rgba(browser.get_screenshot_as_png())
            red, green, blue, _ = np.median(screen[screen.shape[0] // 2], axis=0)
            return green > blue + 15 and red < 200

        until(shows_the_meadow)
