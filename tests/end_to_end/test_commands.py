"""init, check, render and doctor."""

import json

import numpy as np

from tests.end_to_end.harness import CRS, WorkspaceCase, hillside, rgba, western_woods

SMALL = "--width 96 --height 64 --quality draft"

# A green cone, 6 m high, with y up as OBJ has it.
CONE = "v 0 6 0\nv -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nf 1 3 2\nf 1 4 3\nf 1 5 4\nf 1 2 5\n"


class SceneCommands(WorkspaceCase):
    def test_init_says_what_it_assumed_and_writes_paths_from_the_scene(self) -> None:
        (self.workspace.folder / "scenes").mkdir()
        self.workspace.write_raster("shares.asc", lambda x, y: western_woods(x, y) / 100)
        flags = "--dem dem.asc --cover shares.asc --location 147,-42 --seed 5"
        said = self.succeed(f"init {flags} -o scenes/a.json")
        scene = json.loads(self.workspace.read("scenes/a.json"))
        self.assertEqual(scene["elevation"], {"file": "../dem.asc", "z_unit": "m", "nodata": []})
        self.assertEqual(scene["forest"]["cover"], {"file": "../shares.asc", "unit": "fraction"})
        self.assertEqual(scene["seed"], 5)
        self.assertIn("-01-", scene["defaults"]["time"], "a southern summer")
        self.assertIn("--species chooses others", said.stderr)
        self.assertIn("30% on average", self.succeed("check scenes/a.json").stdout)

    def test_any_one_layer_is_enough(self) -> None:
        for flags, summary in [("--dem dem.asc", "noise"), ("--cover cover.asc", "level"), ("", "level")]:
            with self.subTest(flags):
                self.succeed(f"init {flags} -o one.json")
                self.assertIn(summary, self.succeed("check one.json").stdout)

    def test_named_species_grow_above_the_tree_line_of_the_climate(self) -> None:
        self.workspace.write_raster("high.asc", lambda x, y: hillside(x, y) + 1100)
        self.assertIn("bare; --species", self.succeed(f"init --dem high.asc --crs {CRS} -o high.json").stderr)
        self.succeed(f"init --dem high.asc --crs {CRS} --species pine -o high.json")
        self.succeed("export high.json -o high.csv")
        self.assertGreater(self.workspace.read("high.csv").count(b"pine"), 1000)

    def test_a_served_folder_may_hold_the_other_files_of_a_scene(self) -> None:
        folder = self.workspace.folder / "mixed"
        folder.mkdir()
        files = {"wood": {"version": 1, "forest": {"cover": {"fraction": 0.5}, "species": ["copper.json"]}},
                 "plain": {"version": 1},
                 "copper": {"version": 1, "extends": "beech"},
                 "tall": {"version": 1, "forest": {"height_m": 30}},
                 "legend": {"version": 1, "classes": [{"code": 1}]},
                 "codes": {"PSME": "douglas-fir"},
                 "felling": [{"op": "clear", "at": [0, 0], "radius": 9}]}
        for stem, content in files.items():
            (folder / f"{stem}.json").write_text(json.dumps(content))
        served = self.serve("mixed").ask("/v1/scenes").json()["scenes"]
        self.assertEqual([scene["id"] for scene in served], ["plain", "wood"])
        self.succeed(f"render mixed/copper.json {SMALL} -o copper.png")

    def test_check_sums_a_scene_up(self) -> None:
        summary = self.succeed("check hill.json").stdout
        for fact in ["1.2 by 1.2 km", f"325000,5103000 to 326200,5104200 in {CRS}", "2004 to 2296 m", "pine"]:
            self.assertIn(fact, summary)

    def test_bad_input_is_named_and_writes_nothing(self) -> None:
        self.workspace.write_scene("typo.json", forrest={})
        self.workspace.write_scene("moved.json", elevation={"file": "gone.tif"})
        self.assert_refused("check typo.json", "typo.json", "'forrest'", "did you mean 'forest'")
        self.assert_refused("check moved.json", "moved.json", "elevation.file", "gone.tif")
        self.assert_refused("check dem.asc", "dem.asc is a raster")
        self.assert_refused("serve typo.json", "typo.json")
        self.assert_refused("init --dem gone.tif -o bad.json", "gone.tif")
        self.assert_refused("init --dem dem.asc --species sprucee -o bad.json", "did you mean 'spruce'")
        self.assert_refused("init --dem dem.asc --location 46,-113 -o bad.json", "location", "latitude")
        self.assert_refused("init --dem dem.asc --crs EPSG:4326 -o bad.json", "dem.asc", "--crs")
        self.assert_refused("init --dem dem.asc -o dem.asc", "ends with .json")
        self.assertFalse((self.workspace.folder / "bad.json").exists())

    def test_bad_usage_gets_a_suggestion(self) -> None:
        self.assert_refused("", "Examples")
        self.assert_refused("rendr", "did you mean 'render'")
        self.assert_refused("render oak --wind_speed 3 -o x.png", "did you mean '--wind-speed'")
        self.assertIn("--focal-length", self.succeed("render --help").stdout)
        self.assertRegex(self.succeed("--version").stdout, r"^verdure \d+\.\d+\.\d+\n$")


class RenderCommand(WorkspaceCase):
    def test_the_extension_picks_the_format(self) -> None:
        for name, signature in [("a.png", b"PNG"), ("a.JPG", b"JFIF"), ("a.webp", b"WEBP")]:
            with self.subTest(name):
                self.assertIn("Drawing on device", self.succeed(f"render hill.json {SMALL} -o {name}").stderr)
                self.assertIn(signature, self.workspace.read(name)[:16])
                self.assertEqual(rgba(self.workspace.read(name)).shape, (64, 96, 4))

    def test_flags_place_the_camera(self) -> None:
        self.succeed(f"render hill.json {SMALL} --eye 325105,5103195,50 --heading 45 --pitch -10 -o a.json")
        camera = json.loads(self.workspace.read("a.json"))["camera"]
        np.testing.assert_allclose(camera["position"], [325105, 5103195, 2080.75], atol=0.02)
        np.testing.assert_allclose([camera["heading"], camera["pitch"]], [45, -10])

    def test_data_flags_draw_what_init_would_write(self) -> None:
        self.succeed(f"render hill.json {SMALL} -o scene.png")
        self.succeed(f"render --dem dem.asc --cover cover.asc --crs {CRS} --species pine {SMALL} -o data.png")
        self.assertEqual(self.workspace.read("data.png"), self.workspace.read("scene.png"))

    def test_species_and_models_get_framed_portraits_in_a_folder(self) -> None:
        (self.workspace.folder / "cone.obj").write_text(CONE)
        self.succeed(f"render pine cone.obj {SMALL} --background transparent -o thumbs/")
        for name in ["pine", "cone"]:
            with self.subTest(name):
                covered = rgba(self.workspace.read(f"thumbs/{name}.png"))[..., 3] > 0
                self.assertGreater(covered.any(axis=1).mean(), 0.7)
                self.assertFalse(covered[[0, -1]].any() or covered[:, [0, -1]].any())

    def test_bad_input_is_named_and_writes_nothing(self) -> None:
        self.assert_refused("render hill.json --pitch 100 -o bad.png", "pitch", "-90 to 90")
        self.assert_refused("render hill.json --target -113.26,46.06 -o bad.png", "crs=EPSG:4326")
        self.assert_refused("render vally -o bad.png", "did you mean 'valley'")
        self.assert_refused("render gone.glb -o bad.png", "gone.glb")
        self.assert_refused("render oak pine -o bad.png", "folder")
        self.assert_refused("render oak -o bad.gif", "unknown format")
        self.assert_refused("render oak -o absent/bad.png", "no such folder")
        self.assert_refused("render hill.json -o hill.json", "overwrite")
        self.assert_refused("render oak --device 99 -o bad.png", "no device '99'")
        self.assert_refused("render oak --device cpu --require-gpu -o bad.png", "no GPU works", code=1)
        self.assertEqual(list(self.workspace.folder.glob("bad*")), [])

    def test_doctor_draws_a_frame_and_says_where(self) -> None:
        self.assertRegex(self.succeed("doctor --device cpu").stdout, r"test frame on device \d+ \(CPU\)")
        self.assertEqual(self.workspace.run("doctor --device cpu", VERDURE_REQUIRE_GPU="1").returncode, 1)
