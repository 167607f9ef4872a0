"""Sharing, caching and refusing work, and clients that are slow, rude or gone."""

import contextlib
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

from scripts.lib.server import read_answer
from tests.end_to_end.harness import SOUTH, WEST, WorkspaceCase, rgba, tile_at

HILL = "/v1/scenes/hill"
SMALL = f"{HILL}/render.png?width=96&height=64&quality=draft"
# Clouds take minutes to draw at this size, and need no planning, so a worker is busy with them at once.
CLOUDS = f"eye={WEST + 900},{SOUTH + 600},400&pitch=20&fov=20&cloud_cover=0.6"
ENDLESS = f"{HILL}/render.png?width=8192&height=4096&quality=reference&{CLOUDS}"
DRAWN = 'verdure_renders_total{outcome="drawn"}'
ABANDONED = 'verdure_renders_total{outcome="abandoned"}'


def occupy(server):
    """Keeps the worker busy until the connection is closed."""
    blocker = server.send(f"GET {ENDLESS} HTTP/1.1\r\n\r\n")
    server.await_metric("verdure_busy_workers", 1)
    return blocker


class Overload(WorkspaceCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.server = cls.serve("hill.json --max-queue 2 --max-connections 40 --render-timeout 900")

    def test_a_full_queue_refuses_and_work_whose_client_has_gone_is_dropped(self):
        server = self.server
        kept = server.ask(SMALL)
        before = server.metrics()
        with occupy(server):
            queued = [server.send(f"GET {SMALL}&t={t} HTTP/1.1\r\n\r\n") for t in (1, 2)]
            server.await_metric("verdure_queued_renders", 2)
            refused = server.ask(f"{SMALL}&t=3")
            self.assert_problem(refused, 503, "queue is full")
            self.assertGreater(int(refused.headers["Retry-After"]), 0)
            self.assertEqual(server.ask("/healthz").json()["queued"], 2)
            self.assertEqual(server.ask(SMALL).body, kept.body)
            queued[0].close()
            server.await_metric("verdure_queued_renders", 1)
        with queued[1]:
            self.assertEqual(read_answer(queued[1]).status, 200)
        after = server.metrics()
        self.assertEqual([after[name] - before[name] for name in (DRAWN, ABANDONED)], [1, 2])

    def test_equal_requests_share_a_render_and_leave_room_for_health(self):
        server = self.server
        before = server.metrics()[DRAWN]
        with ThreadPoolExecutor(29) as pool, occupy(server):
            pending = pool.map(server.ask, [f"{SMALL}&t=4&_={client}" for client in range(29)])
            server.await_metric("verdure_coalesced_waiting", 28)
            self.assert_problem(server.ask(f"{SMALL}&t=4"), 503, "queue is full")
            self.assertEqual(server.ask("/healthz").status, 200)
        answers = list(pending)
        self.assertEqual({(answer.status, answer.body) for answer in answers}, {(200, answers[0].body)})
        self.assertEqual(server.metrics()[DRAWN] - before, 1)

    def test_a_metatile_is_drawn_once_whichever_tile_is_first(self):
        server = self.server
        west, south, east, north = server.ask(HILL).json()["bounds_lonlat"]
        x, y = (index // 4 * 4 for index in tile_at((west + east) / 2, (south + north) / 2, 17))
        tiles = [f"{HILL}/tiles/17/{x + i % 4}/{y + i // 4}.png?quality=draft" for i in range(16)]
        before = server.metrics()[DRAWN]
        with ThreadPoolExecutor(16) as pool, occupy(server):
            pending = pool.map(server.ask, tiles)
            server.await_metric("verdure_coalesced_waiting", 15)
        bodies = [answer.body for answer in pending]
        self.assertEqual(len(set(bodies)), 16)
        self.assertEqual(rgba(server.ask(tiles[5].replace("png", "jpg")).body).shape, (256, 256, 4))
        self.assertEqual(rgba(server.ask(f"{HILL}/tiles/17/0/0.png").body).max(), 0)
        for address in ["23/0/0", "3/8/0", "3/0/8", "3/-1/0", "3/0/99999999999", "3/0/0@3x", "a/0/0"]:
            self.assert_problem(server.ask(f"{HILL}/tiles/{address}.png"), 404, "no such tile")
        self.assertEqual(server.metrics()[DRAWN] - before, 1)

        other = self.serve("hill.json --cache-bytes 0")
        self.assertEqual(other.ask(tiles[14]).body, bodies[14])

    def test_a_tag_is_known_with_no_render_and_on_any_replica(self):
        first = self.server.ask(f"{SMALL}&t=5&exposure=1")
        self.assertRegex(first.headers["Server-Timing"], r"encode;dur=.*plants;dur=.*queue;dur=.*total;dur=")
        again = self.server.ask(f"{SMALL}&exposure=1&t=5")
        self.assertEqual((again.headers["Cache-Status"], again.body), ("verdure; hit", first.body))

        other = self.serve("hill.json --device cpu,cpu")
        unchanged = other.ask(f"{SMALL}&t=5&exposure=1", If_None_Match=first.headers["ETag"])
        self.assertEqual((unchanged.status, unchanged.headers["ETag"]), (304, first.headers["ETag"]))
        self.assertEqual(other.metrics()[DRAWN], 0)
        self.assertEqual(other.ask(f"{SMALL}&t=5", If_None_Match=first.headers["ETag"]).status, 200)
        with occupy(other):  # The second worker draws meanwhile.
            self.assertEqual(other.ask(f"{SMALL}&t=5&exposure=1").body, first.body)

    def test_only_the_scenes_revision_makes_an_answer_immutable(self):
        revision = self.server.ask(HILL).json()["revision"]
        for query, immutable in [("", False), ("&revision=0", False), (f"&revision={revision}", True)]:
            answer = self.server.ask(SMALL + query)
            self.assertEqual("immutable" in answer.headers["Cache-Control"], immutable)

    def test_slow_and_idle_clients_lose_their_place_to_others(self):
        starts = ["", "GET /healthz HTTP/1.1\r\nA: ", f"POST {SMALL} HTTP/1.1\r\nContent-Length: 9\r\n\r\n{{"]
        with contextlib.ExitStack() as stack:
            for client in range(100):
                stack.enter_context(self.server.send(starts[client % 3]))
            self.assertEqual(self.server.ask(SMALL).status, 200)
            self.assertGreaterEqual(self.server.metrics()["verdure_evicted_connections_total"], 60)

    def test_a_request_past_a_limit_is_refused_before_it_has_ended(self):
        post = f"POST {SMALL} HTTP/1.1\r\n"
        for start, status, words in [
            (f"{post}Content-Length: 9999999999999\r\n\r\n", 413, "limit of 1048576"),
            (f"{post}Content-Length: 2000000\r\nExpect: 100-continue\r\n\r\n", 413, "limit of 1048576"),
            (f"{post}Transfer-Encoding: chunked\r\n\r\nfffffff\r\n" + " " * 1_100_000, 413, "1048576"),
            (f"{post}Cookie: " + "a" * 40_000, 431, "limit of 30720"),
            (post + f"Cookie: {'a' * 1000}\r\n" * 40, 431, "limit of 30720"),
            ("GET /" + "a" * 40_000, 414, "URL is too long"),
            ("\x16\x03\x01\x02\r\n", 400, "not HTTP"),
        ]:
            with self.subTest(start[:120]), self.server.send(start) as client:
                self.assert_problem(read_answer(client), status, words)
        self.assertEqual(self.server.ask(SMALL).status, 200)

    def test_a_client_that_closes_its_half_still_gets_an_answer(self):
        with self.server.send(f"GET {ENDLESS} HTTP/1.1\r\n\r\n") as client:
            client.shutdown(socket.SHUT_WR)
            self.assert_problem(read_answer(client), 503, "abandoned")
        self.server.await_metric("verdure_busy_workers", 0)

    def test_a_connection_carries_request_after_request(self):
        with contextlib.closing(self.server.connect()) as connection:
            for method, target, body, status in [
                ("POST", SMALL, iter([b'{"t"', b": 6}"]), 200),
                ("HEAD", SMALL, None, 200),
                ("GET", "/none", None, 404),
                ("POST", SMALL, b"{}", 200),
            ]:
                connection.request(method, target, body)
                with connection.getresponse() as answer:
                    self.assertEqual((answer.status, answer.will_close), (status, False))
                    self.assertEqual(bool(answer.read()), method != "HEAD")

    def test_sigterm_finishes_the_requests_in_hand_and_takes_no_more(self):
        server = self.serve("hill.json")
        with occupy(server) as blocker, server.send(f"GET {SMALL} HTTP/1.1\r\n\r\n") as waiting:
            server.await_metric("verdure_queued_renders", 1)
            with server.send("") as idle:  # It comes last, so that it cannot time out before the signal.
                server.process.send_signal(signal.SIGTERM)
                self.assertEqual(idle.recv(1), b"")
                self.assertRaises(ConnectionRefusedError, server.ask, "/readyz")
                blocker.close()
                answer = read_answer(waiting)
        self.assertEqual((answer.status, answer.body), (200, self.server.ask(SMALL).body))
        self.assertEqual(server.process.wait(), 0)
