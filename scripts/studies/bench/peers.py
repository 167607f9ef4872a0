"""Blender: as the yardstick, and drawing Verdure's own export."""

import json
import re
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from scripts.lib.server import PROGRAM
from scripts.studies.bench.frames import median_milliseconds
from scripts.studies.bench.table import Table
from scripts.studies.studio import open_studio

# And samples. With no GPU, Eevee takes minutes for each.
ENGINES = {"Cycles": ("CYCLES", 16), "Eevee": ("BLENDER_EEVEE", 1)}
IN_BLENDER = Path(__file__).with_name("in_blender.py")
OWN_YARDSTICK = Path(__file__).with_name("yardstick.py")
WIDTH, HEIGHT = 640, 360
# It looks down, so that the export's edge is out of the picture.
VIEW = {"target": [0, 0, 10], "distance": 110, "pitch": -42, "heading": 0, "sun": [110, 40],
        "visibility": 300, "width": WIDTH, "height": HEIGHT}
STAND = {"size_m": 260, "grass": [], "views": {"stand": VIEW}, "default_view": "stand",
         "forest": {"cover": {"fraction": 0.55}, "species": ["beech", "pine", "spruce"]}}


def warm_frame_seconds(script: Path, *arguments: object) -> float:
    command = ["blender", "-b", "--factory-startup", "-P", str(script), "--", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    warm = re.search(r"warm frame ([\d.]+) s", done.stdout)
    if not warm:
        raise SystemExit(f"{script} reported no warm frame:\n{done.stdout[-1000:]}{done.stderr[-1000:]}")
    return float(warm[1])


def yardstick_seconds(script: Path) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return warm_frame_seconds(script, "CYCLES", 16, 1280, 720, 200000, f"{folder}/frame.png")


def same_scene(table: Table, frames: int, picture: Path) -> None:
    sheet = Image.new("RGB", (WIDTH * (1 + len(ENGINES)), HEIGHT))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        scene, model = folder / "stand.json", folder / "stand.glb"
        scene.write_text(json.dumps({"version": 1, **STAND}))
        subprocess.run([PROGRAM, "export", scene, "-o", model], check=True, capture_output=True)
        with open_studio({}, [scene]) as studio:
            own = median_milliseconds(studio, "scenes/stand", VIEW, frames)["all"] / 1000
            panels = {"Verdure": studio.picture("scenes/stand", {})}
        for title, (engine, samples) in ENGINES.items():
            seconds = warm_frame_seconds(IN_BLENDER, engine, samples, model, folder / "b.png")
            panels[title] = Image.open(folder / "b.png").convert("RGB")
            ratio = f"{seconds / own:.0f} times Verdure's"
            notes = f"{WIDTH} × {HEIGHT}, {samples} spp; Verdure takes {own:.2f} s"
            table.row(f"One stand in {title}", f"{seconds:.3g} s", ratio, "", None, notes)
    for index, (title, panel) in enumerate(panels.items()):
        ImageDraw.Draw(panel).text((8, 6), title, stroke_width=2, stroke_fill="black")
        sheet.paste(panel, (index * WIDTH, 0))
    sheet.save(picture, quality=88)
