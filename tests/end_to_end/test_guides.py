"""Runs the shell commands of each guide in docs/guides, and checks what they write.

The commands run as they are printed, with these exceptions:

- A block that follows a comment "Not run by the tests" is left out, since it needs Docker or a GPU.
- Pictures are small drafts, a set has two views, and only the first zoom of a range is seeded.
- A block that starts a server gets a free port, which replaces 8080 in the blocks after it.
- Places come from the mirror on the loopback address, and are only 11 km across.
"""

import csv
import json
import re
import shlex
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from osgeo import gdal
from PIL import Image

from scripts.lib.server import PATIENCE_SECONDS, PROGRAM, Server
from tests.end_to_end.harness import CRS, Pixels, rgba
from tests.end_to_end.mirror import Mirror, small_sources
from tests.end_to_end.rasters import RasterCase, metres_from_corner

DOCS = Path(__file__).parents[2] / "docs"
BLOCK = re.compile(r"(<!-- Not run by the tests: .+ -->\n)?```sh\n((?s:.*?))```")
WIDTH, HEIGHT = 128, 64
SHRINKING = {
    r" --(width|height) \d+": "",
    r"verdure (render|views)": rf"\g<0> --width {WIDTH} --height {HEIGHT} --quality draft",
    r"/render\.\w+\?": rf"\g<0>width={WIDTH}&height={HEIGHT}&quality=draft&",
    r"--count \d+": "--count 2",
    r"(--zoom \d+)-\d+": r"\1",
}


class Guides(RasterCase):
    """The method test_NAME runs NAME.md. Each has a folder of its own, and they share the bakes."""

    def setUp(self) -> None:
        self.name = self._testMethodName.removeprefix("test_").replace("_", "-")
        self.folder = self.workspace.folder / self.name
        self.folder.mkdir()
        self.environment = self.workspace.environment | {"no_proxy": "127.0.0.1"}
        self.server: Server | None = None

    def start_server(self, arguments: list[str]) -> None:
        self.server = Server(self.folder, arguments, self.environment)
        self.addCleanup(self.server.stop)

    def run_shell(self, script: str, code: int = 0) -> None:
        for pattern, smaller in SHRINKING.items():
            script = re.sub(pattern, smaller, script)
        if "localhost:8080" in script:
            script = script.replace("localhost:8080", f"127.0.0.1:{self.server.port}")
        program = f'verdure() {{ {shlex.quote(str(PROGRAM))} "$@"; }}\n'
        done = subprocess.run(["bash", "-ec", program + script], cwd=self.folder, env=self.environment,
                              capture_output=True, text=True, timeout=PATIENCE_SECONDS)
        self.assertEqual(done.returncode, code, done.stderr)

    def text(self) -> str:
        return (DOCS / f"guides/{self.name}.md").read_text()

    def follow_guide(self) -> None:
        """As for a reader, a server takes over its terminal, and the next commands get a new one."""
        script = ""
        for left_out, commands in BLOCK.findall(self.text()):
            if left_out:
                self.assertRegex(commands, "^docker ")
            elif commands.startswith("verdure serve"):
                self.run_shell(script)
                self.start_server(shlex.split(commands)[2:])
                script = ""
            else:
                script += commands
        self.run_shell(script)

    def document(self, name: str) -> Any:
        return json.loads((self.folder / name).read_text())

    def pixels(self, name: str) -> Pixels:
        return rgba((self.folder / name).read_bytes())

    def names_in(self, folder: str) -> list[str]:
        return sorted(path.name for path in (self.folder / folder).iterdir())

    def assert_different_pictures(self, *names: str) -> None:
        """Each shows something, and no two show the same."""
        pictures = [self.pixels(name) for name in names]
        for name, picture in zip(names, pictures):
            self.assertGreater(picture[..., 1].std(), 3, name)
        self.assertEqual(len({picture.tobytes() for picture in pictures}), len(names))

    def test_place(self) -> None:
        mirror = Mirror()
        self.addCleanup(mirror.stop)
        (self.folder / "sources.json").write_text(json.dumps(small_sources()))
        self.environment |= {"VERDURE_MIRROR": mirror.url, "VERDURE_SOURCES": "sources.json"}
        self.follow_guide()
        self.assert_different_pictures("alps.jpg", "autumn.jpg", "east.jpg")
        details = self.document("details.json")
        west, south, east, north = details["bounds_lonlat"]
        self.assertTrue(west < 11.2 < east and south < 47.4 < north)
        self.assertIn("Copernicus", details["attribution"])

    def test_plot(self) -> None:
        self.follow_guide()
        self.assert_different_pictures("plot.png", "map.png", "thinned.png")
        rows = csv.DictReader((self.folder / "left.csv").read_text().splitlines())
        heights = {float(row["dbh_cm"]): float(row["height_m"]) for row in rows}
        self.assertEqual(sorted(heights), [31, 38, 44])
        self.assertEqual(heights[38], 24.5)
        self.assertGreater(heights[44], 20)

    def test_harvest(self) -> None:
        # The guide's viewpoint is on open ground, and faces a wooded slope to its south-east.
        west, south = 324_600, 5_103_500
        east, north = metres_from_corner(40, 30)
        beyond = np.maximum(east - north + 600, 0)
        self.write_tiff("harvest/elevation.tif", 2000 + 0.2 * beyond, corner=(west, south))
        self.write_tiff("harvest/cover.tif", 60.0 * (beyond > 0), corner=(west, south))

        def write_features(name: str, features: list[tuple[Any, dict[str, Any]]]) -> None:
            listed = [{"type": "Feature", "geometry": shape, "properties": keys} for shape, keys in features]
            source = json.dumps({"type": "FeatureCollection", "features": listed})
            gdal.VectorTranslate(str(self.folder / name), source, dstSRS=CRS, reproject=False)

        def block(x: int, y: int) -> Any:
            corners = [(0, 0), (200, 0), (200, 200), (0, 200), (0, 0)]
            return {"type": "Polygon", "coordinates": [[(west + x + a, south + y + b) for a, b in corners]]}

        planting = {"op": "plant", "year": 2029, "species": "pine 70, birch 30", "per_hectare": 1200}
        write_features("blocks.gpkg", [(block(300, 700), {"op": "clear", "year": 2027}),
                                       (block(500, 500), {"op": "thin", "year": 2027, "keep": 0.4}),
                                       (block(300, 700), planting | {"height": 0.3})])
        line = [(west + 750, south + 100), (west + 780, south + 900)]
        write_features("road.shp", [({"type": "LineString", "coordinates": line}, {})])

        self.follow_guide()
        years = [f"years/storm-{year}.jpg" for year in (2027, 2032, 2042, 2067)]
        self.assert_different_pictures("today.jpg", *years, "around.jpg", "trial-2028.jpg", "trial-2047.jpg")
        altered = self.document("2027.json")["alteration"]
        self.assertGreater(altered["by_edit"]["1"], 0.5)
        self.assertAlmostEqual(sum(altered["by_edit"].values()), altered["percent"], delta=0.01)
        self.assertIn(1, self.pixels("opened.png")[..., 2])
        self.assertIn(b"GPano", (self.folder / "around.jpg").read_bytes())

    def test_training_set(self) -> None:
        self.follow_guide()
        pictures = []
        for part in ("train", "val"):
            coco = self.document(f"{part}/annotations.json")
            self.assertLessEqual({"birch", "pine"}, {category["name"] for category in coco["categories"]})
            self.assertEqual(len(coco["images"]), 2)
            self.assertGreater(len(coco["annotations"]), 2)
            boxes = "".join(file.read_text() for file in (self.folder / part / "labels").iterdir())
            self.assertEqual(len(boxes.splitlines()), len(coco["annotations"]))
            self.assertIn("val", yaml.safe_load((self.folder / part / "data.yaml").read_text()))
            pictures += [f"{part}/images/{name}" for name in self.names_in(f"{part}/images")]
        self.assert_different_pictures(*pictures)

    def test_thumbnails(self) -> None:
        github = yaml.safe_load((DOCS / "examples/github-actions.yml").read_text())["jobs"]["thumbnails"]
        commands = yaml.safe_load((DOCS / "examples/gitlab-ci.yml").read_text())["thumbnails"]["script"]
        self.assertEqual([step["run"] for step in github["steps"] if "run" in step], commands)
        draw, compare = commands
        self.assertIn(draw, self.text())
        self.run_shell(compare)  # The jobs pass while nothing is approved.

        self.follow_guide()
        self.assert_different_pictures("approved/grove-air.png", "approved/grove-above.png", "sheet.jpg")
        self.run_shell(compare)
        Image.new("RGB", (WIDTH, HEIGHT)).save(self.folder / "approved/grove-air.png")
        self.run_shell(compare, code=3)
        self.assertIn([255, 0, 0, 255], self.pixels("differences/grove-air.png").reshape(-1, 4).tolist())

    def test_web_map(self) -> None:
        self.follow_guide()
        self.assertIn("/v1/scenes/estate/tiles/{z}/{x}/{y}.png", self.document("tiles.json")["tiles"][0])
        self.assert_different_pictures("tile.png")
        np.testing.assert_array_equal(self.pixels("site/14/8565/5674.png"), self.pixels("tile.png"))
        fetched = re.search(r'fetch\("http://[^/]+(.+?)"', (self.folder / "map.html").read_text())[1]
        answer = self.server.ask(fetched, Origin="null")
        self.assertEqual((answer.status, answer.headers["Access-Control-Allow-Origin"]), (200, "*"))

    def test_gpu_server(self) -> None:
        self.start_server(["--device", "cpu"])
        self.follow_guide()
        self.assertIs(self.document("ready.json")["gpu"], False)
        self.assert_different_pictures("canopy.jpg")
        self.assertRegex((self.folder / "headers.txt").read_text(), r"Server-Timing: .*total;dur=")
        self.assertIn("verdure_queued_renders 0", (self.folder / "metrics.txt").read_text())

    def test_no_guide_is_missed(self) -> None:
        for guide in (DOCS / "guides").iterdir():
            self.assertTrue(hasattr(self, "test_" + guide.stem.replace("-", "_")), guide)
