"""Measures speed and memory against their targets. Frames are 1280×720, warm, and come over HTTP as PNG."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from scripts.studies.bench import fetched, frames, peers, places, plans, processes, sets
from scripts.studies.bench.table import Table

PARTS: dict[str, Callable[[Table, int], None]] = {
    "frames": frames.valley,
    "places": places.new_places,
    "turned": places.turned_camera,
    "again": places.same_camera,
    "shared": places.shared_place,
    "scenes": places.many_scenes,
    "fetched": fetched.first_pictures,
    "plans": plans.years_and_roads,
    "area": frames.wider_area,
    "panoramas": frames.panoramas,
    "png": frames.encoding,
    "tiles": processes.seeding,
    "start": processes.start_up,
    "upload": sets.upload,
    "set": sets.training_set,
    "set-memory": sets.memory_of_set,
}


def main() -> int:
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    parser.epilog = "Exits 1 if a target is missed."
    parser.add_argument("--only", nargs="*", choices=list(PARTS), default=list(PARTS))
    parser.add_argument("--frames", type=int, default=5, help="for each median")
    parser.add_argument("--yardstick", type=Path, default=peers.OWN_YARDSTICK,
                        help="a Blender script whose warm frame's time is Y, in place of our own")
    parser.add_argument("--no-yardstick", dest="yardstick", action="store_const", const=None,
                        help="give seconds alone, and do not start Blender")
    parser.add_argument("--earth", type=Path, metavar="SCENE", help="a planet's file, to time views of")
    parser.add_argument("--blender", type=Path, metavar="PICTURE",
                        help="draw an exported stand in Cycles and Eevee too, and put them side by side here")
    options = parser.parse_args()
    if options.frames < 1:
        parser.error("give at least one frame")

    yardstick = peers.yardstick_seconds(options.yardstick) if options.yardstick else None
    if yardstick:
        print(f"A frame of Cycles took {yardstick:.1f} s, which the table calls Y.")
    table = Table(yardstick)
    for part in options.only:
        PARTS[part](table, options.frames)
    if options.earth:
        frames.earth(table, options.frames, options.earth)
    if options.blender:
        peers.same_scene(table, options.frames, options.blender)
    if yardstick:
        print(f"\nA frame of Cycles now takes {peers.yardstick_seconds(options.yardstick):.1f} s.",
              "If that is far from Y, the machine's speed has changed, and the ratios cannot be trusted.")
    return 1 if table.missed else 0


if __name__ == "__main__":
    sys.exit(main())
