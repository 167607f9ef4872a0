"""Tree lists and stands as people really keep them: formats, units, surveys, names and slips."""

import csv
import io
import json
import sqlite3
from contextlib import closing

from tests.end_to_end.harness import WorkspaceCase

Trees = dict[str, dict[str, str]]
Properties = dict[str, object]


def square(west: float, south: float, side: float) -> Properties:
    corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]
    return {"type": "Polygon", "coordinates": [[[west + side * x, south + side * y] for x, y in corners]]}


def point(x: float, y: float) -> Properties:
    return {"type": "Point", "coordinates": [x, y]}


def collection(features: list[tuple[Properties | None, Properties]], epsg: int = 4326) -> str:
    members = [{"type": "Feature", "geometry": shape, "properties": fields} for shape, fields in features]
    crs = {"type": "name", "properties": {"name": f"EPSG:{epsg}"}}
    return json.dumps({"type": "FeatureCollection", "crs": crs, "features": members})


def texts(trees: Trees, field: str) -> dict[str, str]:
    return {name: tree[field] for name, tree in trees.items()}


def numbers(trees: Trees, field: str) -> list[float]:
    return [float(trees[name][field]) for name in sorted(trees)]


def grid_rows(count: int, last_cell: str) -> list[str]:
    return [f"t{index},{index % 8 * 6},{index // 8 * 6},{last_cell}" for index in range(count)]


class TableCase(WorkspaceCase):
    told = ""

    def write(self, name: str, text: str, encoding: str = "utf-8") -> None:
        (self.workspace.folder / name).write_bytes(text.encode(encoding))

    def exported(self, scene: str) -> Trees:
        self.succeed(f"export {scene} -o out.csv")
        rows = csv.DictReader(io.StringIO(self.workspace.read("out.csv").decode()))
        return {row["source_id"] or row["id"]: row for row in rows}

    def drafted(self, flags: str) -> Trees:
        self.told = self.succeed(f"init {flags} -o scene.json").stderr
        return self.exported("scene.json")

    def listed(self, text: str, flags: str = "", name: str = "list.csv") -> Trees:
        self.write(name, text)
        return self.drafted(f"--trees {name} {flags}")

    def assert_list_refused(self, text: str, *words: str) -> None:
        self.write("list.csv", text)
        self.assert_refused("init --trees list.csv -o refused.json", *words)


class Statuses(TableCase):
    def test_a_tree_with_no_size_is_like_its_neighbours(self) -> None:
        rows = [f"s{x},{x},0,3" for x in range(0, 24, 3)] + [f"g{x},{x},0,33" for x in range(300, 380, 10)]
        trees = self.listed("\n".join(["id,x,y,height", *rows, "low,10,4,", "high,340,6,-9"]))
        self.assertEqual((trees["low"]["height_m"], trees["high"]["height_m"]), ("3.00", "33.00"))
        self.assertIn("2 of the trees, drawn like", self.told)

    def test_the_latest_survey_wins(self) -> None:
        trees = self.listed(
            "tree,date,x,y,status,height\n"
            "a,3.5.2021,0.4,0,snag,9\na,3.5.2011,0,0,live,17\nb,3.5.2011,9,0,live,14\nb,3.5.2021,,,felled,\n"
            "c,3.5.2011,0,9,live,11\nc,3.5.2021,,,live,13\nd,3.5.2011,9,9,live,21\nd,3.5.2021,9,9,dead,\n"
        )
        self.assertEqual(texts(trees, "status"), {"a": "dead", "c": "live", "d": "dead"})
        self.assertEqual(numbers(trees, "height_m"), [9, 13, 21])

    def test_a_later_stem_is_no_later_survey(self) -> None:
        trees = self.listed("tag,stem,year,x,y,dbh_cm\n1,1,2010,0,0,40\n1,2,2011,0,0,3\n")
        self.assertEqual(numbers(trees, "dbh_cm"), [40])

    def test_two_plots_may_number_their_trees_alike(self) -> None:
        self.listed("tree,year,x,y,height\n1,2010,0,0,8\n1,2020,200,0,9\n")
        self.assertIn("2 live", self.told)

    def test_a_format_brings_its_units_statuses_and_codes(self) -> None:
        trees = self.listed(
            "tree,statuscd,spcd,dia,ht,x,y\n1,1.0,12.0,10,50,0,0\n2,2.0,746.0,8,40,7,0\n3,3.0,12.0,9,45,0,7\n"
            "4,2.0,12.0,,,7,7\n"
        )
        self.assertEqual(texts(trees, "species"), {"1": "balsam-fir", "2": "aspen"})
        self.assertEqual(texts(trees, "status"), {"1": "live", "2": "dead"})
        self.assertEqual((trees["1"]["height_m"], trees["1"]["dbh_cm"]), ("15.24", "25.4"))

    def test_neon_and_forestgeo_have_their_own_words(self) -> None:
        trees = self.listed(
            "individualID,adjEasting,adjNorthing,taxonID,plantStatus,stemDiameter\n"
            'a,0,0,TSCA,"Live, broken bole",20\nb,9,0,TSCA,No longer qualifies,9\nc,0,9,ACSA3,Downed,30\n'
        )
        self.assertEqual(texts(trees, "status"), {"a": "live", "c": "fallen"})
        trees = self.listed("tag,sp,gx,gy,dbh,status\n1,elm,0,0,25,A\n2,elm,4,0,NA,P\n3,elm,0,4,NA,D\n")
        self.assertEqual(texts(trees, "dbh_cm"), {"1": "2.5", "3": "2.5"})

    def test_an_unknown_status_is_refused_until_it_is_explained(self) -> None:
        text = "id,x,y,height,status\na,0,0,9,live\nb,5,0,9,K\n"
        self.assert_list_refused(text, "line 3", "'K'", "--status")
        self.assertEqual(self.listed(text, "--status k=fallen")["b"]["status"], "fallen")

    def test_a_condition_that_calls_a_tree_dead_is_not_passed_over_for_its_other_words(self) -> None:
        text = "id,x,y,height,condition\na,0,0,9,wonky\nb,9,0,9,dead\nc,0,9,9,wonky\nd,9,9,9,stump\n"
        self.assert_list_refused(text, "wonky", "--status")
        trees = self.listed(text, "--status wonky=live")
        self.assertEqual(texts(trees, "status"), {"a": "live", "b": "dead", "c": "live"})

    def test_a_column_may_say_only_whether_a_tree_is_dead(self) -> None:
        for header, yes, no in [("Dead", "0", "1"), ("alive", "TRUE", "FALSE")]:
            trees = self.listed(f"id,x,y,height,{header}\na,0,0,9,{yes}\nb,9,0,9,{no}\n")
            self.assertEqual(texts(trees, "status"), {"a": "live", "b": "dead"})

    def test_the_latest_of_several_surveys_in_one_row_wins(self) -> None:
        trees = self.listed(
            "id,x,y,Est. height 2009 (ft),Est. height 2021 (ft),status2021,height to crown\n"
            "a,0,0,10,50,A,3\nb,9,0,20,25,D,4\n"
        )
        self.assertEqual(numbers(trees, "height_m"), [15.24, 7.62])
        self.assertEqual(texts(trees, "status"), {"a": "live", "b": "dead"})

    def test_a_scene_that_exists_opens_without_what_is_in_doubt(self) -> None:
        self.write("old.csv", "id,x,y,height,status\na,0,0,9,live\nb,5,0,9,K\n")
        self.workspace.write_scene("old.json", trees={"file": "old.csv"})
        self.assertEqual(list(self.exported("old.json")), ["a"])


class ColumnsAndUnits(TableCase):
    def test_row_numbers_and_plot_positions_do_not_place_stems(self) -> None:
        self.listed("X,lat,lon,x,y,height\n1,50,8,30,0,9\n2,50,8,0,0,9\n3,50,8,12,20,9\n")
        self.assertIn("x=x, y=y", self.told)
        rows = "".join(f"{tree},50.5,8.5,9\n" for tree in range(5))
        self.assert_list_refused("id,lat,lon,height\n" + rows, "5 trees have only 1 position")

    def test_crown_classes_are_no_widths(self) -> None:
        trees = self.listed("id,x,y,species,height,crown\na,0,0,beech,30,1\nb,20,0,beech,22,3\n")
        self.assertGreater(min(numbers(trees, "crown_diameter_m")), 6)

    def test_units_are_weighed_together(self) -> None:
        for header, cells, height, trunk in [
            ("dbh_in,height", "10,50", 15.24, 25.4),
            ("dbh,height", "10,50", 15.24, 25.4),
            ("dbh,height", "40,25", 25, 40),
            ("dbh,height", "400,25", 25, 40),
            ("Stammumfang,Höhe in m", "157,25", 25, 50),
            ("circonférence (cm),HAUTEUR", "157,20-30 m", 25, 50),
            ("dbh,height", "10 in,50 ft", 15.24, 25.4),
        ]:
            with self.subTest(header + cells):
                trees = self.listed(f"x,y,{header}\n0,0,{cells}\n")
                self.assertEqual(numbers(trees, "height_m") + numbers(trees, "dbh_cm"), [height, trunk])

    def test_a_row_of_units_may_follow_the_header(self) -> None:
        trees = self.listed("id,x,y,height,dbh\n-,[m],[m],[dm],[mm]\na,0,0,55,70\nb,9,0,60,90\n")
        self.assertEqual(numbers(trees, "height_m"), [5.5, 6])
        self.assertEqual(numbers(trees, "dbh_cm"), [7, 9])
        self.assertNotIn("Warning", self.told)

    def test_numbered_classes_are_no_heights(self) -> None:
        rows = "a,0,0,3,130,11-15 m\nb,9,0,8,400,> 35 m\n"
        self.assert_list_refused("id,x,y,baumhoehe,stammumfang,remark\n" + rows, "classes of height")
        trees = self.listed("id,x,y,baumhoehe,stammumfang,baumhoehe_txt\n" + rows)
        self.assertEqual(numbers(trees, "height_m"), [13, 35])

    def test_a_lone_giant_is_a_slip_but_a_grove_of_giants_is_not(self) -> None:
        for others, expected in [("12", "12.00"), ("60", "99.00")]:
            trees = self.listed("\n".join(["id,x,y,height", *grid_rows(24, others), "odd,3,3,99"]))
            self.assertEqual(trees["odd"]["height_m"], expected)

    def test_decisions_hold_when_the_list_changes(self) -> None:
        self.listed("id,x,y,dbh,height\na,0,0,10,50\n")
        self.write("list.csv", "id,x,y,dbh,height\na,0,0,40,25\n")
        self.assertEqual(numbers(self.exported("scene.json"), "height_m"), [7.62])

    def test_z_is_a_height_only_for_tree_tops(self) -> None:
        self.assertEqual(numbers(self.listed("treeID,X,Y,Z\n1,0,0,6\n2,9,0,7\n"), "height_m"), [6, 7])
        self.listed("treeID,X,Y,Z\n1,0,0,906\n2,9,0,907\n")
        self.assertIn("gives no tree a size", self.told)

    def test_openstreetmap_tags(self) -> None:
        tags: list[Properties] = [
            {"id": "a", "natural": "tree", "circumference": "1.57", "diameter_crown": "9 m"},
            {"id": "b", "natural": "tree", "species": "Nomen dubium", "leaf_type": "needleleaved"},
        ]
        text = collection([(point(7 + 0.001 * index, 47), fields) for index, fields in enumerate(tags)])
        trees = self.listed(text, name="osm.geojson")
        self.assertEqual((trees["a"]["dbh_cm"], trees["a"]["crown_diameter_m"]), ("50.0", "9.00"))
        self.assertEqual(trees["b"]["species"], "fir")

    def test_a_crown_ratio_chooses_the_model(self) -> None:
        rows = [f"{ratio}{x},{x * 9},{ratio},fir,25,6,{ratio}" for ratio in (30, 90) for x in range(6)]
        trees = self.listed("\n".join(["id,x,y,species,height,crown_width,crown_ratio", *rows]))
        variants = numbers(trees, "variant")
        self.assertLess(max(variants[:6]), min(variants[6:]))

    def test_a_round_svs_plot_has_its_diameter(self) -> None:
        tree = "DF 1 0 0 1 30 20 0 0 0 2 .4 2 .4 2 .4 2 .4 1 0 30 20 0"
        trees = self.listed(f"#ROUNDPLOT 40\n#UNITS METRIC\n{tree}\n", name="plot.svs")
        self.assertEqual(numbers(trees, "x") + numbers(trees, "y"), [10, 0])


class Positions(TableCase):
    def test_one_column_may_hold_the_position(self) -> None:
        clean = self.listed("id;latin;lat;lon;height\na;Tilia;47.25;7.5;9\nb;Tilia;47.2501;7.5002;9\n")
        for header, form in [
            ("geo_point_2d", "{1}, {0}"),
            ("Location", "({1}, {0})"),
            ("the_geom", "POINT ({0} {1})"),
            ("coordinates", "[{0}, {1}]"),
        ]:
            with self.subTest(header):
                first, second = form.format(7.5, 47.25), form.format(7.5002, 47.2501)
                text = f"id;latin;{header};height\na;Tilia;{first};9\nb;Tilia;{second};9\n"
                self.assertEqual(self.listed(text), clean)

    def test_fields_place_features_that_have_no_geometry(self) -> None:
        text = collection([(None, {"lat": "47.25", "lon": "7.5", "height": 9})])
        self.assertEqual(numbers(self.listed(text, name="bare.geojson"), "x"), [7.5])

    def test_a_polygon_is_a_crown(self) -> None:
        text = collection([(square(400_000, 5_200_000, 8), {"height": 14})], 32632)
        trees = self.listed(text, name="crowns.geojson")
        self.assertEqual(numbers(trees, "x") + numbers(trees, "crown_diameter_m"), [400_004, 9.03])
        self.write("stand.geojson", collection([(square(400_000, 5_200_000, 300), {"height": 14})], 32632))
        self.assert_refused("init --trees stand.geojson -o refused.json", "--stands")

    def test_a_stray_position_is_left_out(self) -> None:
        trees = self.listed("id,lon,lat,height\na,7.5,47.25,9\nb,0,0,9\nc,7.5001,47.25,9\n")
        self.assertEqual(sorted(trees), ["a", "c"])
        self.assertIn("far from all the others: line 3", self.told)


class Slips(TableCase):
    def test_a_few_bad_cells_are_reported_and_many_refused(self) -> None:
        good = ["id,x,y,height", *grid_rows(40, "12")]
        trees = self.listed("\n".join([*good, "a,3,3,tall", "b,9,3,1200", "c,?!,3,12", "d,15,3,12,5"]))
        self.assertEqual(numbers(trees, "height_m"), [12] * 42)
        for line in range(42, 46):
            self.assertIn(f"line {line}:", self.told)
        self.assert_list_refused("\n".join([*good, *grid_rows(9, "tall")]), "line 42", "--column height=")

    def test_an_encoding_is_asked_for_and_then_used(self) -> None:
        for encoding in ("windows-1252", "utf-16"):
            self.write("saved.csv", "x;y;Baumart;Höhe\n0;0;Lärche;9\n", encoding)
            trees = self.drafted(f"--trees saved.csv --encoding {encoding}")
            self.assertEqual((trees["t_1"]["species"], trees["t_1"]["height_m"]), ("larch", "9.00"))
            self.assert_refused("init --trees saved.csv -o refused.json", "--encoding")

    def test_a_table_and_its_rows_can_be_chosen(self) -> None:
        with closing(sqlite3.connect(self.workspace.folder / "plots.db")) as database, database:
            for table in ("before", "after"):
                database.execute(f"create table {table} (tag text, plot real, x real, y real, height real)")
                rows = [(f"{table}{plot}", plot, 9 * plot) for plot in (1, 2, 3)]
                database.executemany(f"insert into {table} values (?, ?, ?, 0, 9)", rows)
        trees = self.drafted("--trees plots.db --table after --select plot=1 --select plot=3")
        self.assertEqual(sorted(trees), ["after1", "after3"])
        self.assert_refused("init --trees plots.db --table later -o refused.json", "before", "after")
        self.assert_refused("init --trees plots.db --select plot=4 -o refused.json", "--select")


class Names(TableCase):
    def species_of(self, names: list[str], flags: str = "") -> list[str]:
        rows = [f"{index:02};{name};{9 * index};0;9" for index, name in enumerate(names)]
        trees = self.listed("\n".join(["id;species;x;y;height", *rows]), flags)
        return [trees[name]["species"] for name in sorted(trees)]

    def test_the_head_noun_decides(self) -> None:
        wanted = {
            "Chestnut oak": "oak",
            "Birch, cherry": "birch",
            "Fir, Douglas": "douglas-fir",
            "Pin oak": "red-oak",
            "PIN NOIR": "pine",
            "ERABLE champêtre": "maple",
            "Sommerlinde": "lime",
            "Vårtbjörk": "birch",
            "Acer rubrum 'October Rose'": "maple",
        }
        self.assertEqual(self.species_of(list(wanted)), list(wanted.values()))

    def test_codes_are_read_within_one_system(self) -> None:
        self.assertEqual(self.species_of(["PISY", "quro", "picabi"]), ["pine", "oak", "spruce"])
        self.assertEqual(self.species_of(["CW", "DF", "PP"]), ["cottonwood", "douglas-fir", "ponderosa-pine"])
        self.assertEqual(
            self.species_of(["CW", "FDC", "PLI"]), ["western-redcedar", "douglas-fir", "lodgepole-pine"]
        )
        self.assert_list_refused("species,x,y\nCW,0,0\n", "--species-codes fvs", "--species-codes bc")
        self.assertEqual(self.species_of(["CW"], "--species-codes bc"), ["western-redcedar"])
        self.assertEqual(self.species_of(["CW"], "--location=-122,53"), ["western-redcedar"])

    def test_a_genus_may_be_shortened_and_a_symbol_may_name_a_variety(self) -> None:
        trees = self.listed("id,x,y,height,species\na,0,0,9,P. abies\nb,9,0,9,P. tremula\nc,0,9,9,PSMEG\n")
        self.assertEqual(texts(trees, "species"), {"a": "spruce", "b": "aspen", "c": "douglas-fir"})

    def test_unknown_names_do_not_all_follow_the_known_one(self) -> None:
        drawn = self.species_of(["larch", *(f"unnamed {index}" for index in range(12))])
        self.assertLess(drawn.count("larch"), 8)

    def test_init_tells_trees_from_the_floor_and_gives_their_height(self) -> None:
        told = self.succeed("init --dem dem.asc --species pine -o pines.json").stderr
        self.assertRegex(told, r"species +pine\n +others +.*fern")
        self.assertRegex(told, r"mature: pine \d+ m")


class Stands(TableCase):
    def stands(self, *rows: Properties) -> Trees:
        shapes = [square(500_000 + 100 * index, 5_900_000, 60) for index in range(len(rows))]
        self.write("stands.geojson", collection(list(zip(shapes, rows)), 32610))
        return self.drafted("--stands stands.geojson")

    def test_a_density_below_one_is_a_stocking(self) -> None:
        dense, sparse = (len(self.stands({"height": 20, "density": d})) for d in (0.9, 0.3))
        self.assertGreater(sparse, 10)
        self.assertGreater(dense, 3 * sparse)

    def test_numbered_columns_give_the_mix_and_leave_lakes_bare(self) -> None:
        forest = dict(SPECIES_CD_1="SB", SPECIES_PCT_1=70, SPECIES_CD_2="PLI", SPECIES_PCT_2=30)
        lake: Properties = {"PROJ_HEIGHT_1": None}
        trees = self.stands({**forest, "PROJ_HEIGHT_1": 12, "VRI_LIVE_STEMS_PER_HA": 1500}, lake)
        species = list(texts(trees, "species").values())
        self.assertAlmostEqual(species.count("black-spruce") / len(species), 0.7, delta=0.08)
        self.assertEqual(set(species), {"black-spruce", "lodgepole-pine"})
        self.assertLess(max(numbers(trees, "x")), 500_061)

    def test_a_stand_with_no_height_is_like_the_others(self) -> None:
        trees = self.stands({"species": "oak", "height": 6}, {"species": "oak", "height": None})
        self.assertGreater(max(numbers(trees, "x")), 500_100)
        self.assertLess(max(numbers(trees, "height_m")), 10)
