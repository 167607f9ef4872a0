"""Lists with no coordinates, as foresters hold them: FVS databases, FIA tables and stand tables."""

import csv
import io
import re
import sqlite3
from collections import Counter
from contextlib import closing

from tests.end_to_end.harness import WorkspaceCase
from tests.end_to_end.test_tables import Properties, collection

ACRES_PER_HECTARE = 2.4710538
FVS_COLUMNS = "CaseID,StandID,Year,TreeId,TreeIndex,SpeciesFVS,SpeciesFIA,TPA,MortPA,DBH,Ht,PctCr,CrWidth"
FVS_ROWS = [
    ("a", "0007", 2022, "1", 1, "DF", "202", 40, 0, 20, 100, 30, 20),
    ("a", "0007", 2022, "2", 2, "PP", "122", 300, 0, 0.1, 2, 95, 1),
    ("a", "0007", 2022, "3", 3, "PP", "122", 200, 0, 0.1, 3, 95, 1),
    ("a", "0007", 2022, "4", 2999, "DF", "202", 0, 6, 12, 60, 0, 10),
    ("a", "0007", 2072, "1", 1, "DF", "202", 30, 10, 28, 140, 30, 25),
    ("b", "0008", 2022, "1", 1, "AS", "746", 100, 0, 8, 50, 40, 12),
]
STAND_TABLE = "stand,species,dbh_cm,height_m,stems/ha\nA,spruce,30,25,500\nB,oak,50,22,120\nC,ash,9,9,900\n"


def polygon(*squares: tuple[int, int, int]) -> Properties:
    """Each square has its west, south and side, from 500000,5000000. Those after the first are holes."""
    corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]
    rings = [[[5e5 + x + side * u, 5e6 + y + side * v] for u, v in corners] for x, y, side in squares]
    return {"type": "Polygon", "coordinates": rings}


class Tallies(WorkspaceCase):
    told = ""

    def write(self, name: str, text: str) -> None:
        (self.workspace.folder / name).write_text(text)

    def write_fvs(self, name: str, rows: list[tuple[object, ...]]) -> None:
        with closing(sqlite3.connect(self.workspace.folder / name)) as database:
            database.execute("create table FVS_Cases(CaseID text, StandID text)")
            for table in ("FVS_CutList", "FVS_TreeList"):
                database.execute(f"create table {table}({FVS_COLUMNS})")
            database.executemany(f"insert into FVS_TreeList values ({','.join('?' * 13)})", rows)
            database.commit()

    def trees(self, flags: str) -> list[dict[str, str]]:
        self.told = self.succeed(f"init {flags} -o scene.json").stderr
        self.succeed("export scene.json -o out.csv")
        return list(csv.DictReader(io.StringIO(self.workspace.read("out.csv").decode())))

    def counts(self, flags: str) -> dict[str, int]:
        return Counter(f"{tree['status']} {tree['species']}" for tree in self.trees(flags))

    def test_an_fvs_database_gives_one_stand(self) -> None:
        self.write_fvs("FVSOut.db", list(FVS_ROWS))
        self.assert_refused("init --trees FVSOut.db -o x.json", "--select StandID=", "0007, 0008")
        trees = self.trees("--trees FVSOut.db --select StandID=0007")
        self.assertIn("2 surveys", self.told)
        self.assertAlmostEqual(len(trees), 546 * ACRES_PER_HECTARE, delta=2)
        self.assertEqual(sum(tree["status"] == "dead" for tree in trees), 15)
        large = [(tree["dbh_cm"], tree["height_m"]) for tree in trees if tree["source_id"] == "1"]
        self.assertEqual(Counter(large), {("50.8", "30.48"): 99})

    def test_two_runs_of_a_stand_are_not_added_up(self) -> None:
        self.write_fvs("runs.db", [FVS_ROWS[0], ("thinned", *FVS_ROWS[0][1:])])
        self.assert_refused("init --trees runs.db -o x.json", "--select CaseID=", "a, thinned")
        self.assertEqual(self.counts("--trees runs.db --select CaseID=a"), {"live douglas-fir": 99})

    def test_an_fia_table_as_it_is_saved(self) -> None:
        rows = ["1,1.0,12.0,10,50,40,6.018", "2,2.0,746.0,8,,,6.018", "3,3,12,9,45,,", "4,1,12,2,14,70,75"]
        lines = [f"247064102010661.0,44.5,-69.1,,{row}" for row in rows]
        header = "plt_cn,lat,lon,dist,tree,statuscd,spcd,dia,ht,cr,tpa_unadj"
        self.write("tree.csv", "\n".join([header, *lines]))
        counts = self.counts("--trees tree.csv --select PLT_CN=247064102010661")
        self.assertEqual(counts, {"live balsam-fir": 200, "dead aspen": 15})

    def test_flags_give_the_plot_and_the_counts(self) -> None:
        self.write("own.csv", "Cruise of 2020\nArt;BHD;N\nFichte;30,5;400\n\n")
        for flags, count in [
            ("--column per_hectare=N --plot-size 50", 100),
            ("--column per_hectare=N:acre --plot-size 50", 247),
            ("--plot-size 20", 1),
        ]:
            with self.subTest(flags):
                self.assertEqual(self.counts(f"--trees own.csv {flags}"), {"live spruce": count})
        self.write("bare.csv", "species,dbh_cm\noak,30\n")
        self.assert_refused("init --trees bare.csv -o x.json", "per_hectare=NAME", "--plot-size")
        self.assert_refused("init --trees own.csv --plot-size 0 -o x.json", "plot-size")

    def test_the_plot_of_a_sparse_stand_grows_until_whole_trees_fit(self) -> None:
        self.write("sparse.csv", "species,dbh_cm,height_m,stems/ha\noak,90,25,2.4\npine,20,12,4.2\n")
        trees = self.trees("--trees sparse.csv")
        hectares = (float(re.findall(r"square of (\d+) m", self.told)[0]) / 100) ** 2
        self.assertAlmostEqual(len(trees) / hectares / 6.6, 1, delta=0.03)
        squares = sum(float(tree["dbh_cm"]) ** 2 for tree in trees)
        self.assertAlmostEqual(squares / hectares / (2.4 * 90**2 + 4.2 * 20**2), 1, delta=0.03)
        self.assertNotIn("Warning", self.told)
        self.assertLess(len(self.trees("--trees sparse.csv --plot-size 100")), 8)
        self.assertIn("so few trees", self.told)

    def test_a_remark_is_no_stand(self) -> None:
        self.write("one.csv", "stand,species,dbh_cm,tph\nA,oak,30,100\nChecked by the ranger\n")
        self.assertEqual(self.counts("--trees one.csv"), {"live oak": 100})
        self.assertIn("(line 3) skipped: no number of trees", self.told)

    def test_an_export_keeps_the_crowns(self) -> None:
        self.write("crowns.csv", "species,height,crown_ratio,tph\nfir,25,20,5\nfir,25,70,5\n")
        variants = Counter(tree["variant"] for tree in self.trees("--trees crowns.csv"))
        self.assertEqual(variants, {"9": 5, "14": 5})
        self.write("again.csv", self.workspace.read("out.csv").decode())
        self.assertEqual(Counter(tree["variant"] for tree in self.trees("--trees again.csv")), variants)

    def test_selected_stands_are_averaged(self) -> None:
        self.write("table.csv", STAND_TABLE)
        counts = self.counts("--trees table.csv --select stand=A --select stand=B")
        self.assertEqual(counts, {"live spruce": 250, "live oak": 60})
        self.assertEqual(len(self.trees("--trees table.csv --column stand= --plot-size 50")), 380)

    def test_a_list_past_the_limit_is_refused(self) -> None:
        self.write("dense.csv", "species,dbh_cm,tph\noak,30,1e11\n")
        self.assert_refused("init --trees dense.csv -o x.json", "limit is 5000000", "--plot-size")

    def test_each_polygon_gets_its_stand(self) -> None:
        self.write("table.csv", STAND_TABLE)
        holed, small = polygon((0, 0, 100), (25, 25, 50)), polygon((200, 0, 50))
        text = collection([(holed, {"id": 1, "Stand": "a"}), (small, {"Stand": "B"})], 32632)
        self.write("map.geojson", text)
        trees = self.trees("--trees table.csv --stands map.geojson")
        self.assertIn("no polygon: C", self.told)
        self.assertEqual(Counter(tree["species"] for tree in trees), {"spruce": 375, "oak": 30})
        for tree in trees:
            east, north = float(tree["x"]) - 500_000, float(tree["y"]) - 5_000_000
            if tree["species"] == "oak":
                self.assertTrue(200 <= east <= 250 and 0 <= north <= 50)
            else:
                self.assertTrue(25 <= max(abs(east - 50), abs(north - 50)) <= 50)
        self.write("other.csv", "stand,species,dbh_cm,tph\nX,oak,30,100\nY,oak,30,100\n")
        self.assert_refused("init --trees other.csv --stands map.geojson -o x.json", "X, Y", "a, B")
