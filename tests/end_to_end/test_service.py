"""How the server starts, keeps to its limits, and stops."""

from concurrent.futures import ThreadPoolExecutor

from tests.end_to_end.harness import WorkspaceCase, rgba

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

    def test_a_client_that_leaves_harms_nobody(self) -> None:
        server = self.serve("hill.json")
        connection = server.connect()
        connection.request("GET", SMALL)
        connection.close()
        self.assertEqual(server.ask(SMALL).status, 200)
        self.assertEqual(server.stop(), 0)
