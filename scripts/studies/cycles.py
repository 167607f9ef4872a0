"""Has Cycles path-trace Verdure's own export of a stand, under the same sun and sky."""

import hashlib
import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from scripts.lib.server import PROGRAM
from scripts.studies.studio import Parameters, Radiance, Studio, open_studio

IN_CYCLES = Path(__file__).with_name("in_cycles.py")
WIDTH, HEIGHT, SAMPLES = 640, 352, 8
# Cycles draws fewer pixels, since only the blocks' means count.
CYCLES_SHRINK = 2
SKY_FACE_PIXELS = 32

VIEWS: dict[str, Parameters] = {
    "interior": {"eye": [0, 10], "heading": 20, "pitch": -2, "fov": 55},
    "edge": {"eye": [0, -70], "heading": 0, "pitch": 8},
    "drone": {"target": [0, 30, 10], "distance": 80, "pitch": -55, "heading": 0},
}
# The wood is felled south of this, which makes its edge.
FIELD = {"op": "clear", "geometry": {"type": "Polygon", "coordinates": [
    [[-500, -500], [500, -500], [500, -35], [-500, -35], [-500, -500]]]}}
EXPORTED_BOX = "-150,-110,150,190"


@dataclass(frozen=True)
class Stand:
    species: tuple[str, ...]
    cover: float
    sun: tuple[float, float]
    seed: int
    overcast: bool = False

    def scene(self, view: Parameters) -> Parameters:
        """It has no grass, undergrowth or haze, which the export lacks or shows differently."""
        weather = {"sun": self.sun, "cloud_cover": int(self.overcast), "visibility": 1000}
        forest = {"cover": {"fraction": self.cover}, "species": self.species, "undergrowth": 0}
        return {"seed": self.seed, "size_m": 1000, "grass": [], "forest": forest, "default_view": "own",
                "defaults": weather, "views": {"own": {**view, "width": WIDTH, "height": HEIGHT}}}


def sky_of(studio: Studio) -> Radiance:
    """Five square pictures from above the trees, resampled to Blender's equirectangular layout."""
    longitude, latitude = np.meshgrid(np.pi * (1 - (np.arange(128) + 0.5) / 64),
                                      np.pi * ((np.arange(64) + 0.5) / 64 - 0.5))
    level = np.cos(latitude)
    rays = np.dstack([level * np.cos(longitude), level * np.sin(longitude), np.sin(latitude)])
    sky = np.zeros_like(rays)
    for heading, pitch in [(0, 0), (90, 0), (180, 0), (270, 0), (0, 90)]:
        view = {"eye": [0, 0, 60], "heading": heading, "pitch": pitch, "fov": 90, "quality": "draft"}
        face = studio.radiance("scenes/stand", {**view, "width": SKY_FACE_PIXELS, "height": SKY_FACE_PIXELS})
        turn, tilt = np.radians([heading, pitch])
        forward = np.array([np.sin(turn) * np.cos(tilt), np.cos(turn) * np.cos(tilt), np.sin(tilt)])
        right = np.array([np.cos(turn), -np.sin(turn), 0])
        ahead = np.maximum(rays @ forward, 1e-6)
        across = np.dstack([rays @ np.cross(forward, right) / ahead, rays @ right / ahead])
        shown = np.abs(across).max(axis=-1) <= 1
        rows, columns = ((across[shown] + 1) / 2.0001 * SKY_FACE_PIXELS).astype(int).T
        sky[shown] = face[rows, columns]
    return sky


def prepare_job(stand: Stand, view: Parameters, folder: Path) -> None:
    scene, edits = folder / "stand.json", folder / "field.json"
    scene.write_text(json.dumps({"version": 1, **stand.scene(view)}))
    edits.write_text(json.dumps([FIELD]))
    subprocess.run([PROGRAM, "export", scene, "--edits", edits, f"--bbox={EXPORTED_BOX}",
                    "-o", folder / "model.glb"], check=True, capture_output=True)
    with open_studio({}, [scene]) as studio:
        np.save(folder / "sky.npy", sky_of(studio))
        sun = studio.render("scenes/stand", {"width": 8, "height": 8}, "json").json()["sun"]["irradiance"]
    size = [WIDTH // CYCLES_SHRINK, HEIGHT // CYCLES_SHRINK]
    job = {"sun": sun, "overcast": stand.overcast, "samples": SAMPLES, "size": size}
    (folder / "job.json").write_text(json.dumps(job))


def path_traced(stand: Stand, view: Parameters, store: Path | None) -> Radiance:
    """A picture that `store` holds is not drawn again, so empty it when the models or the sky change."""
    with tempfile.TemporaryDirectory(prefix="verdure-study-") as name:
        folder = Path(name)
        kept = (store or folder) / f"{hashlib.sha256(repr((stand, view)).encode()).hexdigest()[:16]}.npy"
        if not kept.exists():
            prepare_job(stand, view, folder)
            blender = ["blender", "-b", "--factory-startup", "--python-exit-code", "1", "-P", str(IN_CYCLES)]
            subprocess.run([*blender, "--", name], check=True, stdout=subprocess.DEVNULL)
            np.save(kept, np.load(folder / "cycles.npy"))
        return np.asarray(np.load(kept).repeat(CYCLES_SHRINK, 0).repeat(CYCLES_SHRINK, 1))
