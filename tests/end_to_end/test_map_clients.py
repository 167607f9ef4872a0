"""TileJSON and WMTS. test_viewer.py has Leaflet read the first."""

import json
import math
from urllib.request import urlopen
from xml.etree import ElementTree

import numpy as np
from osgeo import gdal

from tests.end_to_end.harness import SOUTH, WEST, WorkspaceCase, rgba
from tests.end_to_end.proxy import serve_behind_proxy
from tests.end_to_end.test_seeding import EQUATOR_METRES, mercator_of

QUERY = "quality=draft&t=2&time=2026-10-15T15:00%2B02:00&wind_speed=8"
CREDIT = 'Maps & <b>"Co"</b>'
ODD_PATH = "/v1/scenes/a%20%26%20%7Bb%7D"


def templates_in(capabilities):
    links = ElementTree.fromstring(capabilities).findall(".//{*}ResourceURL")
    return {link.get("format"): link.get("template") for link in links}


class MapClientTest(WorkspaceCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        hill = json.loads(cls.workspace.read("hill.json"))
        cls.workspace.write_scene("a & {b}.json", **hill | {"attribution": CREDIT})
        cls.workspace.write_scene("fiji.json", location=[180, -16.8], size_m=4000)
        cls.workspace.write_scene("polar.json", location=[20, 87], size_m=2000)
        cls.server = cls.serve(".")
        cls.base = f"http://127.0.0.1:{cls.server.port}"
        cls.public = serve_behind_proxy(cls, "hill.json --private --key k&y").url
        cls.scene = cls.server.ask("/v1/scenes/hill").json()

    def test_tilejson_describes_the_scene_and_keeps_the_query(self):
        document = self.server.ask(f"/v1/scenes/hill/tiles.json?{QUERY}&_=1").json()
        self.assertEqual((document["tilejson"], document["minzoom"], document["maxzoom"]), ("3.0.0", 0, 22))
        np.testing.assert_allclose(document["bounds"], self.scene["bounds_lonlat"])
        west, south, east, north = document["bounds"]
        self.assertEqual(document["center"], [(west + east) / 2, (south + north) / 2, 15])
        template = f"{self.base}/v1/scenes/hill/tiles/{{z}}/{{x}}/{{y}}"
        self.assertEqual(document["tiles"], [f"{template}.png?{QUERY}&revision={self.scene['revision']}"])

        [url] = self.server.ask("/v1/scenes/hill/tiles.json?format=webp&scale=2").json()["tiles"]
        tile = self.server.ask(url.format(z=3, x=0, y=0).removeprefix(self.base))
        self.assertEqual((tile.headers["Content-Type"], rgba(tile.body).shape), ("image/webp", (512, 512, 4)))

    def test_urls_are_the_public_ones_and_pass_the_key_on(self):
        def fetch(route):
            with urlopen(f"{self.public}/v1/scenes/hill/{route}?key=k%26y") as answer:
                return answer.read()

        urls = [*json.loads(fetch("tiles.json"))["tiles"], *templates_in(fetch("wmts.xml")).values()]
        self.assertEqual(len(urls), 4)
        for url in urls:
            self.assertRegex(url, f"^{self.public}/v1/scenes/hill/tiles/.*&key=k%26y$")

    def test_gdal_reads_the_wmts_through_a_proxy_in_the_right_place_and_light(self):
        address = f"WMTS:{self.public}/v1/scenes/hill/wmts.xml?{QUERY}&key=k%26y"
        gdal.SetConfigOption("GDAL_ENABLE_WMS_CACHE", "NO")
        gdal.SetConfigOption("GDAL_DEFAULT_WMS_CACHE_PATH", str(self.workspace.folder / ".gdal"))
        self.assertAlmostEqual(gdal.Open(address).GetGeoTransform()[1], EQUATOR_METRES / 2**30)
        dataset = gdal.OpenEx(address, open_options=["ZOOM_LEVEL=12"])
        self.assertEqual(dataset.GetSpatialRef().GetAuthorityCode(None), "3857")
        left, step, _, top, _, _ = dataset.GetGeoTransform()
        pixels = dataset.ReadAsArray().transpose(1, 2, 0)
        rows, columns = np.nonzero(pixels[..., 3] > 127)
        middle = (left + step * (columns.mean() + 0.5), top - step * (rows.mean() + 0.5))
        self.assertLess(math.dist(middle, mercator_of(WEST + 600, SOUTH + 600)), step)

        column, row = int(columns.mean()), int(rows.mean())
        x, across = divmod(round((left + EQUATOR_METRES / 2) / step) + column, 256)
        y, down = divmod(round((EQUATOR_METRES / 2 - top) / step) + row, 256)
        asked, usual = (
            rgba(self.server.ask(f"/v1/scenes/hill/tiles/12/{x}/{y}.png?{query}").body)[down, across].tolist()
            for query in (QUERY, "quality=draft")
        )
        self.assertEqual(pixels[row, column].tolist(), asked)
        self.assertNotEqual(asked, usual)

    def test_wmts_takes_what_a_gis_adds_to_its_url(self):
        plain = self.server.ask(f"/v1/scenes/hill/wmts.xml?{QUERY}").body
        added = "SERVICE=WMTS&REQUEST=GetCapabilities&version=1.0.0"
        self.assertEqual(self.server.ask(f"/v1/scenes/hill/wmts.xml?{QUERY}&{added}").body, plain)
        for media_type, template in templates_in(plain).items():
            url = template.format(TileMatrix=3, TileCol=0, TileRow=0)
            self.assertEqual(self.server.ask(url.removeprefix(self.base)).headers["Content-Type"], media_type)
        self.assertEqual(len(templates_in(plain)), 3)

    def test_names_stay_text(self):
        document = self.server.ask(f"{ODD_PATH}/tiles.json").json()
        self.assertEqual(document["attribution"], "Maps &amp; &#60;b&#62;&#34;Co&#34;&#60;/b&#62;")
        self.assertTrue(document["tiles"][0].startswith(f"{self.base}{ODD_PATH}/tiles/"))
        layer = ElementTree.fromstring(self.server.ask(f"{ODD_PATH}/wmts.xml").body).find(".//{*}Layer")
        self.assertEqual(layer.findtext("{*}Identifier"), "a & {b}")
        self.assertEqual(layer.findtext("{*}Abstract"), CREDIT)

    def test_bounds_across_the_date_line_take_in_all_longitudes(self):
        document = self.server.ask("/v1/scenes/fiji/tiles.json").json()
        self.assertEqual(document["bounds"][::2], [-180, 180])
        self.assertAlmostEqual(abs(document["center"][0]), 180, delta=0.02)

    def test_what_tiles_would_refuse_is_refused_at_once(self):
        for route in "tiles.json", "wmts.xml":
            path = f"/v1/scenes/hill/{route}"
            self.assert_problem(self.server.ask(f"{path}?pitch=-10"), 400, "does not apply to tiles", "pitch")
            self.assert_problem(self.server.ask(f"{path}?windspeed=3"), 400, "wind_speed", "windspeed")
            self.assert_problem(self.server.ask(f"/v1/scenes/nil/{route}"), 404, "nil")
            self.assert_problem(self.server.ask(f"/v1/scenes/polar/{route}"), 404, "nearer a pole")
        self.assert_problem(self.server.ask("/v1/scenes/hill/tiles.json?format=tif"), 400, "webp", "format")
        self.assert_problem(self.server.ask("/v1/scenes/hill/tiles.json?scale=3"), 400, "2", "scale")
