"""Fits constants of shaders/lib/fitted.glsl by least squares, and writes them into that file.

Each round nudges one constant at a time, builds the program and draws every target, which gives the slopes
for one damped Gauss-Newton step. An element of a vector is named like kCanopyFromAbove.2.
"""

import argparse
import hashlib
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scripts.studies import compare
from scripts.studies.cycles import FIELD, VIEWS, Stand, path_traced
from scripts.studies.studio import LUMINANCE, Parameters, Radiance, Studio, block_means, open_studio

Numbers = NDArray[np.float_]

ROOT = Path(__file__).parents[2]
FITTED = ROOT / "shaders/lib/fitted.glsl"
# scripts/referee and scripts/compare measure on other stands than these.
STANDS = [Stand(("beech", "spruce"), 0.75, (125, 47), 2), Stand(("oak", "pine"), 0.55, (20, 30), 3),
          Stand(("spruce", "douglas-fir"), 0.8, (290, 52), 4)]
# One window holds few trees, so a fit to one place would follow their accidents.
PLACES = [[0, 0, 15], [300, 170, 15], [-410, 520, 15]]
BLOCK_PIXELS = 32
# A constant that moves by its own size must win this much of the mean squared relative error.
DAMPING = 1e-3
# The slopes are trusted until a constant has moved by this share of its size.
LONGEST_STEP = 0.6


@dataclass(frozen=True)
class Target:
    scene: Parameters
    view: Parameters
    truth: Radiance
    by_blocks: bool

    def measures(self, picture: Radiance) -> Numbers:
        """The blocks of a picture count as much together as its mean does. Their roots favour the shade."""
        mean = np.log([(picture @ LUMINANCE).mean() / (self.truth @ LUMINANCE).mean()])
        if not self.by_blocks:
            return np.asarray(mean)
        blocks = np.sqrt(block_means(picture, BLOCK_PIXELS) / (self.truth @ LUMINANCE).mean())
        return np.concatenate([mean, 2 * blocks / np.sqrt(len(blocks))])


def targets_in_cycles(store: Path | None) -> list[Target]:
    return [Target(stand.scene(view), {"edits": [FIELD]}, path_traced(stand, view, store), True)
            for stand in STANDS for view in VIEWS.values()]


def at_reference(studio: Studio, view: Parameters, name: str, store: Path | None) -> Radiance:
    kept = store / f"{hashlib.sha256(repr((name, view)).encode()).hexdigest()[:16]}.npy" if store else None
    if kept and kept.exists():
        return np.asarray(np.load(kept))
    truth = studio.radiance("scenes/stand", {**view, "quality": "reference"})
    if kept:
        np.save(kept, truth)
    return truth


def targets_at_reference(distances: Sequence[int], pitches: Sequence[int],
                         store: Path | None) -> list[Target]:
    views = [{**compare.window(distance, min(20 + distance / 12, 150)), "sun": sun, "pitch": pitch,
              "target": place}
             for distance in distances for pitch in pitches for sun in compare.SUNS.values()
             for place in PLACES]
    targets = []
    for name, species in compare.FITTED_STANDS.items():
        scene = compare.even_stand(species)
        with open_studio({"stand": scene}) as studio:
            targets += [Target(scene, view, at_reference(studio, view, name, store), False) for view in views]
    return targets


def find_number(text: str, name: str) -> tuple[int, int]:
    constant, _, element = name.partition(".")
    statement = re.search(rf"\b{constant} = (?:vec4)?([^;]*);", text)
    if not statement:
        raise SystemExit(f"{FITTED} has no constant {constant}")
    return list(re.compile(r"-?[\d.]+").finditer(text, *statement.span(1)))[int(element or 0)].span()


def read_values(names: Sequence[str]) -> Numbers:
    text = FITTED.read_text()
    return np.array([float(text[slice(*find_number(text, name))]) for name in names])


def errors_with(names: Sequence[str], values: Numbers, targets: Sequence[Target]) -> list[Numbers]:
    text = FITTED.read_text()
    for name, value in zip(names, values):
        start, end = find_number(text, name)
        text = f"{text[:start]}{round(value, 3)}{text[end:]}"
    FITTED.write_text(text)
    subprocess.run([ROOT / "scripts/build"], check=True, capture_output=True)
    scenes = [target.scene for target in targets]
    with open_studio({f"stand{scenes.index(scene)}": scene for scene in scenes}) as studio:
        drawn = [studio.radiance(f"scenes/stand{scenes.index(each.scene)}", each.view) for each in targets]
    return [target.measures(own) - target.measures(target.truth) for target, own in zip(targets, drawn)]


def improved(names: Sequence[str], values: Numbers, targets: Sequence[Target]) -> Numbers:
    def report(label: str, errors: Sequence[Numbers]) -> Numbers:
        print(label, " ".join(f"{100 * np.expm1(each[0]):+.0f}%" for each in errors), flush=True)
        return np.concatenate(errors)

    errors = report("The means are out by", errors_with(names, values, targets))
    sizes = np.maximum(np.abs(values), 0.1)
    slopes = np.transpose([(np.concatenate(errors_with(names, values + nudge, targets)) - errors) / 0.2
                           for nudge in np.diag(0.2 * sizes)])
    normal = slopes.T @ slopes + DAMPING * len(targets) * np.eye(len(names))
    step = np.linalg.solve(normal, slopes.T @ errors)
    step *= min(1, LONGEST_STEP / np.abs(step).max())
    for share in (1, 0.4, 0):
        better = values - share * sizes * step
        left = report("They are now out by", errors_with(names, better, targets))
        if left @ left <= errors @ errors:
            break
    return np.asarray(better)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/fit", description=__doc__)
    parser.add_argument("against", choices=["cycles", "reference"])
    parser.add_argument("names", nargs="+", metavar="CONSTANT")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--folder", type=Path, help="keeps the pictures that are fitted to, from run to run")
    parser.add_argument("--distances", nargs="+", type=int, default=[600, 1400, 2000, 3200, 8000],
                        metavar="METRES")
    parser.add_argument("--pitches", nargs="+", type=int, default=[-35], metavar="DEGREES")
    options = parser.parse_args()
    values = read_values(options.names)
    targets = (targets_in_cycles(options.folder) if options.against == "cycles"
               else targets_at_reference(options.distances, options.pitches, options.folder))
    for _ in range(options.rounds):
        values = improved(options.names, values, targets)
        print(", ".join(f"{name} {value:.3f}" for name, value in zip(options.names, values)))


if __name__ == "__main__":
    main()
