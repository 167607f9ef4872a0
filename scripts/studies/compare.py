"""Measures `standard` against `reference` in even stands, and looks for jumps and rings between levels."""

import argparse
import math
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scripts.studies.studio import Parameters, Studio, linear_luminance, open_studio, print_header, print_row

FITTED_STANDS = {"conifers": ["spruce", "pine"], "broadleaves": ["oak", "beech"],
                 "thin": ["aspen", "weeping-willow", "poplar"], "varied": ["lime", "alder", "douglas-fir"]}
STANDS = {**FITTED_STANDS, "mixed": ["maple", "birch", "fir"]}
COVER = 0.65
DISTANCES_METRES = [50, 300, 1500, 8000]
# Azimuth and elevation; the camera looks north.
SUNS = {"High": [110, 65], "Low": [95, 12], "Front": [170, 35], "Back": [10, 25]}
# Haze would hide errors.
COMMON = {"target": [0, 0, 15], "pitch": -30, "sun": [110, 40], "visibility": 300, "metering": "fixed"}
FOCAL_PIXELS = 360 / math.tan(math.radians(45 / 2))  # Of the default picture.
MAX_WINDOW_PIXELS = 480

MAX_BRIGHTNESS_PERCENT = 5
MAX_COVER_POINTS = 5
MAX_STEP_PERCENT = 5
STEP_RATIO = 1.15


def even_stand(species: list[str]) -> Parameters:
    return {"size_m": 200_000, "forest": {"cover": {"fraction": COVER}, "species": species}}


def window(distance_metres: float, side_metres: float = 100) -> dict[str, Any]:
    """The part of the default picture that a square of forest fills, at a pitch of -30°."""
    width = min(round(side_metres * FOCAL_PIXELS / distance_metres), MAX_WINDOW_PIXELS)
    hfov = math.degrees(2 * math.atan(width / 2 / FOCAL_PIXELS))
    return {**COMMON, "distance": distance_metres, "width": width, "height": round(0.7 * width), "hfov": hfov}


def levels(studio: Studio, stand: str, parameters: Parameters) -> NDArray[np.float_]:
    return np.asarray(studio.picture(f"scenes/{stand}", parameters), dtype=float) / 255


def luminance(studio: Studio, stand: str, parameters: Parameters) -> NDArray[np.float_]:
    return linear_luminance(levels(studio, stand, parameters))


def brightness_error_percent(studio: Studio, stand: str, view: Parameters) -> float:
    truth = luminance(studio, stand, {**view, "quality": "reference"}).mean()
    return float(100 * (luminance(studio, stand, view).mean() / truth - 1))


def cover_error_points(studio: Studio, stand: str, view: Parameters) -> float:
    view = {**view, "layer": "cover"}
    truth = levels(studio, stand, {**view, "quality": "reference"})
    return float(100 * (levels(studio, stand, view) - truth).mean())


def compare_with_reference(studio: Studio, stands: list[str], distances: list[int]) -> bool:
    print_header("Stand", "Distance", *(f"{sun} sun" for sun in SUNS), "Cover, oblique", "Cover, from above")
    passed = True
    for stand in stands:
        for distance in distances:
            view = window(distance)
            above = {**view, "pitch": -90, "height": view["width"]}
            errors = [brightness_error_percent(studio, stand, {**view, "sun": sun}) for sun in SUNS.values()]
            covers = [cover_error_points(studio, stand, each) for each in (view, above)]
            print_row(stand, f"{distance:,} m", *(f"{error:+.1f}%" for error in errors),
                      *(f"{error:+.1f}" for error in covers))
            passed &= all(abs(error) <= MAX_BRIGHTNESS_PERCENT for error in errors)
            passed &= all(abs(error) <= MAX_COVER_POINTS for error in covers)
    return passed


def largest_step(values: NDArray[np.float_]) -> tuple[float, int]:
    """In percent, and where."""
    steps = 100 * np.abs(values[1:] / values[:-1] - 1)
    return float(steps.max()), int(steps.argmax())


def over_high(studio: Studio, stand: str, view: Parameters, bands: int) -> NDArray[np.float_]:
    """Each band's brightness over that at `high`, which shows the same trees but changes level elsewhere."""
    standard, high = (luminance(studio, stand, {**view, "quality": quality}).reshape(bands, -1).mean(axis=1)
                      for quality in ("standard", "high"))
    return np.asarray(standard / high)


def largest_jump(studio: Studio, stand: str) -> tuple[float, float]:
    """Between frames of the same nine hectares as the camera backs away, and at what distance."""
    distances = 50 * STEP_RATIO ** np.arange(44)
    means = np.array([over_high(studio, stand, window(distance, 300), 1)[0] for distance in distances])
    percent, index = largest_step(means)
    return percent, distances[index]


def largest_ring(studio: Studio, stand: str) -> float:
    """Between bands of a frame that runs to the horizon."""
    view = {**COMMON, "target": [0, 1500], "distance": 1600, "pitch": -17, "width": 640}
    return largest_step(over_high(studio, stand, view, 60))[0]


def look_for_seams(studio: Studio, stands: list[str]) -> bool:
    print_header("Stand", "Largest jump between frames", "Largest step between bands")
    passed = True
    for stand in stands:
        (jump, distance), ring = largest_jump(studio, stand), largest_ring(studio, stand)
        print_row(stand, f"{jump:.1f}%, at {distance:,.0f} m", f"{ring:.1f}%")
        passed &= max(jump, ring) <= MAX_STEP_PERCENT
    return passed


def main() -> int:
    parser = argparse.ArgumentParser("scripts/compare", description=__doc__)
    parser.epilog = "Exits 1 if a bound is passed."
    parser.add_argument("--stands", nargs="+", choices=STANDS, default=list(STANDS))
    parser.add_argument("--distances", nargs="+", type=int, default=DISTANCES_METRES, metavar="METRES")
    parser.add_argument("--only", choices=["reference", "seams"])
    options = parser.parse_args()
    scenes = {name: even_stand(species) for name, species in STANDS.items()}
    with open_studio(scenes) as studio:
        agrees = options.only == "seams" or compare_with_reference(studio, options.stands, options.distances)
        smooth = options.only == "reference" or look_for_seams(studio, options.stands)
    return 0 if agrees and smooth else 1


if __name__ == "__main__":
    sys.exit(main())
