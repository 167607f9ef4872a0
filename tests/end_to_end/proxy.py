"""A proxy on the loopback address. It has a server's root under a prefix, and spoils answers on demand."""

import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PREFIX = "/woods"
PASSED_ON = "Accept", "Authorization", "Content-Type", "If-None-Match"
PASSED_BACK = "Content-Type", "Retry-After", "Verdure-Report"


@dataclass
class Fault:
    """What happens to the requests whose path holds `word`.

    - drop: the connection closes, and the server never hears of the request.
    - refuse: the answer is a 503.
    - cut: the answer breaks off half way.
    - hold: the server does the work, and its answer waits until the fault ends.
    - lose: the server does the work, and the connection closes.
    """

    kind: str
    word: str
    most: float
    count: int = 0
    ended: threading.Event = field(default_factory=threading.Event)


class Forwarder(BaseHTTPRequestHandler):
    def forward(self):
        if not self.path.startswith(f"{PREFIX}/"):
            return self.send_error(404)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fault = self.server.fault_for(self.path)
        kind = fault and fault.kind
        if kind == "drop":
            return
        if kind == "refuse":
            return self.reply(503, {"Retry-After": "1"}, b"")
        headers = {name: self.headers[name] for name in PASSED_ON if name in self.headers}
        answer = self.server.upstream.ask(self.path.removeprefix(PREFIX), self.command, body, **headers)
        if kind == "hold":
            fault.ended.wait()
        if kind != "lose":
            headers = {name: answer.headers[name] for name in PASSED_BACK if name in answer.headers}
            if "/viewer/" in self.path:
                headers["Cache-Control"] = "max-age=3600"  # Each test loads the page again.
            self.reply(answer.status, headers, answer.body, cut=kind == "cut")

    do_GET = do_POST = do_PUT = forward

    def reply(self, status, headers, body, cut=False):
        with suppress(ConnectionError):  # The page gives up on requests that it no longer needs.
            self.send_response(status)
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body[: len(body) // 2] if cut else body)

    def log_message(self, *_):
        pass


class Proxy(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Forwarder)
        self.url = f"http://127.0.0.1:{self.server_port}{PREFIX}"
        self.upstream = None
        self.fault = None
        self.lock = threading.Lock()

    def fault_for(self, path):
        with self.lock:
            fault = self.fault
            if not fault or fault.word not in path or fault.count >= fault.most:
                return None
            fault.count += 1
            return fault

    @contextmanager
    def spoiling(self, kind, word="/v1/", most=float("inf")):
        self.fault = fault = Fault(kind, word, most)
        try:
            yield fault
        finally:
            self.fault = None
            fault.ended.set()


def serve_behind_proxy(case, arguments):
    """Starts both for a class of tests."""
    proxy = Proxy()
    case.addClassCleanup(proxy.server_close)
    proxy.upstream = case.serve(f"{arguments} --public-url {proxy.url}")
    threading.Thread(target=proxy.serve_forever, daemon=True).start()
    case.addClassCleanup(proxy.shutdown)
    return proxy
