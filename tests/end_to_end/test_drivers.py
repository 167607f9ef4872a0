"""The pictures stay as they are, and a second driver draws them alike."""

import os
from pathlib import Path

import numpy as np

from tests.end_to_end.harness import WorkspaceCase, rgba

GOLDEN = Path(__file__).parents[1] / "golden"
# Zink runs OpenGL on Vulkan, here on the CPU. It takes the path of a GPU: core profile, streamed commands.
ZINK = {"GALLIUM_DRIVER": "zink", "LIBGL_ALWAYS_SOFTWARE": "1"}
SMALL = "--width 192 --height 108"


class Drivers(WorkspaceCase):
    def on_zink(self, arguments):
        result = self.workspace.run(arguments, XDG_RUNTIME_DIR=str(self.workspace.folder), **ZINK)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def assert_alike(self, first, second, levels, percent):
        difference = np.abs(rgba(first) - rgba(second)).max(axis=2)
        self.assertLessEqual(100 * (difference > levels).mean(), percent)

    def test_the_golden_pictures_have_not_changed(self):
        """After a change that is meant, look at the new pictures, and keep them with
        `build/verdure render tests/golden/scene.json --all-views --device cpu -o tests/golden/`."""
        self.succeed(f"render {GOLDEN / 'scene.json'} --all-views --device cpu -o drawn/")
        names = sorted(os.listdir(self.workspace.folder / "drawn"))
        self.assertEqual(names, sorted(path.name for path in GOLDEN.glob("*.png")))
        for name in names:
            with self.subTest(name):
                self.assert_alike(self.workspace.read(f"drawn/{name}"), (GOLDEN / name).read_bytes(), 6, 1)

    def test_zink_passes_the_doctor_and_draws_what_llvmpipe_does(self):
        self.assertIn("zink", self.on_zink("doctor --device cpu"))
        small = [f"{view} {SMALL}" for view in ("valley --view interior", "valley --view shore", "forest")]
        for view in [*small, "forest --width 1280 --height 96 --hfov 60"]:
            with self.subTest(view):
                self.succeed(f"render {view} --device cpu -o llvmpipe.png")
                self.on_zink(f"render {view} --device cpu -o zink.png")
                self.assert_alike(self.workspace.read("zink.png"), self.workspace.read("llvmpipe.png"), 6, 1)
