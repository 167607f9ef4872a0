"""Many pictures in one run, compare, bake and the help."""

import io
import json
import re

import numpy as np
from PIL import Image

from tests.end_to_end.harness import WorkspaceCase, rgba

SMALL = "--width 96 --height 48 --quality draft"
VIEWS = {"up": {"eye": [0, 0], "pitch": 60}, "../down": {"eye": [0, 0, 50], "pitch": -80}}
BARE = {"size_m": 200, "grass": [], "scenery": False, "defaults": {"quality": "draft"}}


class ManyPictures(WorkspaceCase):
    def names_in(self, folder: str) -> list[str]:
        return sorted(path.name for path in (self.workspace.folder / folder).iterdir())

    def test_each_view_gets_a_file_and_a_cell_of_the_sheet(self) -> None:
        self.workspace.write_scene("two.json", **BARE, views=VIEWS)
        self.workspace.write_scene("two.edits.json", next_id=1, edits=[])
        self.workspace.write_scene("none.json", **BARE)
        result = self.succeed(
            f"render two.edits.json two.json none.json --all-views {SMALL} -o all/ --contact-sheet sheet.png"
        )
        self.assertIn("3/3 pictures", result.stderr)
        names = ["two-.._down.png", "two-up.png", "none.png"]
        self.assertEqual(self.names_in("all"), sorted(names))

        sheet = rgba(self.workspace.read("sheet.png"))
        for name, (x, y) in zip(names, [(12, 12), (120, 12), (12, 96)]):
            np.testing.assert_array_equal(sheet[y:, x:][:48, :96], rgba(self.workspace.read(f"all/{name}")))
            caption = sheet[y:, x:][48:72, :96, :3]
            self.assertGreater((caption.max(axis=2) < 60).sum(), 30, name)

        self.succeed(f"render two.json --view up {SMALL} -o alone.png")
        self.assertEqual(self.workspace.read("alone.png"), self.workspace.read("all/two-up.png"))

    def test_a_broken_input_fails_the_run_but_not_the_others(self) -> None:
        self.workspace.write_scene("good.json", **BARE)
        self.workspace.write_scene("bad.json", size_m=-1)
        self.assert_refused(
            f"render bad.json good.json good.json {SMALL} -o some/",
            "Skipped bad.json", "size_m", "two pictures have this one name", "2 of 3 inputs",
        )
        self.assertEqual(self.names_in("some"), ["good.png"])

    def test_bad_usage_is_refused(self) -> None:
        self.assert_refused("render hill.json", "say where the pictures go")
        self.assert_refused("render hill.json --all-views -o one.png", "need a folder")
        self.assert_refused("render hill.json --all-views --view a -o no/", "only one of")
        self.assert_refused("render hill.json --contact-sheet sheet.tif", "must end with")
        self.assert_refused("render hill.json --layer depth --contact-sheet no.png", "only labels")
        self.assert_refused("render hill.json -o no.png --contact-sheet no.png", "this one name")

    def test_a_png_can_be_drawn_again_from_what_it_records(self) -> None:
        self.workspace.write_scene("plain.json", **BARE)
        self.succeed(f"render plain.json --eye 5,5,20 --pitch=-20 --time 17:30 {SMALL} -o first.png")
        record = Image.open(io.BytesIO(self.workspace.read("first.png"))).info
        self.assertEqual(
            json.loads(record["Request"]),
            dict(eye=[5, 5, 20], pitch=-20, time="17:30", width=96, height=48, quality="draft"),
        )
        self.assertEqual(record["Software"].lower(), self.succeed("--version").stdout.strip())
        (self.workspace.folder / "again.jsonl").write_text(record["Request"])
        self.succeed("render plain.json --batch again.jsonl -o again/")
        self.assertEqual(self.workspace.read("again/plain-000001.png"), self.workspace.read("first.png"))

    def test_a_render_finds_what_bake_made(self) -> None:
        cone = "v 0 6 0\nv -1 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\nf 1 4 2\n"
        (self.workspace.folder / "cone.obj").write_text(cone)
        self.assertRegex(self.succeed("bake cone.obj").stderr, r"Added [1-9]\d* bakes")
        bakes = self.names_in(".cache/verdure/bakes")
        self.assertIn("Added 0 bakes", self.succeed("bake cone.obj").stderr)
        self.succeed(f"render cone.obj {SMALL} --background transparent -o cone.png")
        self.assertEqual(self.names_in(".cache/verdure/bakes"), bakes)
        blocked = self.workspace.run("bake cone.obj", XDG_CACHE_HOME=str(self.workspace.folder / "cone.obj"))
        self.assertEqual(blocked.returncode, 1)
        self.assertIn("cannot write bakes", blocked.stderr)

    def test_every_command_has_examples_that_use_its_own_flags(self) -> None:
        listing = self.succeed("--help").stdout.split("Subcommands:")[1].split("Examples:")[0]
        commands = re.findall(r"^  (\w+)", listing, re.MULTILINE)
        self.assertIn("compare", commands)
        for command in commands:
            usage, examples = self.succeed(f"{command} --help").stdout.split("Examples:")
            self.assertIn(f"verdure {command}", examples)
            self.assertLessEqual(set(re.findall(r"--[\w-]+", examples)), set(re.findall(r"--[\w-]+", usage)))


class Compare(WorkspaceCase):
    def write(self, name: str, pixels: np.ndarray) -> None:
        Image.fromarray(pixels).save(self.workspace.folder / name)

    def verdict(self, arguments: str) -> int:
        return self.workspace.run(f"compare {arguments}").returncode

    def test_the_tolerance_and_the_share_of_pixels_decide(self) -> None:
        pixels = np.full((10, 20, 3), 100, np.uint8)
        self.write("a.png", pixels)
        pixels[0, 0, 0] += 3
        pixels[4, 7, 2] -= 9
        self.write("b.tif", pixels)
        result = self.workspace.run("compare a.png b.tif --diff difference.png")
        self.assertEqual(result.returncode, 3)
        self.assertIn("1 of 200 pixels (0.5%) are more than 3 apart", result.stdout)
        self.assertIn("the largest difference is 9", result.stdout)
        red = (rgba(self.workspace.read("difference.png")) == [255, 0, 0, 255]).all(axis=2)
        self.assertEqual(np.argwhere(red).tolist(), [[4, 7]])
        codes = {"--tolerance 9": 0, "--tolerance 8": 3, "--max-percent 0.5": 0, "--max-percent 0.4": 3}
        for flags, code in codes.items():
            self.assertEqual(self.verdict(f"a.png b.tif {flags}"), code, flags)

    def test_hidden_colours_do_not_count_but_opacity_and_size_do(self) -> None:
        for name, colour in {"red": (255, 0, 0, 0), "blue": (0, 0, 255, 0), "black": (0, 0, 0, 255)}.items():
            self.write(f"{name}.png", np.full((4, 4, 4), colour, np.uint8))
        self.write("wide.png", np.zeros((4, 5, 4), np.uint8))
        verdicts = [self.verdict(f"red.png {name}.png") for name in ["blue", "black", "wide"]]
        self.assertEqual(verdicts, [0, 3, 3])

    def test_depths_are_compared_in_metres_and_sky_only_matches_sky(self) -> None:
        for name, depths in {"near": [np.nan, 10], "far": [np.nan, 10.5], "hill": [900, 10]}.items():
            self.write(f"{name}.tif", np.array([depths], np.float32))
        self.assertEqual(self.verdict("near.tif near.tif"), 0)
        self.assertEqual(self.verdict("near.tif far.tif"), 3)
        self.assertEqual(self.verdict("near.tif far.tif --tolerance 0.5"), 0)
        self.assertEqual(self.verdict("near.tif hill.tif --tolerance 1000"), 3)

    def test_what_cannot_be_compared_is_refused(self) -> None:
        noise = np.random.default_rng(1).integers(0, 255, (64, 64, 3), np.uint8)
        for name in ["whole.png", "whole.jpg"]:
            self.write(name, noise)
            (self.workspace.folder / f"cut-{name}").write_bytes(self.workspace.read(name)[:1500])
            self.assert_refused(f"compare {name} cut-{name}", f"cut-{name}", "truncated")
        frames = [Image.fromarray(noise), Image.fromarray(~noise)]
        frames[0].save(self.workspace.folder / "loop.png", save_all=True, append_images=frames[1:])
        self.assert_refused("compare whole.png loop.png", "animation")
        self.assert_refused("compare whole.png missing.png", "missing.png")
        self.assert_refused("compare whole.png hill.json", "hill.json")
        self.assert_refused("compare whole.png whole.jpg --tolerance=-1", "--tolerance")
        self.assert_refused("compare whole.png whole.jpg --diff whole.jpg", "overwrite")
