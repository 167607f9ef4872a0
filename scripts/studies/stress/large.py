"""Pictures that are drawn in pieces."""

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


def worst_line(pixels: Any) -> tuple[float, int]:
    """The column that most exceeds its neighbours in how it differs from the next, and by what ratio."""
    steps = np.abs(np.diff(pixels, axis=1)).mean(axis=(0, 2))
    windows = np.lib.stride_tricks.sliding_window_view(steps, 2 * NEIGHBOURS + 1)
    around = np.delete(windows, NEIGHBOURS, axis=1).max(axis=1)
    ratios = windows[:, NEIGHBOURS] / np.maximum(around, 1)  # Less than one level cannot be seen.
    return float(ratios.max()), int(ratios.argmax()) + NEIGHBOURS + 1


def seamless(view: str, width: int, height: int, quality: str) -> bool:
    parameters = {"view": view, "width": width, "height": height, "quality": quality}
    with open_studio({}, [VALLEY]) as studio:
        began = time.monotonic()
        picture = studio.picture("scenes/valley", parameters)
        seconds, peak = time.monotonic() - began, studio.server.mebibytes("VmHWM")
    pixels = np.asarray(picture, np.int16)
    lines = [worst_line(pixels), worst_line(pixels.transpose(1, 0, 2))]
    print_row(f"`{view}`, {width} × {height}, `{quality}`", f"{seconds:.0f} s", f"{peak:.0f} MiB",
              *(f"{ratio:.2f} at {place}" for ratio, place in lines))
    return max(lines)[0] < MOST_RATIO


def run() -> bool:
    """Large pictures: their memory, and that no column or row stands out as a seam"""
    print_header("Picture of `valley`", "Time", "Peak memory", "Worst column", "Worst row")
    return all([seamless(*case) for case in CASES])
