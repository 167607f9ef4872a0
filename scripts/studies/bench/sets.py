"""Times the thumbnail of an uploaded model, and what a training set adds to its renders."""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from scripts.lib.server import PROGRAM
from scripts.studies.bench.table import Table
from scripts.studies.studio import open_studio

TRIANGLES = 20_000
MOST_RATIO = 1.1


def bush(seed: int) -> str:
    """An OBJ of leaves that lie at random in a ball. Each seed gives a model that the server has not seen."""
    random = np.random.default_rng(seed)
    centres = random.normal([0, 3, 0], 0.7, (TRIANGLES, 1, 3))
    corners = (centres + random.normal(0, 0.06, (TRIANGLES, 3, 3))).reshape(-1, 3)
    vertices = (f"v {x:.4f} {y:.4f} {z:.4f}\n" for x, y, z in corners)
    return "".join([*vertices, *(f"f {at} {at + 1} {at + 2}\n" for at in range(1, len(corners), 3))])


def upload(table: Table, runs: int) -> None:
    times = []
    with open_studio({}, flags=["meadow", "--token", "secret"]) as studio:
        for run in range(1 + runs):
            head = 'Content-Disposition: form-data; name="model"; filename="bush.obj"'
            body = f"--b\r\n{head}\r\n\r\n{bush(run)}\r\n--b--\r\n"
            start = time.perf_counter()
            answer = studio.server.ask(
                "/v1/render.png?width=256&height=256",
                "POST",
                body,
                Authorization="Bearer secret",
                Content_Type="multipart/form-data; boundary=b",
            )
            times.append(time.perf_counter() - start)
            if answer.status != 200:
                raise SystemExit(answer.json()["detail"])
    table.timed(
        "A thumbnail of an uploaded model", statistics.median(times[1:]), 20, f"{TRIANGLES} triangles"
    )


def seconds_and_mebibytes(command: str, folder: str) -> tuple[float, float]:
    start = time.perf_counter()
    process = subprocess.Popen([PROGRAM, *command.split()], cwd=folder, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"verdure {command} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def training_set(table: Table, runs: int) -> None:
    """The runs take turns, so that a busy moment of the machine falls on them alike."""
    batch = "render forest --batch views.jsonl --overwrite"
    cases = {"set": "--dataset coco,yolo", "pictures alone": "", "pictures and instances": "--layers color"}
    with tempfile.TemporaryDirectory(prefix="verdure-study-") as folder:
        for kind in ["drone", "ground"]:
            seconds_and_mebibytes(f"views forest --kind {kind} --count 4 -o {kind}.lines", folder)
        Path(folder, "views.jsonl").write_text(
            "".join(file.read_text() for file in Path(folder).glob("*.lines"))
        )
        seconds_and_mebibytes(f"{batch} --quality draft -o warm/", folder)
        rounds = [
            {
                name: seconds_and_mebibytes(f"{batch} {flags} -o out/", folder)[0]
                for name, flags in cases.items()
            }
            for _ in range(min(runs, 3))
        ]
    for other, target in [("pictures and instances", MOST_RATIO), ("pictures alone", None)]:
        ratio = statistics.median(times["set"] / times[other] for times in rounds)
        table.row(
            f"A training set, against its {other}",
            f"{statistics.median(times['set'] for times in rounds):.3g} s",
            f"{ratio:.2f} times",
            f"{target} times" if target else "",
            ratio <= target if target else None,
            "Four views from a drone, and four from the ground",
        )


def memory_of_set(table: Table, _runs: int) -> None:
    """The views repeat, so the caches hold the same in both runs."""
    with tempfile.TemporaryDirectory(prefix="verdure-study-") as folder:
        seconds_and_mebibytes(
            "views forest --kind orbit --count 4 --width 320 --height 200 -o four.jsonl", folder
        )
        peaks = []
        for repeats in [1, 10, 100]:  # The first fills the disk caches.
            Path(folder, "views.jsonl").write_text(Path(folder, "four.jsonl").read_text() * repeats)
            command = "render forest --batch views.jsonl --quality draft --dataset coco,yolo,colmap,nerf"
            peaks.append(seconds_and_mebibytes(f"{command} --overwrite -o out/", folder)[1])
    table.memory("A set of 400 pictures, against 1.05 times that of 40", peaks[2], 1.05 * peaks[1])
