"""Renders the pictures of the docs."""

import argparse
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from scripts.studies.studio import Parameters, Studio, open_studio

ROOT = Path(__file__).parents[2]
SIZE = {"width": 1024, "height": 576, "quality": "high"}
JPEG_QUALITY = 80
PORTRAIT = {"width": 200, "height": 280, "quality": "high"}
SHEET_COLUMNS = 6

# A built-in scene, and a view of it.
PICTURES: dict[str, tuple[str, Parameters]] = {
    "meadow": ("valley", {"view": "meadow"}),
    "shore": ("valley", {"view": "shore"}),
    "far-slope": ("valley", {"view": "aerial"}),
    "fog": ("valley", {"view": "fog"}),
    "interior": ("valley", {"view": "interior"}),
    "floor": ("forest", {"view": "floor"}),
    "drone": ("valley", {"target": [2480, -1900], "distance": 150, "heading": 40, "time": "15:00"}),
    "evening": ("meadow", {"view": "evening"}),
    "autumn": ("valley", {"eye": [1700, -1500, 50], "heading": 110, "pitch": -2, "time": "2026-10-15T15:00"}),
    "winter": ("valley", {"view": "aerial", "time": "2026-01-15T14:00"}),
}
WIND = {"view": "edge", "wind_speed": 8, "width": 256, "height": 144, "frames": 10, "fps": 8}


def species_sheet(studio: Studio) -> Any:
    listed = studio.server.ask("/v1/species").json()["species"]
    names = [species["name"] for species in listed if species["name"] != "stump"]
    portraits = [studio.picture(f"species/{name}", PORTRAIT) for name in names]
    width, height = portraits[0].size
    sheet = Image.new("RGB", (SHEET_COLUMNS * width, -(-len(names) // SHEET_COLUMNS) * height))
    for index, (name, portrait) in enumerate(zip(names, portraits)):
        ImageDraw.Draw(portrait).text((8, height - 16), name)
        sheet.paste(portrait, (index % SHEET_COLUMNS * width, index // SHEET_COLUMNS * height))
    return sheet


def draw(studio: Studio, name: str, folder: Path) -> Path:
    """A name that is none of the gallery's is a scene's, which is drawn in its default view."""
    if name == "wind":
        path = folder / "wind.png"  # Browsers play an APNG under this extension, and more sites show it.
        path.write_bytes(studio.render("scenes/meadow", WIND, "apng").body)
        return path
    scene, view = PICTURES.get(name, (name, {}))
    if name == "species":
        picture = species_sheet(studio)
    else:
        picture = studio.picture(f"scenes/{scene}", {**SIZE, **view})
    path = folder / f"{name}.jpg"
    picture.save(path, quality=JPEG_QUALITY, optimize=True)
    return path


def main() -> None:
    names = ["species", "wind", *PICTURES]
    parser = argparse.ArgumentParser("scripts/gallery", description=__doc__)
    parser.add_argument("scenes", nargs="*", type=Path, help="scene files to draw as well")
    parser.add_argument("--only", nargs="*", choices=names, default=names)
    parser.add_argument("--folder", type=Path, default=ROOT / "docs/gallery")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with open_studio({}, [*sorted((ROOT / "config/scenes").glob("*.json")), *options.scenes]) as studio:
        for name in [*options.only, *(scene.stem for scene in options.scenes)]:
            print(draw(studio, name, options.folder), flush=True)


if __name__ == "__main__":
    main()
