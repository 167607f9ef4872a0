"""Holds Verdure's light against that of Cycles, on a stand that no constant was fitted to."""

import argparse
import sys
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from scripts.studies.cycles import FIELD, VIEWS, Stand, path_traced
from scripts.studies.studio import LUMINANCE, Radiance, block_means, open_studio, print_header, print_row

BLOCK_PIXELS = 16
MOST_ERROR_PERCENT, LEAST_CORRELATION = 10, 0.9


def side_by_side(own: Radiance, truth: Radiance) -> Any:
    exposed = np.hstack([own, truth]) * 0.2 / (truth @ LUMINANCE).mean()
    return Image.fromarray((255 * np.clip(exposed, 0, 1) ** (1 / 2.2)).astype(np.uint8))


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/referee", description=__doc__)
    parser.epilog = "Exits 1 if a bound is passed."
    parser.add_argument("--views", nargs="+", choices=VIEWS, default=list(VIEWS))
    parser.add_argument("--species", nargs="+", default=["maple", "birch", "fir"])
    parser.add_argument("--cover", type=float, default=0.7)
    parser.add_argument("--sun", nargs=2, type=float, default=[230, 40], metavar=("AZIMUTH", "ELEVATION"))
    parser.add_argument("--overcast", action="store_true")
    parser.add_argument("--seed", type=int, default=5)
    parser.add_argument("--folder", type=Path, help="keeps Cycles' results, and each beside Verdure's")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    azimuth, elevation = options.sun
    stand = Stand(tuple(options.species), options.cover, (azimuth, elevation), options.seed, options.overcast)
    if options.folder:
        options.folder.mkdir(parents=True, exist_ok=True)
    print_header("View", "Error of the mean", "Correlation of blocks")
    passed = True
    for name in options.views:
        truth = path_traced(stand, VIEWS[name], options.folder)
        with open_studio({"stand": stand.scene(VIEWS[name])}) as studio:
            own = studio.radiance("scenes/stand", {"edits": [FIELD]})
        if options.folder:
            side_by_side(own, truth).save(options.folder / f"{name}.png")
        blocks, true_blocks = block_means(own, BLOCK_PIXELS), block_means(truth, BLOCK_PIXELS)
        error = 100 * (blocks.mean() / true_blocks.mean() - 1)
        correlation = np.corrcoef(blocks, true_blocks)[0, 1]
        print_row(name, f"{error:+.1f}%", f"{correlation:.2f}")
        passed &= abs(error) <= MOST_ERROR_PERCENT and correlation >= LEAST_CORRELATION
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
