"""What the commands say of species, models, and files of the wrong kind."""

import json
import re
from pathlib import Path
from typing import Any

from tests.end_to_end.harness import CRS, WorkspaceCase


def panel(height: float) -> str:
    corners = [(-0.2, 0), (0.2, 0), (0.2, 1), (-0.2, 1)]
    return "".join(f"v {x * height} {y * height} 0\n" for x, y in corners) + "f 1 2 3 4\n"


class FileKinds(WorkspaceCase):
    def write(self, name: str, text: str) -> None:
        (self.workspace.folder / name).write_text(text)

    def test_check_sums_up_species_and_models(self) -> None:
        self.workspace.write_scene("willow.json", extends="birch", bark={}, forest={"height_m": 14})
        self.write("bush.obj", panel(3))
        self.assertIn("14 m tall", self.succeed("check willow.json").stdout)
        self.assertIn("Picea abies", self.succeed("check spruce").stdout)
        self.assertRegex(self.succeed("check bush.obj").stdout, r"(?s)3 m tall.*triangles: 2")

    def test_a_species_file_gives_all_its_faults_at_once(self) -> None:
        faults = dict(barc={}, crown={"densty": 1, "raggedness": 9}, leaves={"shape": "lobd"}, seed=-1)
        self.workspace.write_scene("faulty.json", **faults)
        keys = ["barc", "crown.densty", "crown.raggedness", "leaves.shape", "seed", "forest.height_m"]
        self.assert_refused("check faulty.json", *(f"key '{key}'" for key in keys))

    def test_the_manual_gives_the_range_that_the_program_takes(self) -> None:
        manual = (Path(__file__).parents[2] / "docs/species.md").read_text()
        ranges = {}
        for keys, limits in re.findall(r"^\| (`.+?) \| (-?[\d.,]+ to [\d.,]+) \|", manual, re.MULTILINE):
            ranges |= {key: limits.replace(",", "") for key in re.findall(r"`(.+?)`", keys)}
        self.assertGreater(len(ranges), 45)
        species: dict[str, Any] = {}
        for key in ranges:
            section, _, name = key.rpartition(".")
            length = 3 if name.endswith(("colour", "tint")) else 2 if name.endswith("size_m") else 0
            value: object = [[-1e6] * 3] if name == "autumn_colours" else [-1e6] * length or -1e6
            (species.setdefault(section, {}) if section else species)[name] = value
        self.workspace.write_scene("beyond.json", extends="oak", **species)
        errors = self.workspace.run("check beyond.json").stderr
        said = re.findall(r"key '([\w.]+)[^']*': expected a number from (\S+ to \S+),", errors)
        self.assertEqual(dict(said), ranges)

    def test_init_says_which_model_it_scaled_and_refuses_a_tiny_one(self) -> None:
        self.write("big.obj", panel(850))
        self.write("tiny.obj", panel(0.08))
        data = f"--dem dem.asc --crs {CRS} -o models.json --species"
        self.assertRegex(self.succeed(f"init {data} big.obj").stderr, r"big is 850 .* centimetres.* 8\.5 m")
        self.assertIn(b'"big.obj:cm"', self.workspace.read("models.json"))
        self.write("big.obj", panel(90))
        checked = self.succeed("check models.json")
        self.assertRegex(checked.stdout + checked.stderr, r"big is 90 .* centimetres.* 0\.9 m")
        self.assert_refused(f"init {data} tiny.obj", "0.08 m", "height_m")

    def test_the_wrong_kind_of_file_is_named_with_the_command_for_it(self) -> None:
        self.write("plot.svs", "#FORMAT 2\n")
        self.write("trees.csv", "x,y,height\n0,0,10\n5,1,12\n")
        self.write("tree.fbx", "FBX")
        self.write("bush.obj", panel(3))
        self.write("codes.json", json.dumps({"version": 1, "classes": {}}))
        self.write("points.json", json.dumps({"type": "FeatureCollection", "features": []}))
        self.workspace.write_scene("elm.json", extends="oak")
        for arguments, *words in [
            ("render plot.svs -o a.png", "plot.svs is an SVS tree list", "render --trees plot.svs"),
            ("render plot.svs trees.csv -o out/", "--trees plot.svs", "--trees trees.csv"),
            ("render tree.fbx -o a.png", "tree.fbx is a model", "glTF"),
            ("check codes.json", "is a legend", "--legend codes.json"),
            ("check points.json", "--trees points.json"),
            ("serve dem.asc", "is a raster", "init --dem dem.asc"),
            ("bake trees.csv", "is a table"),
            ("tiles elm.json --zoom 3 -o out/", "is a species", "render elm.json"),
            ("export oak -o oak.csv", "is exported as .glb"),
            ("tiles bush.obj --zoom 3 -o out/", "is a plant model"),
            ("init --dem plot.svs -o a.json", "init --trees plot.svs"),
            ("init --trees dem.asc -o a.json", "init --dem dem.asc"),
            ("init --species hill.json -o a.json", "hill.json is a scene"),
        ]:
            self.assert_refused(arguments, *words)

    def test_a_broken_file_of_the_right_kind_keeps_its_own_message(self) -> None:
        self.write("broken.json", "{")
        self.write("broken.tif", "no raster")
        self.assert_refused("check broken.json", "not valid JSON")
        self.assertNotIn("To use it", self.workspace.run("init --dem broken.tif -o a.json").stderr)
