"""Renders the pictures of the docs."""

import argparse
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from scripts.studies.studio import Parameters, Studio, open_studio
from scripts.studies.unposed import KINDS, random_view

ROOT = Path(__file__).parents[2]
SIZE = {"width": 1024, "height": 576}
JPEG_QUALITY = 80
PORTRAIT = {"width": 128, "height": 160}
UNPOSED = {"width": 768, "height": 432}
SHEET_COLUMNS = 12

# A built-in scene, and a view of it.
PICTURES: dict[str, tuple[str, Parameters]] = {
    "meadow": ("valley", {"view": "meadow"}),
    "shore": ("valley", {"view": "shore"}),
    "far-slope": ("valley", {"view": "aerial"}),
    "fog": ("valley", {"view": "fog"}),
    "interior": ("valley", {"view": "interior"}),
    "shafts": ("valley", {"view": "interior", "eye": [506, -3004], "sun": [150, 35], "visibility": 3}),
    "overcast": ("valley", {"view": "shore", "cloud_cover": 0.97}),
    "floor": ("forest", {"view": "floor"}),
    "drone": ("valley", {"target": [2480, -1900], "distance": 150, "heading": 40, "time": "15:00"}),
    "evening": ("meadow", {"view": "evening"}),
    "autumn": ("valley", {"eye": [1700, -1500, 50], "heading": 110, "pitch": -2, "time": "2026-10-15T15:00"}),
    "winter": ("valley", {"view": "aerial", "time": "2026-01-15T14:00"}),
}
WIND = {"view": "edge", "wind_speed": 8, "width": 256, "height": 144, "frames": 10, "fps": 8}
# Over the Alps, to a clearing.
DESCENT_TARGET = {"target": [11.19486, 47.39844, 9], "heading": 250, "width": 512, "height": 288}
DESCENT_METRES_AND_PITCHES = [(14e6, -90), (1.2e6, -45), (4e4, -20), (4e3, -15), (300, -22), (32, -6)]
DESCENT_COLUMNS = 3
# Each has an eye, in degrees and metres above the ground, and the rest of its view.
PLACES: dict[str, tuple[list[float], Parameters]] = {
    "Southern Utah": ([-112.2, 37.6, 12], {"heading": 250, "pitch": -4}),
    "Sonoran Desert": ([-111.2, 32.3, 9], {}),
    "Serengeti": ([34.8, -2.4, 4], {"heading": 20, "pitch": 0}),
    "Blue Mountains": ([150.3, -33.6, 45], {}),
    "Extremadura": ([-5.9, 39.7, 22], {}),
    "Lisbon in January": ([-9.3, 38.85, 30], {"heading": 330, "time": "2026-01-15T11:00"}),
    "Redwood coast": ([-124.0007, 41.2986, 2], {"heading": 100, "pitch": 4, "fov": 60}),
    "Amazon": ([-65.0, -5.5, 65], {"heading": 120, "pitch": -17}),
    "Sundarbans": ([89.20165, 21.89597, 3], {"heading": 240, "pitch": 1}),
    "Iowa": ([-93.5, 42.3, 200], {"heading": 60, "pitch": -12}),
}
HARVEST = [
    {"op": "clear", "geometry": {"type": "Polygon", "coordinates": [
        [[2570, -1820], [2690, -1840], [2780, -1760], [2760, -1660], [2670, -1630], [2590, -1700]]]}},
    {"op": "road", "geometry": {"type": "LineString", "coordinates": [
        [2560, -1960], [2570, -1830], [2620, -1790], [2660, -1730], [2730, -1700], [2870, -1690]]}},
]
HARVEST_VIEW = {"target": [2660, -1740], "distance": 210, "heading": 40, "pitch": -27, "time": "15:00",
                "metering": "fixed", "edits": HARVEST, "width": 640, "height": 360}
PLACE_VIEW = {"heading": 200, "pitch": -9, "width": 640, "height": 360}


def sheet_of(pictures: list[Any], columns: int) -> Any:
    width, height = pictures[0].size
    sheet = Image.new("RGB", (columns * width, -(-len(pictures) // columns) * height))
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % columns * width, index // columns * height))
    return sheet


def descent_sheet(studio: Studio, scene: str) -> Any:
    views = [DESCENT_TARGET | {"distance": far, "pitch": pitch} for far, pitch in DESCENT_METRES_AND_PITCHES]
    views[0]["heading"] = 0
    return sheet_of([studio.picture(f"scenes/{scene}", view) for view in views], DESCENT_COLUMNS)


def places_sheet(studio: Studio, scene: str) -> Any:
    pictures = []
    for name, (eye, view) in PLACES.items():
        pictures.append(studio.picture(f"scenes/{scene}", {**PLACE_VIEW, "eye": eye, **view}))
        ImageDraw.Draw(pictures[-1]).text((8, 6), name, fill="black")
    return sheet_of(pictures, 2)


def years_sheet(studio: Studio) -> Any:
    pictures = []
    for years in (0, 5, 15, 40):
        pictures.append(studio.picture("scenes/valley", {**HARVEST_VIEW, "year": 2026 + years}))
        ImageDraw.Draw(pictures[-1]).text((8, 6), f"After {years} years")
    return sheet_of(pictures, 2)


def is_planet(studio: Studio, scene: str) -> bool:
    return bool(studio.server.ask(f"/v1/scenes/{scene}").json()["bounds_lonlat"] == [-180, -90, 180, 90])


def unposed_sheet(studio: Studio, scenes: list[str]) -> Any:
    """Two random cameras of each kind, with none left out."""
    regions = ["valley", *(scene for scene in scenes if not is_planet(studio, scene))]
    views = [random_view(studio, regions, kind, f"{kind}-{number}") for kind in KINDS for number in (1, 2)]
    return sheet_of([studio.picture(f"scenes/{scene}", {**view, **UNPOSED}) for scene, view in views], 2)


def species_sheet(studio: Studio) -> Any:
    listed = studio.server.ask("/v1/species").json()["species"]
    names = [species["name"] for species in listed if species["name"] != "stump"]
    portraits = [studio.picture(f"species/{name}", PORTRAIT) for name in names]
    for name, portrait in zip(names, portraits):
        ImageDraw.Draw(portrait).text((8, portrait.height - 16), name)
    return sheet_of(portraits, SHEET_COLUMNS)


def draw(studio: Studio, name: str, folder: Path, own_scenes: list[str]) -> Path:
    """A name that is none of the gallery's is a scene's, drawn in its default view or descended to."""
    if name == "wind":
        path = folder / "wind.png"  # Browsers play an APNG under this extension, and more sites show it.
        path.write_bytes(studio.render("scenes/meadow", WIND, "apng").body)
        return path
    scene, view = PICTURES.get(name, (name, {}))
    if name == "species":
        picture = species_sheet(studio)
    elif name == "years":
        picture = years_sheet(studio)
    elif name == "unposed":
        picture = unposed_sheet(studio, own_scenes)
    elif name == "places":
        earth = next((own for own in own_scenes if is_planet(studio, own)), "planet")
        picture = places_sheet(studio, earth)
    elif is_planet(studio, scene):
        picture, name = descent_sheet(studio, scene), "descent"
    else:
        picture = studio.picture(f"scenes/{scene}", {**SIZE, **view})
    path = folder / f"{name}.jpg"
    picture.save(path, quality=JPEG_QUALITY, optimize=True)
    return path


def main() -> None:
    names = ["species", "wind", "unposed", "places", "years", *PICTURES]
    parser = argparse.ArgumentParser("scripts/gallery", description=__doc__)
    parser.add_argument("scenes", nargs="*", type=Path, help="scene files to draw as well")
    parser.add_argument("--only", nargs="*", choices=names, default=names)
    parser.add_argument("--folder", type=Path, default=ROOT / "docs/gallery")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with open_studio({}, [*sorted((ROOT / "config/scenes").glob("*.json")), *options.scenes]) as studio:
        own_scenes = [scene.stem for scene in options.scenes]
        for name in [*options.only, *own_scenes]:
            print(draw(studio, name, options.folder, own_scenes), flush=True)


if __name__ == "__main__":
    main()
