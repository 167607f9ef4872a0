"""Reads a set with the COCO API, and draws its boxes and masks: in_coco.py SET PICTURE"""

import sys
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw
from pycocotools import mask
from pycocotools.coco import COCO

LARGEST_TREES = 14


def corners_of(box: list[int]) -> tuple[int, int, int, int]:
    x, y, width, height = box
    return x, y, x + width - 1, y + height - 1


def marked(coco: Any, folder: Path, image: dict[str, Any]) -> Any:
    """Boxes are yellow, full boxes blue and trunks' boxes red. The largest tree's mask is tinted."""
    trees = sorted(coco.imgToAnns[image["id"]], key=itemgetter("area"), reverse=True)[:LARGEST_TREES]
    pixels = np.array(Image.open(folder / "images" / image["file_name"]).convert("RGB"))
    pixels[coco.annToMask(trees[0]) > 0, 2] = 200
    picture = Image.fromarray(pixels)
    pen = ImageDraw.Draw(picture)
    for tree in trees:
        for key, colour in [("full_box", "deepskyblue"), ("bbox", "yellow"), ("trunk_box", "red")]:
            if tree[key]:
                pen.rectangle(corners_of(tree[key]), outline=colour)
        pen.text((tree["bbox"][0] + 3, tree["bbox"][1] + 1), f"{tree['visible_fraction']:.0%}")
    return picture


def main(folder: Path, sheet_path: Path) -> None:
    coco = COCO(folder / "annotations.json")
    for tree in coco.anns.values():
        runs = coco.annToRLE(tree)
        if mask.area(runs) != tree["area"] or mask.toBbox(runs).tolist() != tree["bbox"]:
            sys.exit(f"annotation {tree['id']}: its mask differs from its box or its area")
    print(f"The COCO API finds the box and the area of each of {len(coco.anns)} trees in its mask")
    pictures = [np.asarray(marked(coco, folder, image)) for image in coco.imgs.values()]
    rows = [np.hstack(pair) for pair in zip(pictures[::2], pictures[1::2])]
    Image.fromarray(np.vstack(rows)).save(sheet_path, quality=88, subsampling=0)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
