"""Memory over many requests."""

import json
import math
import random
import statistics
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from scripts.lib.server import Server
from scripts.studies.stress.rig import SIDE_METRES, WOOD, warm_server
from scripts.studies.studio import print_header, print_row

REQUESTS = 5000
CLIENTS = 3
STRETCH = 500  # Requests to a row of the table.
# The caches grow until they fill the budget, and the default one is too large for this trial to fill.
BUDGET_MEBIBYTES = 1200
MOST_GROWTH = 1.05  # Of the last row's median over that of the row before half way.
SHARES = dict(render=22, edited=2, pick=3, portrait=3, tile=15, plants=20, elevation=20, wrong=10, scene=5)


def place(chance: random.Random) -> list[int]:
    return [round(chance.uniform(-0.45, 0.45) * SIDE_METRES) for _ in "xy"]


def size(chance: random.Random) -> dict[str, Any]:
    width = round(32 * 20 ** chance.random() ** 3)  # Up to 640, and mostly small.
    return {"width": width, "height": round(width * chance.uniform(0.4, 1)), "quality": "draft"}


def view(chance: random.Random) -> dict[str, Any]:
    camera = {"eye": [*place(chance), chance.choice([2, 40, 150, 600])], "heading": chance.randrange(360)}
    return size(chance) | camera | {"pitch": chance.randint(-90, -10), "time": f"{chance.randint(10, 16)}:00"}


def tile(chance: random.Random) -> str:
    """Near the scene's middle, which is at 0° east and 45° north."""
    zoom = chance.randint(9, 19)
    row = int((1 - math.asinh(1) / math.pi) / 2 * 2**zoom)
    address = f"{zoom}/{2**zoom // 2 + chance.randrange(4)}/{row // 4 * 4 + chance.randrange(4)}"
    return f"{WOOD}/tiles/{address}.{chance.choice(['png', 'jpg', 'webp'])}?quality=draft"


def request(kind: str, chance: random.Random) -> tuple[str, dict[str, Any] | None]:
    x, y = place(chance)
    extension = chance.choice(["png", "png", "jpg", "webp", "tif", "json", "zip"])
    felling = {"op": "clear", "at": [x, y], "radius": 80}
    choices: dict[str, tuple[str, dict[str, Any] | None]] = {
        "render": (f"{WOOD}/render.{extension}", view(chance)),
        "edited": (f"{WOOD}/render.png", view(chance) | {"edits": [felling]}),
        "pick": (f"{WOOD}/pick?pixel=5,5", view(chance)),
        "portrait": ("/v1/species/spruce/render.png?background=transparent", size(chance)),
        "tile": (tile(chance), None),
        "plants": (f"{WOOD}/plants.csv?bbox={x},{y},{x + chance.randint(10, 150)},{y + 100}", None),
        "elevation": (f"{WOOD}/elevation?at={x},{y}", None),
        "wrong": (f"{WOOD}/render.png?width={9000 + x + y + SIDE_METRES}", None),
        "scene": (WOOD, None),
    }
    return choices[kind]


def ask(server: Server, seed: int) -> tuple[bool, float]:
    """Whether the answer had the status that it should, and the server's memory after it."""
    chance = random.Random(seed)
    kind = chance.choices(list(SHARES), list(SHARES.values()))[0]
    target, body = request(kind, chance)
    answer = server.ask(target, "POST", json.dumps(body)) if body else server.ask(target)
    return answer.status == (400 if kind == "wrong" else 200), server.mebibytes("VmRSS")


def run() -> bool:
    """5,000 mixed requests of varied sizes and places: memory is flat after warm-up"""
    medians = []
    expected: Counter[bool] = Counter()
    print_header("Requests", "Median memory", "Most", "Renders so far")
    with warm_server(f"--memory={BUDGET_MEBIBYTES}M") as server, ThreadPoolExecutor(CLIENTS) as pool:
        for first in range(0, REQUESTS, STRETCH):
            verdicts, memory = zip(*pool.map(lambda seed: ask(server, seed), range(first, first + STRETCH)))
            expected.update(verdicts)
            medians.append(statistics.median(memory))
            renders = server.metrics()['verdure_renders_total{outcome="drawn"}']
            print_row(first + STRETCH, f"{medians[-1]:.0f} MiB", f"{max(memory):.0f} MiB", f"{renders:.0f}")
    print(f"{expected[False]} answers had an unexpected status")
    most = min(MOST_GROWTH * medians[len(medians) // 2 - 1], BUDGET_MEBIBYTES)
    return expected[False] == 0 and medians[-1] <= most
