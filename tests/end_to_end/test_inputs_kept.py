"""No output replaces a file that its run reads."""

import json
import os
import zipfile

import numpy as np
from osgeo import gdal
from PIL import Image

from tests.end_to_end.harness import CRS, SOUTH, WEST, WorkspaceCase

TINY = "--width 8 --height 8 --quality draft"
TREES = "id,x,y,species,height\n1,0,0,pine,20\n2,9,4,pine,18\n"
CARD = """mtllib {0}.mtl
v -1 0 0\nv 1 0 0\nv 0 4 0
vt 0 0\nvt 1 0\nvt 0 1
usemtl leaf
f 1/1 2/2 3/3
"""

gdal.UseExceptions()


class InputsAreKept(WorkspaceCase):
    def path(self, name: str) -> str:
        (self.workspace.folder / name).parent.mkdir(parents=True, exist_ok=True)
        return str(self.workspace.folder / name)

    def write(self, name: str, text: str) -> None:
        with open(self.path(name), "w") as file:
            file.write(text)

    def write_dem(self, name: str, **options) -> None:
        gdal.Translate(self.path(name), self.path("dem.asc"), outputSRS=CRS, **options)

    def write_model(self, name: str, texture: str) -> None:
        self.write(f"models/{name}.obj", CARD.format(name))
        self.write(f"models/{name}.mtl", f"newmtl leaf\nmap_Kd {texture}\n")
        Image.fromarray(np.full((4, 4, 3), 90, np.uint8)).save(self.path(f"models/{texture}"))

    def files(self) -> dict[str, bytes]:
        found = (path for path in self.workspace.folder.rglob("*") if ".cache" not in path.parts)
        return {str(path): path.read_bytes() for path in found if path.is_file()}

    def assert_all_kept(self, *commands: str, words: str = "would overwrite the input") -> None:
        for command in commands:
            before = self.files()
            self.assert_refused(command, words)
            self.assertEqual(self.files(), before, command)

    def test_a_raster_under_any_name(self) -> None:
        self.write_dem("ground.tif")
        os.symlink("ground.tif", self.path("link.tif"))
        os.link(self.path("ground.tif"), self.path("twin.tif"))
        os.symlink(".", self.path("here"))
        self.addCleanup(os.unlink, self.path("here"))
        gdal.BuildVRT(self.path("inner.vrt"), [self.path("ground.tif")])
        gdal.BuildVRT(self.path("outer.vrt"), [self.path("inner.vrt")])
        with zipfile.ZipFile(self.path("packed.zip"), "w") as archive:
            archive.write(self.path("ground.tif"), "ground.tif")
        depth = f"--layer depth {TINY}"
        self.assert_all_kept(
            f"render --dem ground.tif {depth} -o ./",
            f"render --dem ground.tif {depth} -o link.tif",
            f"render --dem link.tif {depth} -o here/ground.tif",
            f"render --dem ground.tif {depth} -o twin.tif",
            f"render --dem outer.vrt {depth} -o ground.tif",
            f"render --dem /vsizip/packed.zip/ground.tif {TINY} -o packed.zip",
            f"render --dem /vsizip/{{packed.zip}}/ground.tif {TINY} -o packed.zip",
        )

    def test_a_folder_of_tiles(self) -> None:
        self.write_dem("parts/west.tif", srcWin=[0, 0, 20, 40])
        self.write_dem("parts/east.tif", srcWin=[20, 0, 20, 40])
        self.assert_all_kept(f"render --dem parts {TINY} -o parts/east.tif")
        self.assert_all_kept(f"render --dem parts {TINY} -o parts/view.png", words="would become a tile")
        for _ in range(2):
            self.succeed("init --dem parts -o parts/east.json")

    def test_the_files_of_a_broken_or_a_later_scene(self) -> None:
        self.write_dem("flat.tif")
        self.write_dem("squares/one.tif")
        self.workspace.write_scene("flat.json")
        self.workspace.write_scene("typo.json", elevation={"file": "flat.tif"}, tpyo=1)
        self.workspace.write_scene("tiled.json", elevation={"file": "squares"})
        self.assert_all_kept("render typo.json flat.json --layer depth -o ./")
        self.assert_all_kept("render flat.json tiled.json -o squares/", words="squares")

    def test_a_mistaken_scene_among_others_fails_the_run(self) -> None:
        self.write("misspelt.json", '{"elevaton": {}}')
        self.workspace.write_scene("classed.json", size_m=200, classes={})
        inputs = "hill.json misspelt.json classed.json"
        self.assert_refused(f"render {inputs} --width 16 --height 16 -o some/", "2 of 3")

    def test_tables(self) -> None:
        self.write("plot.csv", TREES)
        self.succeed("init --trees plot.csv -o plot.json")
        self.succeed(f"export hill.json --bbox {WEST},{SOUTH},{WEST + 60},{SOUTH + 60} -o inventory.gpkg")
        self.succeed("init --trees inventory.gpkg -o inventory.json")
        gdal.VectorTranslate(self.path("trees.json"), self.path("inventory.gpkg"), format="GeoJSON")
        ring = [[0, 0], [0, 1e-5], [1e-5, 0], [0, 0]]
        polygon = {"type": "Polygon", "coordinates": [[[x, 45 + y] for x, y in ring]]}
        self.write("felling.geojson", json.dumps(polygon))
        self.assert_all_kept(
            "export plot.json -o plot.csv",
            "export inventory.json -o inventory.gpkg",
            "export plot.json --edits felling.geojson --op clear -o felling.geojson",
            "init --trees trees.json -o trees.json",
            "init --trees trees.json -o trees.json --overwrite",
        )

    def test_the_files_that_say_what_to_draw(self) -> None:
        self.write("strokes.json", "[]")
        self.write("lines/hill-000001.json", "{}\n")
        self.assert_all_kept(
            f"render hill.json {TINY} -o hill.edits.json",
            f"render hill.json {TINY} --edits strokes.json -o strokes.json",
            f"render hill.json {TINY} --batch lines/hill-000001.json --format json --overwrite -o lines/",
        )

    def test_a_texture_even_of_a_later_input(self) -> None:
        self.write_model("pine", "pine.png")
        self.write_model("first", "bark.png")
        self.write_model("second", "first.png")
        self.assert_all_kept(
            f"render models/pine.obj {TINY} -o models/",
            f"render models/pine.obj {TINY} --contact-sheet models/pine.png",
            f"render models/pine.obj {TINY} --format png -o models/pine.mtl",
            f"render models/first.obj models/second.obj {TINY} -o models/",
        )
