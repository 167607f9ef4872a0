"""Views at the ends of their ranges: thick fog, eyes on the ground, sections, thumbnails and bare models."""

import io
import json

import numpy as np
from PIL import Image

from tests.end_to_end.harness import WorkspaceCase, rgba

SKY, GROUND = 0, 1
MODEL = """mtllib {name}.mtl
v -0.2 0 0\nv 0.2 0 0\nv 0.2 2 0\nv -0.2 2 0\nv -2 2 0\nv 2 2 0\nv 2 5 0\nv -2 5 0
vt 0.1 0.1\nvt 0.4 0.1\nvt 0.4 0.9\nvt 0.1 0.9\nvt 0.6 0.1\nvt 0.9 0.1\nvt 0.9 0.9\nvt 0.6 0.9
usemtl wood\nf 1/1 2/2 3/3 4/4\nusemtl leaf\nf 5/5 6/6 7/7 8/8
"""


class OddViews(WorkspaceCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        hills = {"noise": {"low_m": 400, "high_m": 500, "wavelength_m": 900}}
        treeless = {"cover": {"fraction": 0}, "species": ["spruce"]}
        bare = dict(size_m=2000, location=[11, 47], elevation=hills, grass=[], forest=treeless)
        cls.workspace.write_scene("bare.json", **bare)
        cls.workspace.write_scene("foggy.json", **bare, defaults={"fog_top": 600})
        planet = dict(surface="sphere", elevation={"continents": {"sea_share": 0.6}}, forest=treeless)
        cls.workspace.write_scene("globe.json", **planet)
        cls.server = cls.serve("bare.json foggy.json globe.json")

    def picture(self, subject, query, route="render.png", size="width=48&height=48&"):
        answer = self.server.ask(f"/v1/{subject}/{route}?{size}quality=draft&{query}")
        self.assertEqual(answer.status, 200, answer.body[:300])
        return answer.body

    def colours(self, *arguments):
        return rgba(self.picture(*arguments))

    def classes(self, query):
        return np.asarray(Image.open(io.BytesIO(self.picture("scenes/bare", f"layer=class&{query}"))))

    def test_a_low_visibility_is_white_fog(self):
        for camera in "eye=0,0&fov=10&pitch=8", "target=0,0&pitch=-90&projection=orthographic&span=50":
            for kilometres in 0.01, 0.05, 0.1, 0.4:
                with self.subTest(camera=camera, kilometres=kilometres):
                    query = f"{camera}&time=12:00&visibility={kilometres}"
                    colour = self.colours("scenes/bare", query)[:12, :, :3].mean(axis=(0, 1))
                    self.assertGreater(colour.min(), 170)
                    self.assertLess(np.ptp(colour), 15)

    def test_none_takes_away_what_a_scene_sets(self):
        clear = self.colours("scenes/bare", "eye=0,0")
        self.assertGreater(np.abs(self.colours("scenes/foggy", "eye=0,0") - clear).mean(), 10)
        np.testing.assert_array_equal(self.colours("scenes/foggy", "eye=0,0&fog_top=none"), clear)
        self.assert_problem(self.server.ask("/v1/scenes/bare/render.png?eye=none"), 400, "x,y", "eye")

    def test_fog_under_the_sea_does_not_show_on_a_planet(self):
        for route, size in ("tiles/0/0/0.png", ""), ("render.png", "width=48&height=48&"):
            clear, low, high = (
                self.colours("scenes/globe", f"fog_top={top}", route, size) for top in ("none", -500, 2000)
            )
            self.assertLess((np.abs(low - clear).max(axis=2) > 20).mean(), 0.001)
            self.assertGreater(np.abs(high - clear).mean(), 10)

    def test_an_eye_on_the_ground_does_not_see_through_it(self):
        for place in "0,0", "310,-120", "-470,55":
            for height, view in (0, "pitch=-45"), (0.02, "pitch=-90"), (0, "pitch=-90&fov=120&roll=30"):
                with self.subTest(place=place, height=height, view=view):
                    self.assertEqual(set(self.classes(f"eye={place},{height}&{view}").flat), {GROUND})

    def test_a_level_orthographic_camera_shows_earth_under_the_ground(self):
        for camera in "eye=0,0,2", "target=0,0&pitch=0":
            query = f"{camera}&projection=orthographic&span=300"
            classes = self.classes(query)
            self.assertEqual(set(classes[0]), {SKY})
            self.assertTrue((np.diff((classes != SKY).astype(int), axis=0) >= 0).all(), "sky under ground")
            red, green, blue, alpha = self.colours("scenes/bare", query)[-1].T
            self.assertTrue((red > green).all() and (green > blue).all() and (alpha == 255).all())

    def test_hills_hide_the_land_behind_them_from_a_level_orthographic_camera(self):
        query = "eye=0,0,2&projection=orthographic&span=10"
        counters = json.loads(self.picture("scenes/bare", query, "render.json"))["counters"]
        self.assertGreater(counters["quads_below_horizon"], 0)
        self.assertEqual(counters["terrain_coarsenings"], 0)

    def test_a_span_adds_no_haze_to_a_portrait(self):
        def colour(lens):
            pixels = self.colours("species/spruce", f"background=transparent&projection=orthographic{lens}")
            return pixels[pixels[..., 3] == 255][:, :3].mean(axis=0)

        np.testing.assert_allclose(colour("&span=32"), colour(""), atol=10)

    def test_a_thumbnails_foot_is_as_light_as_its_trunk(self):
        size = "width=96&height=240&"
        pixels = self.colours("species/spruce", "background=transparent", "render.png", size)
        rows = [row[row[:, 3] == 255][:, :3].mean() for row in pixels if (row[:, 3] == 255).any()]
        self.assertGreater(rows[-2], 0.6 * max(rows[-12:]))

    def test_a_deciduous_model_is_bare_in_winter(self):
        atlas = np.full((64, 64, 4), (110, 80, 50, 255), np.uint8)
        atlas[:, 32:] = 60, 140, 40, 255
        atlas[:16, 32:, 3] = 0
        Image.fromarray(atlas).save(self.workspace.folder / "atlas.png")
        wood, cut_out, green = "Kd 0.3 0.2 0.1", "map_Kd atlas.png", "Kd 0.1 0.4 0.1"
        materials = dict(apart=(wood, cut_out), atlas=(cut_out, cut_out), solid=(wood, green))
        for name, (bark, leaf) in materials.items():
            (self.workspace.folder / f"{name}.obj").write_text(MODEL.format(name=name))
            (self.workspace.folder / f"{name}.mtl").write_text(f"newmtl wood\n{bark}\nnewmtl leaf\n{leaf}\n")
            species = {"version": 1, "model": f"{name}.obj", "leaves": {"deciduous": True}}
            (self.workspace.folder / f"{name}.json").write_text(json.dumps(species))
            shown = {}
            for season in "summer", "winter":
                flags = f"--season {season} --background transparent --width 64 --height 64 --quality draft"
                self.succeed(f"render {name}.json {flags} -o model.png")
                shown[season] = (rgba(self.workspace.read("model.png"))[..., 3] > 127).sum()
            self.assertTrue(10 < shown["winter"] < shown["summer"] / 4, (name, shown))
