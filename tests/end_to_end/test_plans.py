"""Harvest plans, roads and years, from the files that a forester keeps to pictures and tables."""

import csv
import io
from typing import Any

from osgeo import ogr, osr

from tests.end_to_end.harness import CRS, SOUTH, WEST, WorkspaceCase, rgba, tile_at

ROAD = f"LINESTRING ({WEST + 50} {SOUTH + 900}, {WEST + 550} {SOUTH + 950})"
Features = list[tuple[str, dict[str, Any]]]


def square(east: float, north: float) -> str:
    x, y = WEST + east, SOUTH + north
    return f"POLYGON (({x} {y}, {x + 100} {y}, {x + 100} {y + 100}, {x} {y + 100}, {x} {y}))"


class Plans(WorkspaceCase):
    def write_features(self, name: str, features: Features, layer_name: str = "") -> None:
        """With a `layer_name`, it adds to the file."""
        driver = ogr.GetDriverByName("GPKG" if name.endswith(".gpkg") else "ESRI Shapefile")
        path = self.workspace.folder / name
        if path.exists() and not layer_name:
            driver.DeleteDataSource(str(path))
        reference = osr.SpatialReference()
        reference.SetFromUserInput(CRS)
        file = driver.Open(str(path), 1) if layer_name else driver.CreateDataSource(str(path))
        shapes = ogr.CreateGeometryFromWkt(features[0][0]).GetGeometryType()
        layer = file.CreateLayer(layer_name or "plan", reference, shapes)
        kinds = {key: type(value) for _, attributes in features for key, value in attributes.items()}
        for key, kind in kinds.items():
            layer.CreateField(ogr.FieldDefn(key[:10] if name.endswith(".shp") else key,
                                            ogr.OFTString if kind is str else ogr.OFTReal))
        for shape, attributes in features:
            feature = ogr.Feature(layer.GetLayerDefn())
            feature.SetGeometry(ogr.CreateGeometryFromWkt(shape))
            for key, value in attributes.items():
                feature.SetField(list(kinds).index(key), value)
            layer.CreateFeature(feature)

    def trees(self, flags: str, east: float, north: float, scene: str = "hill") -> list[dict[str, str]]:
        """The living trees of one of the squares."""
        box = f"{WEST + east + 1},{SOUTH + north + 1},{WEST + east + 99},{SOUTH + north + 99}"
        self.succeed(f"export {scene}.json --bbox {box} {flags} -o trees.csv")
        rows = csv.DictReader(self.workspace.read("trees.csv").decode().splitlines())
        return [row for row in rows if row["status"] == "live"]

    def test_each_feature_has_its_own_op_and_year(self) -> None:
        self.write_features("blocks.gpkg", [(square(100, 100), {"op": "clear", "year": 2030}),
                                            (square(300, 100), {"op": "thin", "year": 2040, "keep": 0.3})])
        self.assertEqual(self.trees("--edits blocks.gpkg --year 2029", 100, 100),
                         self.trees("--year 2029", 100, 100))
        self.assertEqual(self.trees("--edits blocks.gpkg --year 2030", 100, 100), [])
        left = len(self.trees("--edits blocks.gpkg --year 2040", 300, 100))
        self.assertAlmostEqual(left / len(self.trees("--year 2040", 300, 100)), 0.3, delta=0.08)

    def test_every_layer_that_has_ops_is_read_and_no_other(self) -> None:
        def across(north: float) -> str:
            return f"LINESTRING ({WEST} {SOUTH + north}, {WEST + 600} {SOUTH + north})"

        self.write_features("all.gpkg", [(square(100, 100), {"op": "clear"})])
        self.write_features("all.gpkg", [(across(350), {"name": "brook"})], "streams")
        self.write_features("all.gpkg", [(across(550), {"op": "road", "road_width": 60})], "roads")
        self.write_features("spur.shp", [(ROAD, {})])
        flags = "--edits all.gpkg --edits spur.shp --op road"
        self.assertEqual(self.trees(flags, 100, 100), [])
        self.assertEqual(self.trees(flags, 100, 300), self.trees("", 100, 300))
        self.assertLess(len(self.trees(flags, 100, 500)), 0.5 * len(self.trees("", 100, 500)))

    def test_trees_whose_places_are_made_up_keep_off_a_road(self) -> None:
        (self.workspace.folder / "tally.csv").write_text("species,dbh_cm,tph\npine,25,600\n")
        self.write_features("stand.gpkg", [(square(100, 100), {})])
        line = f"LINESTRING ({WEST} {SOUTH + 150}, {WEST + 600} {SOUTH + 150})"
        self.write_features("main.gpkg", [(line, {"width": 20})])
        self.succeed(f"init --dem dem.asc --crs {CRS} --trees tally.csv --stands stand.gpkg "
                     "--roads main.gpkg -o spread.json")
        asides = [abs(float(tree["y"]) - SOUTH - 150) for tree in self.trees("", 100, 100, "spread")]
        self.assertGreater(len(asides), 300)
        self.assertGreater(min(asides), 10)

    def test_a_plan_as_people_save_it_does_what_a_clean_one_does(self) -> None:
        planting = {"species": "birch", "height": 0.5}
        self.write_features("clean.gpkg", [
            (square(100, 100), {"op": "thin", "keep": 0.4, "year": 2030}),
            (square(100, 100), {"op": "paint", "per_hectare": 500, "year": 2031, **planting})])
        self.write_features("messy.shp", [
            (square(100, 100), {"OP": "Thinning", "Keep": "40 %", "YEAR": "01.05.2030", "ID": 7,
                                "PER_HECTARE": 0, "height": 22.0, "max_dbh": 0}),
            (square(100, 100), {"OP": "PLANTING", "Keep": "", "YEAR": "2031", "ID": 7, "PER_HECTARE": 500,
                                **planting})])

        def counts(plan: str) -> list[int]:
            species = [tree["species"] for tree in self.trees(f"--edits {plan} --year 2032", 100, 100)]
            return [species.count("birch"), species.count("pine")]

        self.assertGreater(min(counts("clean.gpkg")), 50)
        for clean, messy in zip(counts("clean.gpkg"), counts("messy.shp")):
            self.assertAlmostEqual(messy / clean, 1, delta=0.15)

    def test_a_wrong_attribute_is_named_with_its_feature(self) -> None:
        good = (square(100, 100), {"op": "thin", "keep": "0.5", "year": "2030"})
        for wrong, words in [({"keep": "40"}, "keep"), ({"year": "soon"}, "year"), ({"op": "burn"}, "burn"),
                             ({"year": "3000"}, "2500"), ({"op": "clear"}, "use 'thin'"),
                             ({"species": "triffid"}, "triffid"), ({"op": "road"}, "no line")]:
            self.write_features("wrong.gpkg", [good, (good[0], good[1] | wrong)])
            command = "export hill.json --edits wrong.gpkg -o x.csv"
            self.assert_refused(command, "wrong.gpkg: feature 2", words)
        self.write_features("kept.gpkg", [(good[0], {"keep": 0.3})])
        self.assert_refused("export hill.json --edits kept.gpkg --op clear -o x.csv", "feature 1", "keep")
        self.assert_refused("render hill.json --year 1900 -o x.png", "year", "2026")

    def test_a_river_is_white_only_where_it_falls_steeply(self) -> None:
        self.workspace.write_raster("ramp.asc", lambda x, y: 500 + 0.3 * max(x - WEST - 600, 0))
        river = f"LINESTRING ({WEST + 50} {SOUTH + 600}, {WEST + 1100} {SOUTH + 600})"
        self.write_features("torrent.gpkg", [(river, {"width": 40})])
        self.succeed(f"init --dem ramp.asc --crs {CRS} --species pine --rivers torrent.gpkg -o torrent.json")
        reds = []
        for east in (300, 900):
            self.succeed(f"render torrent.json --target {WEST + east},{SOUTH + 600} --pitch -90 "
                         "--distance 20 --width 48 --height 48 --metering fixed --sun 180,40 -o water.png")
            reds.append(rgba(self.workspace.read("water.png"))[..., 0])
        self.assertLess(reds[0].max(), 100)
        self.assertGreater((reds[1] > 120).mean(), 0.15)

    def test_a_scene_takes_roads_and_rivers_from_lines(self) -> None:
        self.write_features("roads.shp", [(ROAD, {"BREADTH": 40, "Surface": "AC - ASPHALT"})])
        river = f"LINESTRING ({WEST + 50} {SOUTH + 300}, {WEST + 1100} {SOUTH + 350})"
        self.write_features("rivers.gpkg", [(river, {"width": 12})])
        data = f"--dem dem.asc --cover cover.asc --crs {CRS} --species pine"
        said = self.succeed(f"init {data} --roads roads.shp --rivers rivers.gpkg --column width=breadth:ft "
                            "--year 2020 -o ways.json").stderr
        self.assertRegex(said, r"roads +0\.5 km, 12\.2 m wide, paved")
        self.assertRegex(said, r"rivers +1\.1 km, 12\.0 m wide")
        server = self.serve("ways.json")
        self.assertEqual(server.ask("/v1/scenes/ways").json()["year"], 2020)
        for north, shown in [(925, "ground"), (312, "water")]:
            view = f"target={WEST + 300},{SOUTH + north}&pitch=-90&distance=200&width=9&height=9&pixel=4,4"
            self.assertEqual(server.ask(f"/v1/scenes/ways/pick?{view}").json()["class"], shown)
        self.write_features("odd.shp", [(ROAD, {"surface": "lava"})])
        self.assert_refused(f"init {data} --roads odd.shp -o x.json", "odd.shp", "feature 1", "lava")
        self.write_features("areas.shp", [(square(0, 0), {})])
        self.assert_refused(f"init {data} --rivers areas.shp -o x.json", "areas.shp", "no line")

    def test_tables_and_tiles_follow_the_year(self) -> None:
        server = self.serve("hill.json")

        def tallest(query: str) -> float:
            box = f"{WEST + 100},{SOUTH + 100},{WEST + 200},{SOUTH + 200}"
            table = server.ask(f"/v1/scenes/hill/plants.csv?bbox={box}{query}").body.decode()
            return max(float(row["height_m"]) for row in csv.DictReader(io.StringIO(table)))

        self.assertEqual(tallest("&year=2026"), tallest(""))
        self.assertGreater(tallest("&year=2080"), tallest("") + 0.5)
        west, south, east, north = server.ask("/v1/scenes/hill").json()["bounds_lonlat"]
        x, y = tile_at(0.8 * west + 0.2 * east, (south + north) / 2, 13)
        early, late = (rgba(server.ask(f"/v1/scenes/hill/tiles/13/{x}/{y}.png?layer=cover&year={year}").body)
                       for year in (1990, 2080))
        self.assertGreater(late[..., 0].sum(), 1.2 * early[..., 0].sum())
        self.assert_problem(server.ask("/v1/scenes/hill/plants.csv?year=2400"), 400, "300", "year")
        empty = server.ask("/v1/scenes/hill/render.json?landform=[]")
        self.assert_problem(empty, 400, "landform", "landform")
