"""Times warm 1280×720 frames over HTTP, PNG encoding included, turning the camera for each."""

import argparse
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from scripts.studies.studio import Studio, open_studio, print_header, print_row

VALLEY = Path(__file__).parents[2] / "config/scenes/valley.json"
TURN_DEGREES = 4
MAX_MEBIBYTES = 1024
# How many frames of a view must fit in the yardstick's time. Other views count as aerial.
FRAMES_PER_YARDSTICK = {"aerial": 20, "interior": 10, "meadow": 10, "shore": 10}


def yardstick_seconds(script: Path) -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = ["blender", "-b", "--factory-startup", "-P", str(script), "--"]
        command += [*"CYCLES 16 1280 720 200000".split(), f"{folder}/frame.png"]
        output = subprocess.run(command, capture_output=True, text=True).stdout
    warm = re.search(r"warm frame ([\d.]+) s", output)
    if not warm:
        raise SystemExit(f"{script} reported no warm frame:\n{output[-2000:]}")
    return float(warm[1])


def median_milliseconds(
    studio: Studio, subject: str, view: str, heading: float, frames: int
) -> dict[str, float]:
    """By stage, and as `all` for the whole request."""
    times = defaultdict(list)
    for frame in range(1, frames + 1):
        start = time.perf_counter()
        answer = studio.render(subject, {"view": view, "heading": (heading + TURN_DEGREES * frame) % 360})
        times["all"].append(1000 * (time.perf_counter() - start))
        for stage, duration in re.findall(r"(\w+);dur=([\d.]+)", answer.headers["Server-Timing"]):
            times[stage].append(float(duration))
    return {stage: statistics.median(values) for stage, values in times.items()}


def measure(scene: Path, view: str, frames: int, yardstick: float | None) -> bool:
    """Prints a row, and says whether the view meets its targets."""
    subject = f"scenes/{scene.stem}"
    with open_studio({}, [scene]) as studio:  # Apart, so that listing the trees adds nothing to the peak.
        report = studio.render(subject, {"view": view}, "json").json()
    with open_studio({}, [scene]) as studio:
        studio.render(subject, {"view": view})
        stages = median_milliseconds(studio, subject, view, report["camera"]["heading"], frames)
        memory = studio.server.mebibytes("VmHWM")
    seconds = stages.pop("all") / 1000
    del stages["total"]
    target = FRAMES_PER_YARDSTICK.get(view, FRAMES_PER_YARDSTICK["aerial"])
    print_row(
        f"{scene.stem}, {view}",
        f"{report['counters']['plants']:,}",
        f"{seconds:.2f} s",
        f"Y/{yardstick / seconds:.1f} (Y/{target})" if yardstick else "",
        f"{memory:.0f} MiB",
        ", ".join(f"{stage} {value:.0f}" for stage, value in stages.items() if value >= 20),
    )
    return memory < MAX_MEBIBYTES and (yardstick is None or seconds * target <= yardstick)


def main() -> int:
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    parser.epilog = "Exits 1 if a target is missed."
    parser.add_argument("views", nargs="*", metavar="SCENE:VIEW", help="a scene file and a view saved in it",
                        default=[f"{VALLEY}:{view}" for view in FRAMES_PER_YARDSTICK])
    parser.add_argument("--frames", type=int, default=7, help="for each median")
    parser.add_argument("--yardstick", type=Path, help="a Blender script whose warm frame's time is Y")
    options = parser.parse_args()
    if options.frames < 1 or not all(":" in view for view in options.views):
        parser.error("give at least one frame, and each view as SCENE:VIEW")

    yardstick = yardstick_seconds(options.yardstick) if options.yardstick else None
    if yardstick:
        print(f"Y is {yardstick:.1f} s")
    print_header("View", "Trees drawn", "Median", "Ratio (target)", "Peak memory", "Stages, ms")
    cases = (view.rsplit(":", 1) for view in options.views)
    return 0 if all([measure(Path(scene), view, options.frames, yardstick) for scene, view in cases]) else 1


if __name__ == "__main__":
    sys.exit(main())
