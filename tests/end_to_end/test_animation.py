"""Loops of wind, as Pillow reads them."""

import io

import numpy as np
from PIL import Image, ImageSequence

from scripts.lib.server import Server
from tests.end_to_end.harness import Pixels, WorkspaceCase, rgba

BIRCH = "render birch --width 96 --height 96 --quality draft --wind-speed 12 --background transparent"


def frames_of(animation: bytes) -> list[Pixels]:
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(animation)))
    return [np.asarray(frame.convert("RGBA")).astype(int) for frame in frames]


class Animation(WorkspaceCase):
    server: Server

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.server = cls.serve("hill.json")

    def test_a_loop_moves_and_closes_without_a_jump(self) -> None:
        self.succeed(f"{BIRCH} --frames 12 --fps 8 -o loop.apng")
        info = Image.open(io.BytesIO(self.workspace.read("loop.apng"))).info
        self.assertEqual((info["loop"], info["duration"]), (0, 125))
        frames = frames_of(self.workspace.read("loop.apng"))
        self.assertEqual(len(frames), 12)
        steps = [np.abs(frames[index] - frames[index - 1]).mean() for index in range(12)]
        self.assertGreater(min(steps), 0)
        self.assertLessEqual(steps[0], max(steps[1:]), "from the last frame to the first")

        self.succeed(f"{BIRCH} -o still.png")
        np.testing.assert_array_equal(frames[0], rgba(self.workspace.read("still.png")))

    def test_scenes_and_species_are_served_at_the_smaller_size(self) -> None:
        cases = [("scenes/hill", "height", (8, 640)), ("species/fern", "width", (360, 8))]
        for subject, size, shape in cases:
            answer = self.server.ask(f"/v1/{subject}/render.apng?frames=2&quality=draft&{size}=8")
            self.assertEqual(answer.headers["Content-Type"], "image/apng")
            self.assertEqual([frame.shape[:2] for frame in frames_of(answer.body)], [shape, shape])

    def test_the_limit_counts_all_frames(self) -> None:
        answer = self.server.ask("/v1/scenes/hill/render.apng?width=1280&height=720")
        self.assert_problem(answer, 400, "48 frames of 1280 by 720 are over the limit", "frames")

    def test_nothing_else_takes_frames(self) -> None:
        hill = "/v1/scenes/hill"
        self.assert_problem(self.server.ask(f"{hill}/render.png?frames=4"), 400, ".apng", "frames")
        self.assert_problem(self.server.ask(f"{hill}/render.apng?fps=0"), 400, "from 1 to 60", "fps")
        self.assert_problem(self.server.ask(f"{hill}/tiles/0/0/0.png?fps=4"), 400, "not animated", "fps")
        self.assert_problem(self.server.ask(f"{hill}/tiles/0/0/0.apng"), 404, "no such tile")
        self.assert_refused("render hill.json --fps 4 -o still.png", "fps", ".apng")
        self.workspace.write_scene("moving.json", defaults={"frames": 4})
        self.assert_refused("check moving.json", "moving.json", "defaults", "frames")
