"""Loops of wind, as Pillow reads them."""

import io

import numpy as np
from PIL import Image, ImageSequence

from scripts.lib.server import Server
from tests.end_to_end.harness import Pixels, WorkspaceCase, rgba
from tests.end_to_end.test_file_kinds import panel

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

    def test_a_webp_moves_if_it_is_asked_to(self) -> None:
        self.succeed(f"{BIRCH} --frames 4 --fps 8 -o loop.webp")
        self.succeed(f"{BIRCH} --frames 4 --fps 8 -o loop.apng")
        animation = Image.open(io.BytesIO(self.workspace.read("loop.webp")))
        animation.load()
        self.assertEqual((animation.info["loop"], animation.info["duration"]), (0, 125))
        lossy, exact = (frames_of(self.workspace.read(f"loop.{kind}")) for kind in ["webp", "apng"])
        np.testing.assert_array_equal(np.array(lossy)[..., 3], np.array(exact)[..., 3])
        still = self.server.ask("/v1/species/fern/render.webp?width=16&height=16&quality=draft")
        self.assertEqual(len(frames_of(still.body)), 1)

    def test_an_orbit_goes_round_the_target_under_one_exposure(self) -> None:
        view = "/v1/scenes/hill/render.{}?heading={}&target=325300,5103600&distance=150"
        view += "&width=48&height=32&quality=draft"
        frames = frames_of(self.server.ask(view.format("apng", 10) + "&orbit=180&frames=2").body)
        stops = self.server.ask(view.format("json", 10)).json()["metered_stops"]
        for frame, heading in zip(frames, [10, 100], strict=True):
            still = self.server.ask(view.format("png", heading) + f"&metering=fixed&exposure={stops}")
            self.assertLess(np.abs(frame - rgba(still.body)).mean(), 0.05)
        answer = self.server.ask("/v1/scenes/hill/render.apng?eye=325300,5103600&orbit=90")
        self.assert_problem(answer, 400, "round a target", "orbit")

    def test_a_batch_goes_into_one_animation(self) -> None:
        lines = self.workspace.folder / "lines.jsonl"
        lines.write_text('{"heading": 0}\n{"heading": 0}\n{"heading": 90, "t": 0}\n')
        self.succeed(f"{BIRCH} --metering fixed --batch lines.jsonl --fps 4 -o film.apng")
        frames = frames_of(self.workspace.read("film.apng"))
        for frame, flags in zip(frames, ["", "--t 0.25", "--heading 90"], strict=True):
            self.succeed(f"{BIRCH} --metering fixed {flags} -o still.png")
            np.testing.assert_array_equal(frame, rgba(self.workspace.read("still.png")))
        lines.write_text('{}\n{"width": 50}\n')
        self.assert_refused(f"{BIRCH} --batch lines.jsonl -o film.webp", "line 2", "96 by 96")

    def test_a_sheet_shows_plants_at_a_common_scale(self) -> None:
        for name, metres in [("low", 2), ("tall", 8)]:
            (self.workspace.folder / f"{name}.obj").write_text(panel(metres))
        self.succeed("render low.obj tall.obj --width 200 --height 200 --background transparent "
                     "--exposure -9 --contact-sheet sheet.png --common-scale")
        dark = rgba(self.workspace.read("sheet.png"))[:214, :, 1] < 200
        low, tall = (np.flatnonzero(half.any(1)) for half in np.array_split(dark, 2, axis=1))
        self.assertAlmostEqual(len(tall) / len(low), 4, delta=0.2)
        self.assertAlmostEqual(low.max(), tall.max(), delta=1)
        self.assert_refused("render hill.json --variant 1 -o x.png", "variant", "portrait")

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
