"""Edits sent with a render, saved through the server, and given to commands."""

import csv
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from osgeo import ogr

from scripts.lib.server import Answer, Server
from tests.end_to_end.harness import WorkspaceCase

HILL = "/v1/scenes/hill"
VIEW = {"target": [325600, 5103600], "distance": 150, "heading": 270, "width": 96, "height": 64}
WHOLE_HILL = "POLYGON ((323000 5101000, 328000 5101000, 328000 5106000, 323000 5106000, 323000 5101000))"
FELLING = {"op": "clear", "at": [325560, 5103600], "radius": 30}
SIGNED = {"Authorization": "Bearer sesame"}


class Edits(WorkspaceCase):
    server: Server

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.server = cls.serve("hill.json")

    def render(self, edits: Any, extension: str = "png") -> Answer:
        return self.server.ask(f"{HILL}/render.{extension}", "POST", json.dumps({**VIEW, "edits": edits}))

    def own_scene(self, name: str) -> tuple[Server, str]:
        (self.workspace.folder / f"{name}.json").write_bytes(self.workspace.read("hill.json"))
        return self.serve(f"{name}.json --token sesame"), f"/v1/scenes/{name}"

    def test_edits_sent_with_a_render_affect_it_alone(self) -> None:
        before = self.render([]).body
        self.assertNotEqual(self.render([FELLING]).body, before)
        self.assertEqual(self.render([]).body, before)

    def test_a_tree_planted_at_a_picked_point_appears_at_that_pixel(self) -> None:
        pick = {**VIEW, "pixel": [70, 55]}
        ground = self.server.ask(f"{HILL}/pick", "POST", json.dumps(pick)).json()
        self.assertIsNone(ground["plant"])
        oak = {"op": "plant", "at": ground["position"], "species": "Oak", "height": 18, "dbh": 200}
        picked = self.server.ask(f"{HILL}/pick", "POST", json.dumps({**pick, "edits": [oak]})).json()
        self.assertEqual((picked["plant"]["species"], picked["plant"]["height_m"]), ("oak", 18))

    def test_an_area_may_enclose_the_scene_and_is_in_the_requests_crs(self) -> None:
        district = {"type": "Polygon", "coordinates": [[[-114, 45], [-112, 45], [-112, 47], [-114, 47]]]}
        request = {"crs": "EPSG:4326", "width": 32, "height": 32}
        self.assertTrue(self.server.ask(f"{HILL}/render.json", "POST", json.dumps(request)).json()["plants"])
        cleared = json.dumps({**request, "edits": {"op": "clear", "geometry": district}})
        self.assertEqual(self.server.ask(f"{HILL}/render.json", "POST", cleared).json()["plants"], [])

    def test_a_wrong_edit_is_named(self) -> None:
        zigzag = [[325500 + step / 100, 5103500 + 90 * (step % 2)] for step in range(3000)]
        for edit, words in [
            ({**FELLING, "op": "claer"}, "did you mean 'clear'"),
            ({**FELLING, "op": "thin"}, "[1].keep"),
            ({**FELLING, "keep": 0.5}, "unknown key"),
            ({**FELLING, "at": [-113.2, 46]}, "EPSG:4326"),
            ({**FELLING, "crs": "cover.asc"}, "crs"),
            ({"op": "plant", "at": FELLING["at"], "species": "hill.json"}, "unknown species"),
            ({**FELLING, "op": "paint", "species": "oak", "per_hectare": 900, "radius": 9000}, "1,000,000"),
            ({"op": "plant", "at": [324970, 5103600], "species": "oak"}, "outside the scene"),
            ({"op": "plant", "at": FELLING["at"], "species": "oak", "plants": "shrubs"}, "no shrub"),
            ({"op": "clear", "geometry": {"type": "Polygon", "coordinates": [zigzag]}}, "simplify"),
            ({"op": "clear", "geometry": {"type": "Point", "coordinates": [1, 2]}}, "geometry.type"),
        ]:
            self.assert_problem(self.render([FELLING, edit]), 400, words, "edits")
        self.assert_problem(self.render([{}] * 10001), 400, "10000", "edits")

    def test_saving_needs_the_token(self) -> None:
        body = json.dumps(FELLING)
        self.assert_problem(self.server.ask(f"{HILL}/edits", "POST", body, **SIGNED), 403, "VERDURE_TOKEN")
        server, scene = self.own_scene("locked")
        for headers in [{}, {"Authorization": "Bearer sesam"}, {"Authorization": "Bearer sesamesesame"}]:
            self.assert_problem(server.ask(f"{scene}/edits", "POST", body, **headers), 401, "Bearer")
        self.assert_problem(server.ask(f"{scene}/edits/1", "DELETE"), 401, "Bearer")
        self.assertEqual(server.ask(f"{scene}/edits").json()["edits"], [])

    def test_a_saved_edit_changes_the_revision_and_can_be_undone(self) -> None:
        server, scene = self.own_scene("saved")
        tag, table = server.ask(f"{scene}/edits").headers["ETag"], server.ask(f"{scene}/plants.csv").body
        saved = server.ask(f"{scene}/edits", "POST", json.dumps(FELLING), If_Match=tag, **SIGNED)
        self.assertEqual((saved.status, saved.json()["edits"]), (201, [{**FELLING, "id": 1}]))
        self.assertEqual(saved.json()["revision"], server.ask(scene).json()["revision"])
        stale = server.ask(f"{scene}/edits", "POST", json.dumps(FELLING), If_Match=tag, **SIGNED)
        self.assert_problem(stale, 412, saved.json()["revision"])
        self.assert_problem(server.ask(f"{scene}/edits", "POST", json.dumps([FELLING, {}]), **SIGNED),
                            400, "[1].op", "body")

        felled = server.ask(f"{scene}/plants.csv").body
        self.assertLess(set(felled.splitlines()), set(table.splitlines()))
        self.succeed("export saved.json -o saved.csv")
        self.assertEqual(self.workspace.read("saved.csv"), felled)
        self.assertEqual(server.ask(f"{scene}/render.png", "POST", json.dumps(VIEW)).body,
                         self.render([FELLING]).body)

        self.assertEqual(server.ask(f"{scene}/edits/1", "DELETE", **SIGNED).status, 200)
        self.assertEqual(server.ask(f"{scene}/plants.csv").body, table)
        self.assert_problem(server.ask(f"{scene}/edits/1", "DELETE", **SIGNED), 404, "no edit '1'")
        thinning = {**FELLING, "op": "thin", "keep": 0.5}
        preview = server.ask(f"{scene}/render.png", "POST", json.dumps({**VIEW, "edits": thinning})).body
        again = server.ask(f"{scene}/edits", "POST", json.dumps(thinning), **SIGNED)
        self.assertEqual(again.json()["edits"][0]["id"], 2)
        self.assertEqual(server.ask(f"{scene}/render.png", "POST", json.dumps(VIEW)).body, preview)

    def test_two_servers_lose_no_answered_edit_though_one_is_killed(self) -> None:
        doomed, scene = self.own_scene("shared")
        survivor = self.serve("shared.json --token sesame")
        under_way = threading.Barrier(5)

        def write(server: Server) -> list[int]:
            ids = []
            for turn in range(15):
                if turn == 5:
                    under_way.wait(60)
                try:
                    answer = server.ask(f"{scene}/edits", "POST", json.dumps(FELLING), **SIGNED)
                except OSError:
                    break
                ids.append(answer.json()["edits"][0]["id"])
            return ids

        with ThreadPoolExecutor(4) as pool:
            writers = [pool.submit(write, server) for server in [doomed, survivor] * 2]
            under_way.wait(60)
            doomed.process.kill()
            answered = [number for writer in writers for number in writer.result()]
        stored = [edit["id"] for edit in json.loads(self.workspace.read("shared.edits.json"))["edits"]]
        self.assertGreaterEqual(len(set(answered)), 40)
        self.assertEqual(len(set(answered)), len(answered))
        self.assertLessEqual(set(answered), set(stored))

    def test_a_broken_edit_file_is_named_and_kept(self) -> None:
        server, scene = self.own_scene("broken")
        (self.workspace.folder / "broken.edits.json").write_text('{"version": 2}')
        self.assertEqual(server.ask("/v1/scenes").status, 200)
        self.assertIn("broken.edits.json", server.log())
        self.assertEqual(server.ask(f"{scene}/edits", "POST", json.dumps(FELLING), **SIGNED).status, 500)
        self.assert_refused("serve broken.json", "broken.edits.json", "version")
        self.assertEqual(self.workspace.read("broken.edits.json"), b'{"version": 2}')

    def test_a_saved_file_serves_as_edits(self) -> None:
        clear = {"id": 1, "op": "clear", "at": [325300, 5103600], "radius": 2000}
        self.workspace.write_scene("other.edits.json", next_id=2, edits=[clear])
        self.succeed("export hill.json --edits other.edits.json -o none.csv")
        self.assertEqual(len(self.workspace.read("none.csv").splitlines()), 1)

    def test_polygons_of_a_file_take_an_op(self) -> None:
        def trees(flags: str) -> list[dict[str, str]]:
            self.succeed(f"export hill.json --crs EPSG:4326 {flags} -o trees.csv")
            return list(csv.DictReader(self.workspace.read("trees.csv").decode().splitlines()))

        before = trees("")
        middle = sorted(float(tree["y"]) for tree in before)[len(before) // 2]
        west = min(float(tree["x"]) for tree in before) - 0.001
        ring = [[west, middle], [west + 0.02, middle], [west + 0.02, middle + 0.02], [west, middle + 0.02]]
        geometry = {"type": "Polygon", "coordinates": [[*ring, ring[0]]]}
        (self.workspace.folder / "north.geojson").write_text(json.dumps(geometry))
        after = trees("--edits north.geojson --op clear")
        southern = {tree["id"] for tree in before if float(tree["y"]) < middle - 1e-5}
        self.assertLessEqual(southern, {tree["id"] for tree in after})
        self.assertLess(max(float(tree["y"]) for tree in after), middle + 1e-5)
        self.assert_refused("export hill.json --edits north.geojson -o x.csv", "north.geojson", "--op")

    def write_layers(self, name: str, driver: str, layers: dict[str, list[str]]) -> None:
        file = ogr.GetDriverByName(driver).CreateDataSource(str(self.workspace.folder / name))
        for title, texts in layers.items():
            shapes = [ogr.CreateGeometryFromWkt(text) for text in texts]
            layer = file.CreateLayer(title, geom_type=shapes[0].GetGeometryType())
            for shape in shapes:
                feature = ogr.Feature(layer.GetLayerDefn())
                feature.SetGeometry(shape)
                layer.CreateFeature(feature)

    def test_polygons_may_follow_a_layer_of_points(self) -> None:
        layers = {"plots": ["POINT (325300 5103600)"], "fellings": [WHOLE_HILL]}
        self.write_layers("plan.gpkg", "GPKG", layers)
        self.succeed("export hill.json --edits plan.gpkg --op clear -o none.csv")
        self.assertEqual(len(self.workspace.read("none.csv").splitlines()), 1)

    def test_a_file_of_polygons_that_is_cut_short_is_refused(self) -> None:
        self.write_layers("plan.shp", "ESRI Shapefile", {"plan": [WHOLE_HILL, WHOLE_HILL]})
        (self.workspace.folder / "plan.shp").write_bytes(self.workspace.read("plan.shp")[:-40])
        self.assert_refused("export hill.json --edits plan.shp --op clear -o x.csv", "plan.shp", "feature 2")

    def test_metres_that_pass_for_degrees_are_refused(self) -> None:
        self.write_layers("metres.json", "GeoJSON", {"plan": [WHOLE_HILL]})
        self.assert_refused("export hill.json --edits metres.json --op clear -o x.csv", "feature 1", "CRS")
