"""The costliest requests that the limits allow."""

import tempfile
import time
from pathlib import Path

from scripts.lib.server import Server
from scripts.studies.studio import print_header, print_row

DEADLINE_SECONDS = 20
GRACE_SECONDS = 5
VALLEY = "/v1/scenes/valley"
HORIZON = "eye=1700,-2800,900&heading=340&pitch=0"
CASES = {
    "A 1° lens at the horizon": f"render.png?{HORIZON}&fov=1",
    "A 1° lens through the forest": "render.png?view=interior&pitch=0&fov=1",
    "A sun on the horizon": "render.png?view=aerial&sun=200,0",
    "8192 × 4150 at `reference`": "render.png?view=interior&width=8192&height=4150&quality=reference",
    "The same with every layer": "render.zip?view=aerial&width=8192&height=4150&quality=reference",
    "1,000 frames of wind": "render.apng?view=meadow&width=240&height=140&frames=1000&quality=reference",
}


def survives(server: Server, case: str) -> bool:
    began = time.monotonic()
    status = server.ask(f"{VALLEY}/{CASES[case]}").status
    answered = time.monotonic() - began
    server.await_metric("verdure_busy_workers", 0)
    freed = time.monotonic() - began
    print_row(case, status, f"{answered:.1f} s", f"{freed:.1f} s", f"{server.mebibytes('VmHWM'):.0f} MiB")
    return status in (200, 503) and freed < DEADLINE_SECONDS + GRACE_SECONDS


def run() -> bool:
    """The worst legal requests finish or stop at the deadline, and free the renderer"""
    with tempfile.TemporaryDirectory(prefix="verdure-study-") as folder:
        server = Server(Path(folder), ["valley", "--render-timeout", str(DEADLINE_SECONDS)])
        try:
            print_header("Request", "Status", "Answered after", "Renderer free after", "Peak memory so far")
            verdicts = [survives(server, case) for case in CASES]
            return all(verdicts) and server.ask(f"{VALLEY}/render.png?width=64&height=64").status == 200
        finally:
            server.stop()
