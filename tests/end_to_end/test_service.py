"""How the server starts, keeps to its limits, and stops."""

import json
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor

from scripts.lib.server import Server, read_answer, until
from tests.end_to_end.harness import CRS, WorkspaceCase, rgba

RENDER = "/v1/scenes/hill/render.png"
SMALL = f"{RENDER}?width=96&height=64&quality=draft"


class Service(WorkspaceCase):
    def test_with_no_scene_it_serves_the_built_in_ones_and_stops_on_a_signal(self) -> None:
        server = self.serve("")
        picture = rgba(server.ask("/v1/scenes/valley/render.png?width=96&height=64&quality=draft").body)
        self.assertGreater(picture[:4, :, 2].mean(), picture[-20:, :, 2].mean() + 30, "sky above land")
        self.assertEqual(server.stop(), 0)

    def test_a_port_in_use_or_a_shared_id_is_an_error(self) -> None:
        server = self.serve("hill.json")
        self.assert_refused(f"serve hill.json --port {server.port}", "cannot listen", "in use", code=1)
        self.assert_refused("serve hill.json ./hill.json", "'hill'", "rename one")
        self.assert_refused("serve hill.json --max-queue 0", "max-queue")

    def test_limits_are_settings_and_the_server_outlives_them(self) -> None:
        server = self.serve("hill.json --max-side 100 --max-body 1000 --max-plant-rows 10")
        self.assert_problem(server.ask(f"{RENDER}?width=101&height=9"), 400, "limit of 100", "width")
        self.assert_problem(server.ask("/v1/scenes/hill/plants.csv"), 400, "limit of 10 plants", "bbox")
        self.assert_problem(server.ask(RENDER, "POST", " " * 1001), 413, "1000 bytes")
        chunks = b"3e9\r\n" + b" " * 0x3E9 + b"\r\n0\r\n\r\n"
        self.assert_problem(server.ask(RENDER, "POST", chunks, Transfer_Encoding="chunked"), 413, "1000")
        self.assert_problem(server.ask(RENDER, "POST", "[" * 100), 400, "levels deep", "body")
        self.assert_problem(server.ask(f"{RENDER}?_={'x' * 9000}"), 414, "POST")
        self.assertEqual(server.ask(SMALL).status, 200)

    def test_a_render_out_of_time_is_a_503(self) -> None:
        answer = self.serve("hill.json --render-timeout 0.000001").ask(SMALL)
        self.assert_problem(answer, 503, "time allowed")
        self.assertIn("Retry-After", answer.headers)

    def test_under_overload_each_answer_is_the_right_picture_or_a_503(self) -> None:
        server = self.serve("hill.json --max-queue 1")
        targets = [f"{SMALL}&exposure={client / 10}" for client in range(12)]
        with ThreadPoolExecutor(len(targets) + 1) as pool:
            health, *answers = pool.map(server.ask, ["/healthz", *targets])
        self.assertEqual(health.status, 200)
        self.assertIn(200, [answer.status for answer in answers])
        for target, answer in zip(targets, answers):
            if answer.status == 200:
                self.assertEqual(answer.body, server.ask(target).body)
            else:
                self.assert_problem(answer, 503, "queue is full")

    def test_workers_that_share_a_device_draw_what_one_does(self) -> None:
        one, three = self.serve("hill.json"), self.serve("hill.json --workers-per-device 3")
        self.assertEqual(three.metrics()["verdure_workers"], 3)
        targets = [f"{SMALL}&heading={60 * client}" for client in range(6)]
        with ThreadPoolExecutor(len(targets)) as pool:
            for target, answer in zip(targets, pool.map(three.ask, targets)):
                self.assertEqual(answer.body, one.ask(target).body)

    def test_a_flag_overrides_the_environment_which_overrides_the_config_file(self) -> None:
        (self.workspace.folder / "etc").mkdir()
        config = self.workspace.folder / "etc/config.json"
        settings = dict(max_side=50, max_body=60, max_json_depth=3, client_timeout=2, cors=["*"])
        config.write_text(json.dumps(settings | dict(private=False, scenes=["../hill.json"])))
        variables = {"VERDURE_MAX_SIDE": "51", "VERDURE_MAX_BODY": "61", "VERDURE_LOG_FORMAT": "text"}
        server = Server(self.workspace.folder, ["--config", str(config), "--max-side", "52"],
                        self.workspace.environment | variables)
        self.addCleanup(server.stop)
        with server.send("GET / HT") as slow:
            self.assert_problem(read_answer(slow), 408, "over 2 seconds")
        self.assert_problem(server.ask(f"{RENDER}?width=99&height=9"), 400, "limit of 52", "width")
        self.assert_problem(server.ask(RENDER, "POST", " " * 99), 413, "61 bytes")
        self.assert_problem(server.ask(RENDER, "POST", '{"_": [[[]]]}'), 400, "3 levels", "body")
        self.assertEqual(server.ask("/healthz").headers["Access-Control-Allow-Origin"], "*")
        self.assertIn("[info] Serving at", server.log())

        for broken, words in [({"max_sid": 5}, "mean 'max_side'"), ({"max_queue": 0}, "'max_queue'")]:
            config.write_text(json.dumps(broken))
            self.assert_refused("serve --config etc/config.json", "config.json", words)

    def test_an_empty_folder_is_served_until_scenes_come(self) -> None:
        (self.workspace.folder / "empty").mkdir()
        server = self.serve("empty")
        self.assertIn("no scene to serve", server.log())
        self.assertEqual((server.ask("/readyz").status, server.ask("/v1/scenes").json()["scenes"]), (200, []))
        self.workspace.write_scene("empty/hill.json")
        server.process.send_signal(signal.SIGHUP)
        until(lambda: "Reloaded" in server.log())
        self.assertEqual(server.ask(SMALL).status, 200)

    def test_a_bad_file_in_the_folder_keeps_no_other_scene_from_being_served(self) -> None:
        folder = self.workspace.folder / "mixed"
        folder.mkdir()
        self.workspace.write_scene("mixed/hill.json")
        self.workspace.write_scene("mixed/lost.json", elevation={"file": "gone.tif"})
        (folder / "cut.json").write_text('{"version": 1, "size_m"')
        point = {"type": "Feature", "properties": {}, "geometry": {"type": "Point", "coordinates": [1, 2]}}
        points = {"type": "FeatureCollection", "features": [point] * 200_000}
        (folder / "large.json").write_text(json.dumps(points))
        server = self.serve("mixed")
        self.assertEqual(server.ask(SMALL).status, 200)
        for name, words in [("lost", "gone.tif"), ("cut", "cut.json")]:
            self.assertIn(words, server.log())
            self.assert_problem(server.ask(SMALL.replace("hill", name)), 500, words)
        self.assertIn("hill", [scene["id"] for scene in server.ask("/v1/scenes").json()["scenes"]])
        self.assert_refused("serve mixed/lost.json", "gone.tif")

    def test_a_raster_that_is_copied_over_gives_a_new_revision_and_never_a_mixed_picture(self) -> None:
        folder = self.workspace.folder
        self.workspace.write_raster("bare.asc", lambda x, y: 0)
        shutil.copy(folder / "cover.asc", folder / "live.asc")
        self.succeed(f"init --dem dem.asc --cover live.asc --crs {CRS} --species pine -o live.json")
        server = self.serve("live.json")
        cover = SMALL.replace("hill", "live") + "&layer=cover"

        def state() -> tuple[str, str, bytes]:
            answer = server.ask(cover)
            listed = server.ask("/v1/scenes").json()["scenes"][0]
            return listed["revision"], answer.headers["ETag"], answer.body

        wooded = state()
        shutil.copy(folder / "bare.asc", folder / "live.asc")
        bare = state()
        for before, after in zip(wooded, bare):
            self.assertNotEqual(before, after)
        self.assertEqual(rgba(bare[2])[..., 0].max(), 0)

        (folder / "live.asc").write_bytes(self.workspace.read("cover.asc")[:30])
        self.assert_problem(server.ask(cover), 500, "live.asc")
        shutil.copy(folder / "cover.asc", folder / "live.asc")
        self.assertEqual(state(), wooded)

    def test_sighup_reloads_scenes_and_keeps_one_that_is_now_broken(self) -> None:
        folder = self.workspace.folder / "scenes"
        folder.mkdir()
        for name in ["changed", "broken", "removed"]:
            self.workspace.write_scene(f"scenes/{name}.json", attribution="old")
        server = self.serve("scenes")
        picture = SMALL.replace("hill", "changed")
        before = server.ask(picture)

        self.workspace.write_scene("scenes/changed.json", attribution="new", defaults={"exposure": -2})
        self.workspace.write_scene("scenes/added.json", attribution="new")
        (folder / "broken.json").write_text("{")
        (folder / "removed.json").unlink()
        server.process.send_signal(signal.SIGHUP)
        until(lambda: "Reloaded" in server.log())
        scenes = {scene["id"]: scene["attribution"] for scene in server.ask("/v1/scenes").json()["scenes"]}
        self.assertEqual(scenes, {"added": "new", "broken": "old", "changed": "new"})
        self.assertIn("broken.json", server.log())
        after = server.ask(picture, If_None_Match=before.headers["ETag"])
        self.assertLess(rgba(after.body).mean(), rgba(before.body).mean() - 20)
