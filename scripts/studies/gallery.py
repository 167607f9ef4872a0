"""Renders the pictures of the docs."""

import argparse
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from scripts.studies.studio import Parameters, Studio, open_studio

ROOT = Path(__file__).parents[2]
SIZE = {"width": 1120, "height": 630, "quality": "high"}
JPEG_QUALITY = 82
PORTRAIT = {"width": 220, "height": 330, "quality": "high"}
SHEET_COLUMNS = 8

# A built-in scene, and a view of it.
PICTURES: dict[str, tuple[str, Parameters]] = {
    "far-slope": ("valley", {"view": "aerial"}),
    "interior": ("valley", {"view": "interior"}),
    "drone": ("valley", {"target": [0, 0], "distance": 190, "heading": 120, "pitch": -25, "time": "15:00"}),
    "evening": ("valley", {"eye": [2500, 1000, 60], "heading": 275, "pitch": -7, "time": "19:10"}),
    "autumn": ("valley", {"eye": [-1560, 600, 60], "heading": 230, "pitch": 2, "time": "2026-10-15T10:00"}),
    "winter": ("valley", {"view": "aerial", "time": "2026-01-15T14:00"}),
}


def species_sheet(studio: Studio) -> Any:
    names = [species["name"] for species in studio.server.ask("/v1/species").json()["species"]]
    portraits = [studio.picture(f"species/{name}", PORTRAIT) for name in names]
    width, height = portraits[0].size
    sheet = Image.new("RGB", (SHEET_COLUMNS * width, -(-len(names) // SHEET_COLUMNS) * height))
    for index, (name, portrait) in enumerate(zip(names, portraits)):
        ImageDraw.Draw(portrait).text((8, height - 16), name)
        sheet.paste(portrait, (index % SHEET_COLUMNS * width, index // SHEET_COLUMNS * height))
    return sheet


def draw(studio: Studio, name: str) -> Any:
    if name == "species":
        return species_sheet(studio)
    scene, view = PICTURES[name]
    return studio.picture(f"scenes/{scene}", {**SIZE, **view})


def main() -> None:
    names = ["species", *PICTURES]
    parser = argparse.ArgumentParser("scripts/gallery", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--folder", type=Path, default=ROOT / "docs/gallery")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with open_studio({}, sorted((ROOT / "config/scenes").glob("*.json"))) as studio:
        for name in options.only:
            path = options.folder / f"{name}.jpg"
            draw(studio, name).save(path, quality=JPEG_QUALITY, optimize=True)
            print(path, flush=True)


if __name__ == "__main__":
    main()
