"""Draws views from seeded random cameras. Nobody composed them, so they show what users will see."""

import argparse
import csv
import io
import json
import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from scripts.studies.studio import Parameters, Studio, open_studio

METRES_PER_DEGREE = 111_195
MOST_TRIES = 400
CLOUD_COVERS = [0, 0.1, 0.25, 0.4, 0.6, 0.95]


@dataclass(frozen=True)
class Site:
    studio: Studio
    scene: str
    longitude: float
    latitude: float

    def point(self, east_metres: float = 0, north_metres: float = 0) -> list[float]:
        shrink = math.cos(math.radians(self.latitude))
        return [round(self.longitude + east_metres / METRES_PER_DEGREE / shrink, 7),
                round(self.latitude + north_metres / METRES_PER_DEGREE, 7)]

    def ask(self, route: str, name: str, numbers: Sequence[float]) -> Any:
        values = ",".join(map(str, numbers))
        return self.studio.server.ask(f"/v1/scenes/{self.scene}/{route}?crs=EPSG:4326&{name}={values}")

    def tree_heights_within(self, metres: float) -> list[float]:
        answer = self.ask("plants.csv", "bbox", [*self.point(-metres, -metres), *self.point(metres, metres)])
        return [float(row["height_m"]) for row in csv.DictReader(io.StringIO(answer.body.decode()))]

    def elevation(self, heading_degrees: float = 0, metres: float = 0) -> float:
        turn = math.radians(heading_degrees)
        answer = self.ask("elevation", "at", self.point(metres * math.sin(turn), metres * math.cos(turn)))
        return float(answer.json().get("elevation", -math.inf))

    def is_wooded(self) -> bool:
        return sum(height > 8 for height in self.tree_heights_within(20)) >= 12

    def shows_enough(self, view: Parameters) -> bool:
        """Nobody takes a picture from inside a bush."""
        small = {**view, "width": 96, "height": 54, "layer": "depth", "quality": "draft"}
        depths = self.studio.floats(f"scenes/{self.scene}", small)
        return bool(np.mean((depths > 0) & (depths < 2.5)) < 0.1)

    def is_dry(self) -> bool:
        view = {"crs": "EPSG:4326", "target": self.point(), "pitch": -90, "distance": 40, "width": 16,
                "height": 16, "quality": "draft", "pixel": [8, 8]}
        answer = self.studio.server.ask(f"/v1/scenes/{self.scene}/pick", "POST", json.dumps(view))
        return bool(answer.json().get("class") != "water")


def interior(site: Site, chance: random.Random) -> Parameters | None:
    if not site.is_wooded() or site.tree_heights_within(1):
        return None
    return {"eye": [*site.point(), 1.7], "pitch": chance.randint(-4, 12), "fov": chance.randint(40, 60)}


def oblique(site: Site, chance: random.Random) -> Parameters | None:
    if not site.is_wooded():
        return None
    return {"eye": [*site.point(), round(55 * 6 ** chance.random())], "pitch": chance.randint(-35, -8)}


def mountain(site: Site, chance: random.Random) -> Parameters | None:
    heading = chance.randrange(360)
    near, far = (site.elevation(heading, metres) - site.elevation() for metres in (300, 2000))
    if far < 300 or near > 20:
        return None
    height_metres = 60 if site.tree_heights_within(40) or not site.is_dry() else 1.7
    return {"eye": [*site.point(), height_metres], "heading": heading, "pitch": chance.randint(0, 8)}


def meadow_or_shore(site: Site, chance: random.Random) -> Parameters | None:
    if site.tree_heights_within(15) or len(site.tree_heights_within(120)) < 40 or not site.is_dry():
        return None
    return {"eye": [*site.point(), 1.7], "pitch": chance.randint(-8, 3), "fov": chance.randint(35, 55)}


def straight_down(site: Site, chance: random.Random) -> Parameters | None:
    if not site.is_wooded():
        return None
    return {"eye": [*site.point(), round(80 * 3 ** chance.random())], "pitch": -90}


Kind = Callable[[Site, random.Random], Parameters | None]
KINDS: dict[str, Kind] = {"interior": interior, "oblique": oblique, "mountain": mountain,
                          "open": meadow_or_shore, "down": straight_down}


def random_site(studio: Studio, scenes: Sequence[str], chance: random.Random) -> Site:
    """The site keeps away from the scene's edge, where the data ends."""
    scene = chance.choice(scenes)
    west, south, east, north = studio.server.ask(f"/v1/scenes/{scene}").json()["bounds_lonlat"]
    return Site(studio, scene, west + (east - west) * chance.uniform(0.2, 0.8),
                south + (north - south) * chance.uniform(0.2, 0.8))


def random_weather(chance: random.Random) -> Parameters:
    day = f"2026-{chance.randint(5, 10):02}-{chance.randint(1, 28):02}"
    return {"time": f"{day}T{chance.randint(8, 15):02}:{chance.randrange(60):02}",
            "cloud_cover": chance.choice(CLOUD_COVERS), "visibility": chance.choice([30, 60, 120, 200]),
            "wind_speed": chance.randint(0, 5)}


def random_view(studio: Studio, scenes: Sequence[str], kind: str, name: str) -> tuple[str, Parameters]:
    chance = random.Random(name)
    usual = {"crs": "EPSG:4326", "heading": chance.randrange(360), **random_weather(chance)}
    for _ in range(MOST_TRIES):
        site = random_site(studio, scenes, chance)
        if (camera := KINDS[kind](site, chance)) and site.shows_enough({**usual, **camera}):
            return site.scene, {**usual, **camera}
    raise SystemExit(f"None of the scenes has a place for a view of the kind '{kind}'.")


def main() -> None:
    parser = argparse.ArgumentParser("scripts/unposed", description=__doc__)
    parser.add_argument("scenes", nargs="+", type=Path, help="scene files")
    parser.add_argument("--folder", type=Path, required=True, help="for each picture and its parameters")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS))
    parser.add_argument("--each", type=int, default=4, help="views of each kind")
    parser.add_argument("--width", type=int, default=1280)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    size = {"width": options.width, "height": options.width * 9 // 16}
    with open_studio({}, options.scenes) as studio:
        for kind in options.kinds:
            for number in range(1, options.each + 1):
                name = f"{kind}-{options.seed}-{number}"
                scene, view = random_view(studio, [path.stem for path in options.scenes], kind, name)
                (options.folder / f"{name}.json").write_text(json.dumps({"scene": scene, "view": view}))
                studio.picture(f"scenes/{scene}", {**view, **size}).save(options.folder / f"{name}.png")
                print(name, scene, flush=True)


if __name__ == "__main__":
    main()
