"""A reverse proxy on the loopback address, which has a server's root under a prefix."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PREFIX = "/woods"


class Forwarder(BaseHTTPRequestHandler):
    def do_GET(self):
        if not self.path.startswith(f"{PREFIX}/"):
            return self.send_error(404)
        answer = self.server.upstream.ask(self.path.removeprefix(PREFIX))
        self.send_response(answer.status)
        self.send_header("Content-Type", answer.headers["Content-Type"])
        self.end_headers()
        self.wfile.write(answer.body)

    def log_message(self, *_):
        pass


def serve_behind_proxy(case, arguments):
    """Starts both for a class of tests, and returns the server's public URL."""
    proxy = ThreadingHTTPServer(("127.0.0.1", 0), Forwarder)
    public_url = f"http://127.0.0.1:{proxy.server_port}{PREFIX}"
    proxy.upstream = case.serve(f"{arguments} --public-url {public_url}")
    threading.Thread(target=proxy.serve_forever, daemon=True).start()
    case.addClassCleanup(proxy.server_close)
    case.addClassCleanup(proxy.shutdown)
    return public_url
