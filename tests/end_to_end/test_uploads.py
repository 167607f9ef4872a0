"""Files that are sent for one picture, or to be stored as a scene."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from osgeo import gdal

from scripts.lib.server import read_answer, until
from tests.end_to_end.forms import FORM, PANEL, SMALL, TOKEN, UploadCase, form, plot, points, zipped
from tests.end_to_end.harness import CRS, SOUTH, WEST, rgba

NAMED_CRS = {"type": "name", "properties": {"name": CRS}}
TREES = ("trees", "plot.csv", plot())
IN_CRS = ("crs", CRS)
SMALL_FLAGS = " ".join(f"--{name} {value}" for name, value in SMALL.items())


def head(request_line, length, token=TOKEN):
    return (
        f"{request_line} HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {token}\r\n"
        f"Content-Type: {FORM}\r\nContent-Length: {length}\r\n\r\n"
    )


class Uploads(UploadCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.server = cls.start("--max-upload 3000000")
        cls.replica = cls.start()
        cls.dem = ("dem", "dem.asc", cls.workspace.read("dem.asc"))

    def tearDown(self):
        self.assertEqual(self.files_in(self.temporary), [])

    def tree_count(self, scene, server=None):
        table = (server or self.server).ask(f"/v1/scenes/{scene}/plants.csv")
        self.assertEqual(table.status, 200, table.body)
        return table.body.count(b"\nt_")

    def edit(self, scene, at):
        felling = json.dumps({"op": "clear", "at": at, "radius": 3})
        answer = self.server.ask(
            f"/v1/scenes/{scene}/edits", "POST", felling, Authorization=f"Bearer {TOKEN}"
        )
        self.assertEqual(answer.status, 201, answer.body)

    def test_a_zipped_model_gives_the_portrait_that_the_command_line_does_and_leaves_no_bake(self):
        files = {
            "Bush/bush.obj": b"mtllib bush.mtl\n" + PANEL,
            "Bush/bush.mtl": b"newmtl m\nKd 0.6 0.1 0.1\n",
        }
        answer = self.draw(
            ("model", "bush.zip", zipped(files | {"__MACOSX/._bush.obj": b"x"})),
            ("background", "transparent"),
        )
        self.assertEqual(answer.status, 200, answer.body)
        self.assertRegex(
            " ".join(json.loads(answer.headers["Verdure-Report"])["found"]), "3 m tall.*triangles: 2"
        )
        bakes = self.workspace.folder / ".cache/verdure/bakes"
        before = self.files_in(bakes)
        self.draw(("model", "other.obj", PANEL.replace(b" 3 ", b" 2.5 ")), ("background", "transparent"))
        self.assertEqual(self.files_in(bakes), before)

        for name, content in files.items():
            (self.workspace.folder / name.removeprefix("Bush/")).write_bytes(content)
        self.succeed(f"render bush.obj --background transparent {SMALL_FLAGS} -o bush.png")
        np.testing.assert_array_equal(rgba(answer.body), rgba(self.workspace.read("bush.png")))
        self.assertNotEqual(self.files_in(bakes), before)

    def test_data_give_the_picture_and_the_assumptions_of_the_command_line(self):
        (self.workspace.folder / "plot.csv").write_bytes(plot())
        told = self.succeed(
            f"render --trees plot.csv --dem dem.asc --crs {CRS} {SMALL_FLAGS} -o plot.png"
        ).stderr
        answer = self.draw(TREES, self.dem, IN_CRS)
        np.testing.assert_array_equal(rgba(answer.body), rgba(self.workspace.read("plot.png")))
        assumed = json.loads(answer.headers["Verdure-Report"])["assumed"]
        self.assertEqual(
            [f"Assumed: {line}" for line in assumed],
            [line for line in told.splitlines() if "Assumed" in line],
        )

    def test_a_shapefile_comes_in_a_zip_or_as_parts_of_one_name(self):
        folder = self.workspace.folder / "shape"
        folder.mkdir()
        gdal.VectorTranslate(str(folder / "Bäume.shp"), points(NAMED_CRS).decode())
        files = {file.name: file.read_bytes() for file in folder.iterdir()}
        self.assertEqual(
            self.put("zipped", ("trees", "a.zip", zipped(files | {"about.pdf": b"x"}))).status, 201
        )
        self.assertEqual(
            self.put("loose", *(("trees", name, content) for name, content in files.items())).status, 201
        )
        self.assertEqual((self.tree_count("zipped"), self.tree_count("loose")), (3, 3))

    def test_a_second_table_is_told_of_and_a_unit_follows_a_models_name(self):
        both = zipped({"a.csv": plot(), "b.geojson": points(NAMED_CRS)})
        [warning] = self.put("both", ("trees", "a.zip", both)).json()["warnings"]
        self.assertIn("trees/a.csv is not read", warning)
        answer = self.draw(("model", "panel.obj:cm", PANEL.replace(b" 3 ", b" 30 ")))
        self.assertIn("0.3 m tall", answer.headers["Verdure-Report"])

    def test_a_scene_is_stored_replaced_and_removed_for_every_replica(self):
        made = self.put("plot", TREES, self.dem, IN_CRS, ("heading", 70), ("year", 2001))
        self.assertEqual(made.status, 201, made.body)
        scene = made.json()["scene"]
        self.assertEqual(
            (scene["uploaded"], scene["year"], scene["views"]["stand"]["heading"]), (True, 2001, 70)
        )
        self.assertIn("region", " ".join(made.json()["assumed"]))
        self.assertNotIn(str(self.workspace.folder).encode(), made.body)
        self.assertEqual(self.replica.ask("/v1/scenes/plot").json(), scene)
        self.assertIn(scene, self.replica.ask("/v1/scenes").json()["scenes"])
        self.assertIn("4 trees", self.succeed("check store/plot.json").stdout)

        self.assertEqual(
            self.put("plot", ("trees", "plot.csv", plot(count=6)), IN_CRS, server=self.replica).status, 200
        )
        self.assertEqual(self.tree_count("plot"), 6)
        self.assertEqual(len(list(self.store.glob("plot.*"))), 2)
        self.assertEqual(self.send("DELETE", "/v1/scenes/plot").status, 204)
        self.assertEqual(self.replica.ask("/v1/scenes/plot").status, 404)
        self.assertEqual(list(self.store.glob("plot.*")), [])
        self.assert_problem(self.send("DELETE", "/v1/scenes/plot"), 404, "no uploaded scene")

    def test_a_reader_always_meets_a_whole_scene_while_it_is_replaced(self):
        self.put("busy", TREES, self.dem, IN_CRS)
        with ThreadPoolExecutor(2) as writers:
            puts = [
                writers.submit(self.put, "busy", ("trees", "plot.csv", plot(count=count)), self.dem, IN_CRS)
                for count in (5, 6, 7)
            ]
            counts = set()
            while not all(put.done() for put in puts):
                counts.add(self.tree_count("busy", self.replica))
        self.assertEqual([put.result().status for put in puts], [200] * 3)
        self.assertLessEqual(counts, {4, 5, 6, 7})
        self.assertEqual(len(list(self.store.glob("busy.*"))), 2)

    def test_conditions_are_honoured(self):
        self.assert_problem(self.put("tagged", TREES, If_Match='"0"'), 412, "no scene")
        tag = self.put("tagged", TREES, If_None_Match="*").headers["ETag"]
        self.assert_problem(self.put("tagged", TREES, If_None_Match="*"), 412, "already")
        self.assertEqual(self.put("tagged", TREES, If_Match=tag).status, 200)
        self.assert_problem(self.put("tagged", TREES, If_Match=tag), 412, "has changed")
        self.assert_problem(self.send("DELETE", "/v1/scenes/tagged", If_Match=tag), 412, "has changed")
        described = self.server.ask("/v1/scenes/tagged").headers["ETag"]
        self.assertEqual(self.send("DELETE", "/v1/scenes/tagged", If_Match=described).status, 204)

    def test_saved_edits_stay_only_if_they_fit(self):
        self.put("edited", TREES, IN_CRS)
        self.edit("edited", [WEST + 580, SOUTH + 580])
        self.assertEqual(
            self.put("edited", ("trees", "more.csv", plot(count=8)), IN_CRS).json()["warnings"], []
        )
        self.assertEqual(self.tree_count("edited"), 7)
        moved = self.put("edited", TREES, ("crs", "EPSG:32632"))
        self.assertIn("edits are set aside", moved.json()["warnings"][0])
        self.assertEqual(self.tree_count("edited"), 4)
        self.assertEqual(len(json.loads(self.workspace.read("store/edited.edits.json.bak"))["edits"]), 1)
        self.send("DELETE", "/v1/scenes/edited")
        self.assertEqual(list(self.store.glob("edited.*")), [])

    def test_a_scene_that_was_not_uploaded_is_never_touched(self):
        self.workspace.write_scene("store/mine.json", size_m=100)
        self.put("changed", TREES)
        changed = self.store / "changed.json"
        changed.write_text(changed.read_text().replace('"seed": 1', '"seed": 2'))
        before = self.files_in(self.store)
        for scene, cause in [
            ("hill", "not uploaded"),
            ("mine", "not uploaded"),
            ("changed", "edited on the server"),
        ]:
            self.assert_problem(self.put(scene, TREES), 409, cause)
            self.assert_problem(self.send("DELETE", f"/v1/scenes/{scene}"), 409, cause)
        for scene in ["mine.edits", ".hidden", "a%20b"]:
            self.assert_problem(self.put(scene, TREES), 400, "letters, digits", "id")
        self.assertEqual(self.files_in(self.store), before)

    def test_a_kill_leaves_the_old_scene_and_the_next_start_clears_up(self):
        victim = self.start()
        self.put("kept", TREES, IN_CRS, server=victim)
        self.edit("kept", [WEST + 580, SOUTH + 580])
        before = self.files_in(self.store)
        with victim.send(head("PUT /v1/scenes/kept", 9999) + "--"), victim.send(
            head("POST /v1/render.png", 9999) + "--"
        ):
            until(lambda: list(self.store.glob("kept.*/body")) and self.files_in(self.temporary))
            victim.process.kill()
            victim.process.wait()
        # The worst moment is when edits that do not fit have gone, and the new scene has not yet come.
        unfinished = next(self.store.glob("kept.*/body")).parent
        (self.store / "kept.edits.json").rename(unfinished / "displaced.edits")
        self.assertEqual(self.tree_count("kept", self.start()), 3)
        self.assertEqual(self.files_in(self.store), before)

    def test_refusals_come_before_the_body(self):
        for line in ["POST /v1/render.png", "PUT /v1/scenes/early"]:
            with self.server.send(head(line, 1000, token="wrong")) as client:
                self.assert_problem(read_answer(client), 401, "token")
            with self.server.send(head(line, 3_000_001)) as client:
                self.assert_problem(read_answer(client), 413, "limit of 3000000 bytes")
        self.assert_problem(
            self.send("POST", "/v1/render.png", Content_Type="application/json"), 400, "multipart", "body"
        )
        chunks = iter([form(TREES)[:-20], *[bytes(1_000_000)] * 3])
        answer = self.server.ask(
            "/v1/render.png", "POST", chunks, Authorization=f"Bearer {TOKEN}", Content_Type=FORM
        )
        self.assert_problem(answer, 413, "limit of 3000000 bytes")

    def test_an_upload_that_stalls_holds_up_nothing_and_leaves_nothing(self):
        with self.server.send(head("POST /v1/render.png", 2_000_000) + "--"):
            until(lambda: self.files_in(self.temporary))
            self.assertEqual(self.draw(("model", "panel.obj", PANEL)).status, 200)
        until(lambda: not self.files_in(self.temporary))

    def test_a_file_that_cannot_be_used_is_named_and_nothing_is_stored(self):
        before = self.files_in(self.store)
        for parts, part, cause in [
            ([("dem", "dem.tif", b"no raster"), TREES], "dem", "dem/dem.tif: cannot open it as a raster"),
            ([self.dem, ("trees", "plot.csv", b"a,b\n1,2\n")], "trees", "trees/plot.csv"),
            ([("trees", "plot.zip", b"no zip")], "trees", "cannot be read as a zip"),
            ([("trees", "a.csv", plot()), ("trees", "b.csv", plot())], "trees", "both 'a.csv' and 'b.csv'"),
            ([("tree", "plot.csv", plot())], "tree", "did you mean 'trees'"),
            ([TREES, ("plot-size", "wide")], "plot_size", "wide"),
            ([TREES, ("widht", 5)], "widht", "did you mean 'width'"),
            ([("model", "panel.obj", PANEL)], "model", "not stored"),
            ([TREES, ("width", 99999)], "width", "over the limit"),
            ([TREES, ("frames", 4)], "frames", "one picture"),
            ([TREES, ("species_codes", "latin-2")], "species_codes", "latin-2"),
            ([("trees", "plot.shp", b"x")], "trees", "send its .shx"),
            ([("width", 5)], "body", "send either"),
        ]:
            with self.subTest(cause):
                answer = self.put("bad", *parts)
                self.assert_problem(answer, 400, cause, part)
                self.assertNotIn(str(self.workspace.folder).encode(), answer.body)
        self.assert_problem(self.draw(("model", "tree.glb", b"glTF")), 400, "model/tree.glb", "model")
        self.assertEqual(self.files_in(self.store), before)
