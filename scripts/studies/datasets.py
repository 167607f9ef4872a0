"""Has programs that we did not write read Verdure's training sets. Exits 1 if one of them objects."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.lib.server import PROGRAM

SIZE = "--width 640 --height 400"
MOST_ERROR_PIXELS = 1.0


def run(folder: Path, program: Path | str, arguments: str) -> str:
    result = subprocess.run([program, *arguments.split()], cwd=folder, capture_output=True, text=True)
    if result.returncode != 0:
        sys.exit(f"{program} {arguments}: {result.stdout}{result.stderr}")
    return result.stdout


def check_coco(folder: Path, sheet: Path) -> None:
    for kind in ["drone", "ground"]:
        run(folder, PROGRAM, f"views forest --kind {kind} --count 2 {SIZE} -o {kind}.jsonl")
    (folder / "views.jsonl").write_text("".join(file.read_text() for file in sorted(folder.glob("*.jsonl"))))
    run(folder, PROGRAM, "render forest --batch views.jsonl --dataset coco -o trees/")
    python = Path(os.environ["COCO_TOOLS"], "bin/python").resolve()
    print(run(folder, python, f"-P {Path(__file__).with_name('in_coco.py')} trees {sheet}").splitlines()[-1])


def check_colmap(folder: Path) -> None:
    """COLMAP finds features of its own, and triangulates them with Verdure's cameras held fixed."""
    run(folder, PROGRAM, f"views forest --kind path --count 8 --season summer {SIZE} -o path.jsonl")
    run(folder, PROGRAM, "render forest --batch path.jsonl --dataset colmap -o flight/")
    flight = folder / "flight"
    print("COLMAP reads:", " ".join(run(flight, "colmap", "model_analyzer --path sparse/0").split()))
    lens = ",".join((flight / "sparse/0/cameras.txt").read_text().split()[4:])
    data = "--database_path features.db --image_path images"
    run(
        flight,
        "colmap",
        f"feature_extractor {data} --SiftExtraction.use_gpu 0 --SiftExtraction.num_threads 1 "
        "--ImageReader.single_camera 1 "
        f"--ImageReader.camera_model PINHOLE --ImageReader.camera_params {lens}",
    )
    run(flight, "colmap", "exhaustive_matcher --database_path features.db --SiftMatching.use_gpu 0")
    (flight / "own").mkdir()
    run(
        flight,
        "colmap",
        f"point_triangulator {data} --input_path sparse/0 --output_path own --clear_points 1",
    )
    report = run(flight, "colmap", "model_analyzer --path own")
    points, error = (float(re.findall(rf"{name}: ([\d.]+)", report)[0]) for name in ["Points", "error"])
    print(f"It triangulates {points:.0f} points of its own, with a mean error of {error:.2f} pixels")
    if points < 100 or error > MOST_ERROR_PIXELS:
        sys.exit("the cameras do not fit the pictures")


def main() -> None:
    parser = argparse.ArgumentParser("scripts/check-datasets", description=__doc__)
    parser.add_argument(
        "--sheet", type=Path, default=Path("boxes.jpg"), help="gets the boxes on their pictures"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="verdure-study-") as name:
        check_coco(Path(name), options.sheet.resolve())
        check_colmap(Path(name))


if __name__ == "__main__":
    main()
