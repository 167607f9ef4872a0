"""Pictures that are drawn in pieces."""

import math
import time
from typing import Any

import numpy as np

from scripts.studies.bench.frames import VALLEY
from scripts.studies.studio import open_studio, print_header, print_row

CASES = [
    ("shore", 2560, 1440, "standard"),
    ("interior", 2560, 1440, "standard"),
    ("aerial", 8192, 4150, "draft"),
]
NEIGHBOURS = 8
MOST_RATIO = 1.25


def worst_join(pixels: Any, piece_pixels: int) -> tuple[float, int]:
    """The join of pieces whose two columns differ most, as a ratio to any pair nearby, and its place."""
    steps = np.abs(np.diff(pixels, axis=1)).mean(axis=(0, 2))
    size = pixels.shape[1]
    piece = 2 * math.ceil(size / (2 * math.ceil(size / piece_pixels)))  # As in render/frame/pieces.cpp.

    def ratio(join: int) -> float:
        around = np.delete(steps[join - 1 - NEIGHBOURS:join + NEIGHBOURS], NEIGHBOURS)
        return float(steps[join - 1] / max(around.max(), 1))  # Less than one level cannot be seen.

    return max((ratio(join), join) for join in range(piece, size, piece))


def seamless(view: str, width: int, height: int, quality: str) -> bool:
    parameters = {"view": view, "width": width, "height": height, "quality": quality}
    with open_studio({}, [VALLEY]) as studio:
        began = time.monotonic()
        picture = studio.picture("scenes/valley", parameters)
        seconds, peak = time.monotonic() - began, studio.server.mebibytes("VmHWM")
    pixels = np.asarray(picture, np.int16)
    lines = [worst_join(pixels, 1280), worst_join(pixels.transpose(1, 0, 2), 768)]
    print_row(f"`{view}`, {width} × {height}, `{quality}`", f"{seconds:.0f} s", f"{peak:.0f} MiB",
              *(f"{ratio:.2f} at {place}" for ratio, place in lines))
    return max(lines)[0] < MOST_RATIO


def run() -> bool:
    """Large pictures: their memory, and that no join of their pieces stands out as a seam"""
    print_header("Picture of `valley`", "Time", "Peak memory", "Worst column", "Worst row")
    return all([seamless(*case) for case in CASES])
