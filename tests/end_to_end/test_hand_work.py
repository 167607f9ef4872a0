"""What people made by hand, in scene files and with the brush, outlives `init` and changes to the data."""

import csv
import io
import json
import shutil
from pathlib import Path

from tests.end_to_end.harness import CELL_METRES, CRS, SOUTH, WEST, WorkspaceCase

STORED = Path(__file__).parent / "stored/0.1.0"
FELLING = {"op": "clear", "at": [-3, -3], "radius": 1}
ADDED_ROW = "17,130,212,pine,20\n"


class HandWork(WorkspaceCase):
    def setUp(self) -> None:
        self.name = self.id().rpartition(".")[2]
        self.folder = self.workspace.folder / self.name
        self.folder.mkdir()
        shutil.copy(STORED / "plot.csv", self.folder)
        self.scene = f"{self.name}/plot.json"
        self.init = f"init --trees {self.name}/plot.csv -o {self.scene}"

    def append(self, name: str, text: str) -> None:
        with (self.folder / name).open("a") as file:
            file.write(text)

    def edit_by_hand(self, **members: object) -> bytes:
        path = self.folder / "plot.json"
        path.write_text(json.dumps(json.loads(path.read_text()) | members, indent=2) + "\n")
        return path.read_bytes()

    def copy_stored(self, *names: str) -> None:
        for name in names:
            shutil.copy(STORED / name, self.folder)

    def save(self, edit: object) -> None:
        server = self.serve(f"{self.scene} --token sesame")
        answer = server.ask("/v1/scenes/plot/edits", "POST", json.dumps(edit), Authorization="Bearer sesame")
        self.assertEqual(answer.status, 201, answer.body)
        server.stop()

    def trees(self, key: str = "source_id") -> dict[str, tuple[str, str]]:
        self.succeed(f"export {self.scene} -o {self.name}/out.csv")
        rows = csv.DictReader(io.StringIO((self.folder / "out.csv").read_text()))
        return {row[key]: (row["x"], row["y"]) for row in rows}

    def backups(self) -> set[bytes]:
        return {path.read_bytes() for path in self.folder.glob("*.bak*")}


class InitAgain(HandWork):
    def test_on_its_own_scene_it_needs_no_flag_and_keeps_one_backup(self) -> None:
        for seed in range(3):
            self.succeed(f"{self.init} --seed {seed}")
        self.assertEqual(json.loads(self.workspace.read(self.scene))["seed"], 2)
        self.assertEqual([json.loads(backup)["seed"] for backup in self.backups()], [1])

    def test_a_scene_edited_by_hand_takes_the_flag_and_is_never_lost(self) -> None:
        edited = []
        self.succeed(self.init)
        for name in ("Ada", "Grace"):
            edited.append(self.edit_by_hand(attribution=name))
            self.assert_refused(self.init, "by hand", "--overwrite")
            self.assertEqual(self.workspace.read(self.scene), edited[-1])
            self.succeed(f"{self.init} --overwrite")
            self.succeed(f"{self.init} --seed 5")
        self.assertLessEqual(set(edited), self.backups())
        self.append("plot.json", "// A comment is an edit too.\n")
        self.assert_refused(self.init, "by hand")

    def test_a_scene_of_0_1_0_is_replaced_but_kept_for_good(self) -> None:
        self.copy_stored("plot.json")
        edited = self.edit_by_hand(seed=9)
        for seed in range(3):
            self.succeed(f"{self.init} --seed {seed}")
        self.assertIn(edited, self.backups())

    def test_saved_edits_stay_with_their_place(self) -> None:
        self.copy_stored("plot.json", "plot.edits.json")
        before = self.trees()
        self.succeed(f"{self.init} --seed 3")
        self.append("plot.csv", ADDED_ROW)
        self.succeed(f"{self.init} --location 11,47")
        self.assertEqual(self.trees(), before | {"17": ("21.000", "3.000")})

    def test_saved_edits_of_another_place_are_set_aside(self) -> None:
        shutil.copy(STORED / "plot.csv", self.folder / "other.csv")
        for flags in (f"--dem dem.asc --crs {CRS}", f"--trees {self.name}/other.csv"):
            with self.subTest(flags):
                self.copy_stored("plot.json", "plot.edits.json")
                self.assertIn("plot.edits.json.bak", self.succeed(f"init {flags} -o {self.scene}").stderr)
                self.succeed(f"check {self.scene}")
                self.assertIn((STORED / "plot.edits.json").read_bytes(), self.backups())
        self.assertEqual(len(self.trees()), 16)


class EditsStayOnTheirTrees(HandWork):
    def test_those_of_a_deleted_scene_are_not_given_to_other_data(self) -> None:
        self.succeed(self.init)
        standing = len(self.trees())
        self.save(FELLING)
        (self.folder / "plot.json").unlink()
        self.assertIn("nothing says which data", self.succeed(self.init).stderr)
        self.assertEqual(len(self.trees()), standing)

    def test_those_in_degrees_are_set_aside_when_the_location_moves(self) -> None:
        self.succeed(f"{self.init} --location 0,45")
        self.save({"op": "clear", "crs": "EPSG:4326", "at": [0, 45], "radius": 3})
        self.assertIn("location has moved", self.succeed(f"{self.init} --location 0.00004,45").stderr)

    def test_a_saved_file_is_refused_as_the_edits_of_a_scene_with_another_origin(self) -> None:
        self.succeed(self.init)
        self.save(FELLING)
        self.append("plot.csv", ADDED_ROW)
        self.succeed(self.init.replace("plot.json", "other.json"))
        edits = f"--edits {self.name}/plot.edits.json"
        self.assert_refused(f"export {self.name}/other.json {edits} -o {self.name}/out.csv", "origin")

    def test_when_a_list_gains_a_row(self) -> None:
        self.succeed(self.init)
        before = self.trees()
        self.append("plot.csv", ADDED_ROW)
        self.assertEqual(self.trees(), before | {"17": ("21.000", "3.000")})
        self.save(FELLING)
        self.append("plot.csv", "18,70,190,pine,20\n")
        self.assertEqual(set(before) - set(self.trees()), {"6"})

    def test_a_scene_of_0_1_0_keeps_its_coordinates_and_its_next_edit_fixes_them(self) -> None:
        self.copy_stored("plot.json", "plot.edits.json")
        before = self.trees()
        self.assertEqual((self.folder / "out.csv").read_bytes(), (STORED / "plot-export.csv").read_bytes())
        self.save(FELLING | {"at": [-9, -9]})
        del before["1"]
        self.append("plot.csv", ADDED_ROW)
        self.assertEqual(self.trees(), before | {"17": ("21.000", "3.000")})
        self.assertEqual(self.workspace.read(self.scene), (STORED / "plot.json").read_bytes())

    def test_another_origin_is_refused_rather_than_fell_other_trees(self) -> None:
        self.succeed(self.init)
        self.save(FELLING)
        self.edit_by_hand(origin=[115, 209])
        self.assert_refused(f"check {self.scene}", "plot.edits.json", "origin", "109,209")

    def test_when_a_folder_of_tiles_with_no_crs_gains_one(self) -> None:
        def write_tile(column: int) -> None:
            corner = f"xllcorner {WEST + 2 * CELL_METRES * column}\nyllcorner {SOUTH}"
            text = f"ncols 2\nnrows 2\n{corner}\ncellsize {CELL_METRES}\n60 60\n60 60\n"
            (self.folder / f"cover/{column}.asc").write_text(text)

        (self.folder / "cover").mkdir()
        write_tile(0)
        self.append("one.csv", f"id,x,y,species,height\n1,{WEST + 10},{SOUTH + 20},pine,20\n")
        self.succeed(f"init --dem {self.name}/cover --trees {self.name}/one.csv -o {self.scene}")
        write_tile(1)
        self.assertEqual(self.trees(), {"1": ("-20.000", "-10.000")})

    def test_when_a_plot_on_a_dem_gains_a_tree(self) -> None:
        tree = "PP {} 0 0 1 30 20 0 0 0 2 0.5 2 0.5 2 0.5 2 0.5 1 0 {} 10 0\n"
        self.append("stand.svs", "#FORMAT 2\n#UNITS METRIC\n" + tree.format(1, 10) + tree.format(2, 20))
        self.succeed(f"init --dem dem.asc --crs {CRS} --trees {self.name}/stand.svs -o {self.scene}")
        before = self.trees()
        self.append("stand.svs", tree.format(3, 60))
        self.assertEqual(len(before), 2)
        self.assertLess(before.items(), self.trees().items())

    def test_generated_trees_when_a_map_gains_a_stand(self) -> None:
        def write_stands(*wests: int) -> None:
            corners = [(0, 0), (40, 0), (40, 40), (0, 40), (0, 0)]
            rings = [[[WEST + west + x, SOUTH + y] for x, y in corners] for west in wests]
            shapes = [{"type": "Polygon", "coordinates": [ring]} for ring in rings]
            stands = [dict(type="Feature", properties={"species": "pine"}, geometry=each) for each in shapes]
            text = json.dumps(dict(type="FeatureCollection", features=stands))
            (self.folder / "map.geojson").write_text(text)

        write_stands(0)
        self.succeed(f"init --stands {self.name}/map.geojson --crs {CRS} -o {self.scene}")
        before = self.trees("id")
        write_stands(0, 100)
        self.assertGreater(len(before), 10)
        self.assertLess(before.items(), self.trees("id").items())
