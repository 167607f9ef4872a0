"""docker/nginx.conf in a real nginx, before two real replicas."""

import http.client
import json
import os
import shutil
import socket
import subprocess
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from scripts.lib.server import PATIENCE_SECONDS, Answer, Server
from tests.end_to_end.forms import FORM, form, plot
from tests.end_to_end.harness import WorkspaceCase

ROOT = Path(__file__).parents[2]
SCENE = "/v1/scenes/plain"
TOKEN = "a token for the tests"
MAIN_CONFIGURATION = """
    daemon off; master_process off; pid nginx.pid; events {}
    http {
        client_body_temp_path body; proxy_temp_path proxy;
        fastcgi_temp_path fastcgi; scgi_temp_path scgi; uwsgi_temp_path uwsgi;
        include site.conf;
    }"""


class Nginx:
    """It listens on a socket in `folder`, where it keeps all its files."""

    def __init__(self, folder: Path, replicas: list[Server]) -> None:
        folder.mkdir()
        self.address = folder / "socket"
        site = (ROOT / "docker/nginx.conf").read_text()
        for deployed, local in {
            "listen 8080;": f"listen unix:{self.address}; add_header X-Replica $upstream_addr;",
            "/tmp/verdure-cache": "cache",
            "/dev/stdout": "access.log",
        }.items():
            assert deployed in site
            site = site.replace(deployed, local)
        (folder / "site.conf").write_text(site)
        (folder / "nginx.conf").write_text(MAIN_CONFIGURATION)
        (folder / "replicas.conf").write_text("".join(f"server 127.0.0.1:{each.port};" for each in replicas))
        program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin:{ROOT}/build/nginx/usr/sbin")
        assert program, "nginx is missing; scripts/test fetches it"
        self.process = subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"])
        while not (folder / "nginx.pid").exists():
            assert self.process.poll() is None, (folder / "error.log").read_text()
            time.sleep(0.02)

    def ask(self, target: str, body: object = None, **headers: str) -> Answer:
        return self.send("POST" if body else "GET", target, json.dumps(body) if body else None, headers)

    def send(self, method: str, target: str, body: str | bytes | None, headers: dict[str, str]) -> Answer:
        connection = http.client.HTTPConnection("verdure.test")
        with socket.socket(socket.AF_UNIX) as connection.sock:
            connection.sock.settimeout(PATIENCE_SECONDS)
            connection.sock.connect(str(self.address))
            connection.request(method, target, body, headers)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()


class Replicas(WorkspaceCase):
    def setUp(self) -> None:
        self.workspace.write_scene("plain.json", size_m=200, grass=[], scenery=False)
        self.workspace.environment["VERDURE_TOKEN"] = TOKEN
        self.replicas = [self.serve("plain.json --store store") for _ in range(2)]
        self.nginx = Nginx(self.workspace.folder / f"nginx-{self.replicas[0].port}", self.replicas)
        self.addCleanup(self.nginx.stop)

    def test_a_metatile_stays_on_one_replica_and_its_neighbours_are_spread(self) -> None:
        # They are far from the scene, and so cost no render.
        for address in ["12/{}/7", "12/1001/{}@2x"]:
            replicas = defaultdict(set)
            for number in [*range(112), *range(992, 1008)]:
                answer = self.nginx.ask(f"{SCENE}/tiles/{address.format(number)}.png")
                self.assertEqual(answer.status, 200)
                replicas[number // 4].add(answer.headers["X-Replica"])
            self.assertEqual({len(used) for used in replicas.values()}, {1})
            self.assertEqual(len(set.union(*(replicas[group] for group in range(25)))), 2)

    def test_an_edit_reaches_both_replicas_and_passes_the_cache(self) -> None:
        def tile() -> str:
            return f"{SCENE}/tiles/12/0/0.png?revision={self.nginx.ask(SCENE).json()['revision']}"

        before = tile()
        self.assertEqual([self.nginx.ask(before).headers["X-Cache"] for _ in range(2)], ["MISS", "HIT"])
        edit = {"op": "clear", "at": [0, 0], "radius": 5, "plants": "grass"}
        saved = self.nginx.ask(f"{SCENE}/edits", edit, Authorization=f"Bearer {TOKEN}")
        self.assertEqual(saved.status, 201)
        for replica in self.replicas:
            self.assertEqual(replica.ask(SCENE).json()["revision"], saved.json()["revision"])
        self.assertEqual(self.nginx.ask(tile()).headers["X-Cache"], "MISS")

    def test_an_upload_that_is_larger_than_any_other_body_passes(self) -> None:
        body = form(("trees", "plot.csv", plot() + b"\n" * 2_000_000))
        headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": FORM}
        self.assertEqual(self.nginx.send("PUT", "/v1/scenes/sent", body, headers).status, 201)
        self.assertEqual([replica.ask("/v1/scenes/sent").status for replica in self.replicas], [200, 200])

    def test_killing_a_replica_under_load_loses_no_request(self) -> None:
        victim, survivor = self.replicas
        victim_has_answered = threading.Event()

        def query(index: int) -> str:
            return f"{SCENE}/render.png?width=24&height=16&quality=draft&eye=0,0,30&heading={index % 60}"

        def ask(index: int) -> Answer:
            answer = self.nginx.ask(query(index), {"_post": 1} if index % 2 else None)
            if answer.headers["X-Replica"] == f"127.0.0.1:{victim.port}":
                victim_has_answered.set()
            return answer

        with ThreadPoolExecutor(16) as clients:
            pending = clients.map(ask, range(120))
            self.assertTrue(victim_has_answered.wait(PATIENCE_SECONDS))
            victim.process.kill()
            answers = list(pending)
        self.assertEqual({answer.status for answer in answers}, {200})
        self.assertTrue(any("," in answer.headers["X-Replica"] for answer in answers), "none was sent again")
        expected = [survivor.ask(query(index)).body for index in range(60)]
        self.assertEqual([answer.body for answer in answers], expected * 2)
