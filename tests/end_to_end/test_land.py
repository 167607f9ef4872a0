"""Land cover, water and grass maps, from the command line and the server."""

import json
import struct

from PIL import Image

from tests.end_to_end.harness import CRS, SOUTH, WEST, WorkspaceCase, hillside

LAKE = (WEST + 600, SOUTH + 600)


def lake_in_conifers(x: float, y: float) -> float:
    if abs(x - LAKE[0]) < 60 and abs(y - LAKE[1]) < 60:
        return 11
    return 42 if x < WEST + 900 else 77 if y < LAKE[1] else 78


class Land(WorkspaceCase):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.workspace.write_raster("classes.asc", lake_in_conifers)
        picture = Image.new("RGB", (64, 32), "white")
        picture.paste("black", (0, 0, 32, 32))
        picture.save(cls.workspace.folder / "map.tga")

    def test_classes_that_the_legend_lacks_are_listed(self) -> None:
        flags = f"--landcover classes.asc --legend nlcd --crs {CRS}"
        render = f"render {flags} --width 32 --height 32 --quality draft -o a.png"
        warning = "Warning: classes.asc.* lacks classes 77, 78, on 25%"
        for command in [f"init {flags} -o alone.json", "check alone.json", render]:
            with self.subTest(command):
                self.assertRegex(self.succeed(command).stderr, warning)
        self.assertIn("2 of the legend nlcd, 1% water", self.succeed("check alone.json").stdout)

    def test_a_lake_is_level_and_has_no_trees(self) -> None:
        self.succeed(f"init --dem dem.asc --landcover classes.asc --legend nlcd --crs {CRS} -o lake.json")
        server = self.serve("lake.json")
        x, y = LAKE
        west, east = (server.ask(f"/v1/scenes/lake/elevation?at={x + dx},{y}").json() for dx in (-30, 30))
        self.assertEqual(west, east)
        self.assertAlmostEqual(west["elevation"], hillside(x, y), delta=4)
        for centre, wooded in [(x, False), (x - 200, True)]:
            box = f"{centre - 30},{y - 30},{centre + 30},{y + 30}"
            rows = server.ask(f"/v1/scenes/lake/plants.csv?bbox={box}")
            self.assertEqual(len(rows.body.splitlines()) > 1, wooded)

    def test_a_water_level_is_kept_and_doubted_if_it_drowns_everything(self) -> None:
        self.assertNotIn("Warning", self.succeed("init --dem dem.asc --water-level 2100 -o wet.json").stderr)
        self.assertEqual(json.loads(self.workspace.read("wet.json"))["water"], {"level_m": 2100})
        self.assertIn("above all", self.succeed("init --dem dem.asc --water-level 3000 -o wet.json").stderr)

    def test_a_grass_map_alone_is_a_level_meadow_seen_from_low_down(self) -> None:
        said = self.succeed("init --grass-map map.tga --size 32 -o meadow.json").stderr
        self.assertIn("map.tga, 64 by 32 pixels of 0.5 m", said)
        scene = json.loads(self.workspace.read("meadow.json"))
        self.assertFalse({"forest", "elevation"} & scene.keys())
        self.assertEqual(scene["views"][scene["default_view"]]["eye"], [0, -8, 1.7])

    def test_bad_input_is_named(self) -> None:
        folder = self.workspace.folder
        whole = self.workspace.read("map.tga")
        (folder / "short.tga").write_bytes(whole[:3000])
        (folder / "huge.tga").write_bytes(whole[:12] + struct.pack("<HH", 60000, 60000) + whole[16:])
        (folder / "legend.csv").write_text("code,name\n11,Water\n")
        self.assert_refused("init --grass-map short.tga -o bad.json", "short.tga", "truncated")
        self.assert_refused("init --grass-map huge.tga -o bad.json", "huge.tga", "60000 by 60000")
        self.assert_refused("init --size 10 -o bad.json", "--grass-map")
        self.assert_refused("init --water-level high -o bad.json", "water-level")
        classes = "init -o bad.json --landcover classes.asc"
        self.assert_refused(classes, "--legend", "worldcover")
        self.assert_refused(f"{classes} --legend nlcb", "did you mean 'nlcd'")
        self.assert_refused(f"{classes} --legend legend.csv", "legend.csv", "not valid JSON")
        self.assertFalse((folder / "bad.json").exists())
