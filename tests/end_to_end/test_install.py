"""What `cmake --install` leaves, used after it has been moved, and with no checkout."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from scripts.lib.server import PATIENCE_SECONDS, PROGRAM

MAIN_JOB = Path(__file__).parents[1] / "deployment/main_job.sh"


class Installation(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        temporary = tempfile.TemporaryDirectory(prefix="verdure-test-")
        cls.addClassCleanup(temporary.cleanup)
        cls.folder = Path(temporary.name)
        cls.succeed("cmake", "--install", PROGRAM.parent, "--prefix", cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved")

    @classmethod
    def succeed(cls, *command: str | Path) -> None:
        environment = os.environ | {"XDG_CACHE_HOME": str(cls.folder / "cache")}
        result = subprocess.run(
            command, cwd=cls.folder, env=environment, capture_output=True, text=True, timeout=PATIENCE_SECONDS
        )
        assert result.returncode == 0, f"{command}: {result.stdout}{result.stderr}"

    def test_the_program_does_the_main_job(self) -> None:
        self.succeed(MAIN_JOB, self.prefix / "bin/verdure")
        self.assertTrue((self.folder / "trees.gpkg").exists())

    def test_the_library_example_draws_what_the_program_does(self) -> None:
        shutil.copytree(self.prefix / "share/doc/verdure/docs/examples/library", self.folder / "example")
        self.succeed("cmake", "-S", "example", "-B", "built", f"-DCMAKE_PREFIX_PATH={self.prefix}", "-GNinja")
        self.succeed("cmake", "--build", "built")
        self.succeed("built/portrait")
        flags = "render pine --width 128 --height 128 --quality draft -o same.png"
        self.succeed(self.prefix / "bin/verdure", *flags.split())
        self.assertEqual((self.folder / "pine.png").read_bytes(), (self.folder / "same.png").read_bytes())
