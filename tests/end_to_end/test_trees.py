"""Tree lists in, pictures and exports out."""

import csv
import io
import json

import numpy as np

from tests.end_to_end.harness import CRS, WorkspaceCase, rgba

LIST = """Plot 4
Nr;Species;Easting;Northing;Height;D;Status
=1+1;Quercus robur;325500,5;5103500;18;40;live
007;=cmd;325530;5103500;NA;30;live
3;Picea;325500;5103530;20;35;dead
4;Picea;325530;5103530;16;25;fallen
"""
FLAGS = f"--dem dem.asc --crs {CRS}"
SAME = "species status height_m crown_diameter_m dbh_cm variant yaw_deg lean_east traits".split()


class TreeLists(WorkspaceCase):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        (cls.workspace.folder / "list.csv").write_text(LIST)
        cls.succeed(f"init {FLAGS} --trees list.csv --column dbh=D:cm --column id=Nr -o plot.json")

    def rows(self, scene: str, flags: str = "") -> list[dict[str, str]]:
        self.succeed(f"export {scene} {flags} -o rows.csv")
        rows = csv.DictReader(io.StringIO(self.workspace.read("rows.csv").decode()))
        return sorted(rows, key=lambda row: int(row["traits"]))

    def test_init_says_what_it_found(self) -> None:
        (self.workspace.folder / "scenes").mkdir()
        told = self.succeed(f"init {FLAGS} --trees list.csv --column dbh=D:cm -o scenes/told.json").stderr
        for words in ("4 trees", "x=Easting", "oak: Quercus robur", "heights are in m", "known for =cmd"):
            self.assertIn(words, told)
        self.assertEqual(json.loads(self.workspace.read("scenes/told.json"))["trees"]["file"], "../list.csv")

    def test_bad_flags_are_refused(self) -> None:
        self.assert_refused("init --trees list.csv --column heigth=H -o x.json", "did you mean 'height'")
        self.assert_refused("init --trees list.csv --column per_hectare=D -o x.json", "--stands")
        self.assert_refused("init --canopy-height cover.asc --canopy-unit yd -o x.json", "dm")
        self.assert_refused("export plot.json -o x.xls", ".gpkg")

    def test_an_export_reads_back_as_the_same_trees(self) -> None:
        cases = [("plot.json", ""), ("hill.json", "--bbox 325100,5103100,325160,5103160")]
        for scene, box in [*cases, ("forest", "--bbox 10,20,70,60")]:
            original = self.rows(scene, box)
            self.assertGreater(len(original), 3)
            for extension in ("csv", "gpkg") if scene == "forest" else ("csv", "geojson", "gpkg"):
                with self.subTest(f"{scene} as {extension}"):
                    self.succeed(f"export {scene} {box} -o out.{extension}")
                    self.succeed(f"init --trees out.{extension} -o again.json")
                    again = self.rows("again.json", "" if scene == "forest" else f"--crs {CRS}")
                    self.assert_same_trees(original, again)

    def assert_same_trees(self, original: list[dict[str, str]], again: list[dict[str, str]]) -> None:
        self.assertEqual(len(again), len(original))
        for before, after in zip(original, again):
            self.assertEqual([after[field] for field in SAME], [before[field] for field in SAME])
            self.assertEqual(after["source_id"], before["source_id"] or before["id"])
            self.assertEqual(after["source_species"], before["source_species"] or before["species"])
            for axis in "xy":
                self.assertAlmostEqual(float(after[axis]), float(before[axis]), delta=0.0011)

    def test_text_stays_text(self) -> None:
        self.assertLessEqual({"'=1+1", "007"}, {row["source_id"] for row in self.rows("plot.json")})
        answer = self.serve("plot.json").ask("/v1/scenes/plot/plants.geojson")
        self.assertEqual(answer.headers["Content-Type"], "application/geo+json")
        ids = {feature["properties"]["source_id"] for feature in answer.json()["features"]}
        self.assertEqual(ids, {"=1+1", "007", "3", "4"})

    def test_a_crown_is_drawn_at_its_place_and_size(self) -> None:
        (self.workspace.folder / "one.csv").write_text("species,x,y,height,crown\npine,325510,5103505,15,8\n")
        self.succeed(f"init {FLAGS} --trees one.csv -o one.json")
        view = "--target 325500,5103500 --pitch -90 --projection orthographic --span 40"
        self.succeed(f"render one.json {view} --width 160 --height 160 --layer instance -o one.png")
        rows, columns = np.nonzero(rgba(self.workspace.read("one.png"))[..., :3].any(axis=2))
        self.assertAlmostEqual(columns.mean() / 4 - 20, 10, delta=1)
        self.assertAlmostEqual(20 - rows.mean() / 4, 5, delta=1)
        self.assertAlmostEqual(len(rows) / 16 / (0.75 * np.pi * 4**2), 1, delta=0.25)
