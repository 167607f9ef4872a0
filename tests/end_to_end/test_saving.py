"""Saved edits do what their preview showed, are saved once, and cannot break a scene."""

import json
import math
import shutil
import stat
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from scripts.lib.server import PROGRAM, until
from tests.end_to_end.harness import WorkspaceCase

RELEASED = Path(__file__).parents[1] / "fixtures/edits-0.1.0"
SIGNED = {"Authorization": "Bearer sesame"}
MAP = dict(target=[0, 0], pitch=-90, projection="orthographic", span=90, width=64, height=64, quality="draft")
THINNING = {"op": "thin", "at": [0, 0], "radius": 40, "keep": 0.5}
PAINTING = {"op": "paint", "at": [0, 0], "radius": 40, "species": "pine", "per_hectare": 60}
FELLING = {"op": "clear", "at": [80, 80], "radius": 10}
NAMES = "first second undone twice once deep linked weak seeded large".split()


class Saving(WorkspaceCase):
    """Each test has a copy of one wood to itself."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.folder = Path(shutil.copytree(RELEASED, cls.workspace.folder / "woods"))
        wood = json.loads((RELEASED / "released.json").read_text())
        cls.workspace.write_scene("woods/unedited.json", **wood)
        wood["forest"]["cover"]["fraction"] = 0.6
        for name in NAMES:
            cls.workspace.write_scene(f"woods/{name}.json", **wood)
        cls.server = cls.serve("woods --token sesame")

    def save(self, name, edits, **headers):
        return self.server.ask(f"/v1/scenes/{name}/edits", "POST", json.dumps(edits), **SIGNED | headers)

    def saved(self, name):
        return self.server.ask(f"/v1/scenes/{name}/edits").json()["edits"]

    def table(self, name):
        return self.server.ask(f"/v1/scenes/{name}/plants.csv").body

    def report(self, name, edits, **parameters):
        body = json.dumps(MAP | {"edits": edits} | parameters)
        return self.server.ask(f"/v1/scenes/{name}/render.json", "POST", body).json()

    def trees_seen(self, name, edits):
        plants = self.report(name, edits)["plants"]
        return {(plant["x"], plant["y"], plant["height_m"]) for plant in plants}

    def test_edits_do_what_their_preview_showed_though_another_was_saved_first(self):
        before, preview = self.trees_seen("first", []), self.trees_seen("first", [THINNING, PAINTING])
        self.assertGreater(min(len(before - preview), len(preview - before)), 10)
        self.save("first", [FELLING, THINNING | {"at": [-80, 80], "radius": 10}])
        self.assertEqual(self.save("first", [THINNING | {"radius": 40.0}, PAINTING]).status, 201)
        self.assertEqual(self.trees_seen("first", []), preview)

    def test_a_second_thinning_fells_more_and_outlasts_the_first(self):
        self.save("second", THINNING)
        once = set(self.table("second").splitlines())
        [second] = self.save("second", THINNING).json()["edits"]
        self.assertGreater(len(once - set(self.table("second").splitlines())), 10)
        self.server.ask("/v1/scenes/second/edits/1", "DELETE", **SIGNED)
        self.assertEqual(self.trees_seen("second", []), self.trees_seen("twice", [second]))

    def test_a_save_that_was_undone_leaves_no_trace_in_a_preview(self):
        before = self.report("undone", [THINNING, PAINTING])
        self.save("undone", FELLING)
        self.server.ask("/v1/scenes/undone/edits/1", "DELETE", **SIGNED)
        self.assertEqual(self.report("undone", [THINNING, PAINTING], t=0)["plants"], before["plants"])

    def test_edits_that_the_first_release_saved_keep_their_trees(self):
        def places(table):
            return sorted(line.split(b",")[:5] for line in table.splitlines())

        exported = places((RELEASED / "released.csv").read_bytes())
        edits = json.loads((RELEASED / "released.edits.json").read_text())["edits"]
        self.assertEqual((places(self.table("released")), self.saved("released")), (exported, edits))
        self.assertEqual(self.trees_seen("unedited", edits), self.trees_seen("released", []))
        self.assertEqual(self.save("released", FELLING | {"plants": "grass"}).status, 201)
        self.succeed("export woods/released.json -o again.csv")
        self.assertEqual(places(self.workspace.read("again.csv")), exported)

    def test_an_edit_is_saved_once_however_often_it_is_sent(self):
        first, second = THINNING | {"uid": "a"}, PAINTING | {"uid": "b"}
        tag = self.server.ask("/v1/scenes/once/edits").headers["ETag"]
        with ThreadPoolExecutor(4) as pool:
            answers = list(pool.map(lambda _: self.save("once", first, If_Match=tag), range(4)))
        self.assertEqual({(each.status, each.body) for each in answers}, {(201, answers[0].body)})
        self.assertEqual([edit["id"] for edit in self.save("once", [first, second]).json()["edits"]], [1, 2])
        self.assertEqual(self.trees_seen("once", [first, second]), self.trees_seen("once", []))
        self.assert_problem(self.save("once", first | {"keep": 0.1}), 409, "edit 1")
        self.assert_problem(self.save("once", [FELLING | {"uid": "c"}] * 2), 400, "[1].uid", "body")
        for _ in range(2):
            self.assertEqual(self.save("once", [FELLING, FELLING], Idempotency_Key="k").status, 201)
        self.assertEqual([edit["id"] for edit in self.saved("once")], [1, 2, 3, 4])

    def test_an_edit_that_would_not_read_back_is_not_written(self):
        self.save("deep", FELLING)
        before = (self.folder / "deep.edits.json").read_bytes()
        geometry = {"type": "Polygon", "coordinates": [[[0, 0], [9, 0], [0, 9]]]}
        edit = {"op": "clear", "geometry": geometry | {"note": json.loads("[" * 30 + "1" + "]" * 30)}}
        self.assert_problem(self.save("deep", edit), 400, "nested", "body")
        self.assertEqual((self.folder / "deep.edits.json").read_bytes(), before)

    def test_a_save_keeps_a_link_and_the_files_mode(self):
        link, target = self.folder / "linked.edits.json", self.workspace.folder / "elsewhere.json"
        link.symlink_to("../elsewhere.json")
        self.save("linked", FELLING)
        target.chmod(0o640)
        self.save("linked", FELLING)
        self.assertEqual((link.is_symlink(), stat.S_IMODE(target.stat().st_mode)), (True, 0o640))
        self.assertEqual(len(json.loads(target.read_text())["edits"]), 2)

    def test_only_a_strong_tag_of_the_revision_saves(self):
        tag = self.server.ask("/v1/scenes/weak/edits").headers["ETag"]
        self.assert_problem(self.save("weak", FELLING, If_Match=f"W/{tag}"), 412, "weak")
        self.assert_problem(self.save("weak", FELLING, If_Match=f'"0{tag[1:]}'), 412, "changed")
        self.assertEqual(self.saved("weak"), [])
        self.assertEqual(self.save("weak", [FELLING] * 50, If_Match=f'"other", {tag}').status, 201)
        packed = self.server.ask("/v1/scenes/weak/edits", Accept_Encoding="gzip")
        self.assertEqual(packed.headers["Content-Encoding"], "gzip")
        self.assertEqual(self.save("weak", FELLING, If_Match=packed.headers["ETag"]).status, 201)

    def test_a_save_does_not_wait_for_tiles_that_are_seeded_into_its_folder(self):
        command = [PROGRAM, *"tiles hill.json --zoom 21 -o woods/".split()]
        place = dict(cwd=self.workspace.folder, env=self.workspace.environment, stderr=subprocess.DEVNULL)
        with ThreadPoolExecutor(1) as pool, subprocess.Popen(command, **place) as seeder:
            try:
                until(lambda: (self.folder / "metadata.json").exists() or seeder.poll() is not None)
                self.assertEqual(pool.submit(self.save, "seeded", FELLING).result(60).status, 201)
                self.assertIsNone(seeder.poll())
            finally:
                seeder.kill()

    def test_a_save_reads_only_what_is_new_in_a_large_file(self):
        def seconds(work):
            start = time.monotonic()
            work()
            return time.monotonic() - start

        ring = [[50 * math.cos(step / 32), 50 * math.sin(step / 32)] for step in range(200)]
        polygon = {"op": "clear", "geometry": {"type": "Polygon", "coordinates": [ring]}}
        edits = [PAINTING | {"id": 1, "species": "oak"}, *(polygon | {"id": id} for id in range(2, 2000))]
        self.workspace.write_scene("woods/large.edits.json", next_id=2000, edits=edits)
        reading = seconds(lambda: self.server.ask("/v1/scenes/large"))
        saving = min(seconds(lambda: self.save("large", PAINTING | {"species": "fir"})) for _ in range(3))
        self.assertLess(saving, reading / 2)
        revision = self.server.ask("/v1/scenes/large/edits/1", "DELETE", **SIGNED).json()["revision"]
        self.assertEqual(self.serve("woods/large.json").ask("/v1/scenes/large").json()["revision"], revision)
