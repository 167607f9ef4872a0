"""Clumps of grass and flowers, exported as a table and read back as a layer."""

import csv

import numpy as np

from tests.end_to_end.harness import CRS, SOUTH, WEST, WorkspaceCase, rgba

X, Y = WEST + 900, SOUTH + 300
BOX = f"{X - 8},{Y - 8},{X + 8},{Y + 8}"
LAND = f"--dem dem.asc --cover cover.asc --crs {CRS} --species pine"


class Clumps(WorkspaceCase):
    def rows(self, scene: str, flags: str = "") -> list[dict[str, str]]:
        self.succeed(f"export {scene} --plants grass {flags} -o out.csv")
        rows = csv.DictReader(self.workspace.read("out.csv").decode().splitlines())
        return sorted(rows, key=lambda row: (row["layer"], row["traits"], row["x"]))

    def write(self, name: str, text: str) -> None:
        (self.workspace.folder / name).write_bytes(text.encode())

    def test_every_format_reads_back_as_the_same_clumps_whatever_the_seed(self) -> None:
        exported = self.rows("hill.json", f"--bbox {BOX}")
        self.assertGreater(len(exported), 1000)
        self.assertGreater(len({row["layer"] for row in exported}), 2)
        for name in ["clumps.csv", "clumps.geojson", "clumps.gpkg"]:
            with self.subTest(name):
                self.succeed(f"export hill.json --plants grass --bbox {BOX} -o {name}")
                self.succeed(f"init {LAND} --clumps {name} -o back.json")
                back = self.rows("back.json", "--seed 9")
                for column in ["layer", "rank", "traits"]:
                    self.assertEqual([row[column] for row in back], [row[column] for row in exported])
                places = [[[float(row[axis]) for axis in "xyz"] for row in rows] for rows in (back, exported)]
                np.testing.assert_allclose(places[0], places[1], rtol=0, atol=0.0011)  # The last decimal.

    def test_the_woods_round_a_plot_do_not_shade_its_table_of_grass(self) -> None:
        trees = "".join(f"{WEST + 4 * (n % 8)},{SOUTH + 4 * (n // 8)},pine,15\n" for n in range(64))
        self.write("plot.csv", "x,y,species,height\n" + trees)
        plot = {"crs": CRS, "elevation": {"file": "dem.asc"}, "trees": {"file": "plot.csv"}}
        self.workspace.write_scene("plot.json", **plot)
        self.workspace.write_scene("alone.json", scenery=False, **plot)
        rows = self.rows("plot.json", f"--bbox {BOX}")
        self.assertGreater(len(rows), 1000)
        self.assertEqual(rows, self.rows("alone.json", f"--bbox {BOX}"))

    def test_they_are_drawn_as_they_were(self) -> None:
        meadow = f"{LAND} --region alps"  # It has no scrub, which would move with the seed.
        self.succeed(f"init {meadow} -o meadow.json")
        self.succeed(f"export meadow.json --plants grass --bbox {BOX} -o drawn.csv")
        self.succeed(f"init {meadow} --clumps drawn.csv -o drawn.json")
        view = f"--eye {X},{Y},4 --pitch -90 --width 96 --height 96 --quality draft"
        pictures = []
        for scene in ["meadow.json", "drawn.json --seed 9", "meadow.json --seed 9"]:
            self.succeed(f"render {scene} {view} -o grass.png")
            pictures.append(rgba(self.workspace.read("grass.png")))
        same, other = (np.abs(picture - pictures[0]).mean() for picture in pictures[1:])
        self.assertLess(same, 0.25 * other)

    def test_a_list_of_ones_own_is_a_scene_and_takes_edits(self) -> None:
        lines = ["\ufeffPlanting plan", "Layer;X;Y", "Poppies;1,5;2", "", "grass;-1,5;-2", "grass;NA;", ""]
        self.write("own.csv", "\r\n".join(lines))
        self.assertIn("1 row (line 6) left out", self.succeed("init --clumps own.csv -o own.json").stderr)
        places = [(row["layer"], float(row["x"]), float(row["y"])) for row in self.rows("own.json")]
        self.assertEqual(places, [("grass", -1.5, -2), ("poppies", 1.5, 2)])
        self.write("mow.json", '[{"op": "clear", "at": [1.5, 2], "radius": 1, "plants": "grass"}]')
        self.assertEqual([row["layer"] for row in self.rows("own.json", "--edits mow.json")], ["grass"])

    def test_bad_lists_are_named(self) -> None:
        self.write("typo.csv", "layer,x,y\npopies,1,2\n")
        self.write("nowhere.csv", "layer,a,b\ngrass,1,2\n")
        self.write("swapped.csv", f"x,y\n{Y},{X}\n")
        self.write("heap.csv", "x,y\n" + "1,1\n" * 3000)
        self.assert_refused("init --clumps typo.csv -o bad.json", "line 2", "did you mean 'poppies'")
        self.assert_refused("init --clumps nowhere.csv -o bad.json", "nowhere.csv", "x and y")
        self.assert_refused(f"init {LAND} --clumps swapped.csv -o bad.json", "does not overlap", "swapped")
        self.assert_refused("init --clumps heap.csv -o bad.json", "clumps of one layer")
